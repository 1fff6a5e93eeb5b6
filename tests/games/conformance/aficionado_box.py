from tests.games.conformance.aficionado import player_fields, score_options
from tests.games.conformance.kit import Kit


def fields(game, player, kind, random):
    return {} if kind == "give_up" else player_fields(game, kind, random)


KIT = Kit(score_options, fields)
