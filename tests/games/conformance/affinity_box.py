from tests.games.conformance.affinity import track_options
from tests.games.conformance.kit import Kit


def fields(game, player, kind, random):
    names = {"record": ["emotion", "guess"], "overrule_guess": ["emotion"]}.get(kind, [])
    return {name: random.choice(game.table.session.options.emotions[:2]) for name in names}


KIT = Kit(track_options, fields)
