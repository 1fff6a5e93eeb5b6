from tests.games.conformance.kit import Kit


def set_up(random):
    return {"bones": random.choice([1, 3]), "vote_seconds": random.choice([None, 30])}


def fields(game, player, kind, random):
    others = [other for other in game.table.ctx.present if other != player]
    if kind == "vote":
        return {"candidate": random.choice(others or ["p1"])}
    return {"player": random.choice([*others, None])}


KIT = Kit(set_up, fields)
