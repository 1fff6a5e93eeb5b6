from tests.games.conformance.affinity import track_options
from tests.games.conformance.aficionado import player_fields, score_options
from tests.games.conformance.kit import Kit


def affinity_fields(game, player, kind, random):
    names = {"record": ["emotion", "guess"], "overrule_guess": ["emotion"]}.get(kind, [])
    return {name: random.choice(game.table.session.options.emotions[:2]) for name in names}


def aficionado_fields(game, player, kind, random):
    return {} if kind == "give_up" else player_fields(game, kind, random)


AFFINITY = Kit(track_options, affinity_fields)
AFICIONADO = Kit(score_options, aficionado_fields)
