"""Nights for a phone to come to."""

from tests.dashboard.phone.tables import UNTIMED


def qr_code(stack, night):
    return f"{stack.url}/play/{night.code}#id={night.id}"


def private_link(stack, night, guest):
    token = night.api.post(f"{night.path}/guests/{guest}/token", None, night.token)["token"]
    return f"{qr_code(stack, night)}&guest={guest}&token={token}"


def seat(night, game, **fields):
    """A round of one table, which is returned, with no timer to race a slow machine."""
    night.seat(game, options=UNTIMED.get(game, {}) | fields.pop("options", {}), **fields)
    [table] = night.tables()
    return table


def names(night):
    return [guest["name"] for guest in night.overview()["guests"]]


def guest_named(night, name):
    return next(guest for guest in night.overview()["guests"] if guest["name"] == name)


def win(table, *winners):
    """A riddle each, at a printed box. Nobody wins one that they read, so a bystander may."""
    scores = table.view()["board"]["scores"]
    ids = {line["name"]: line["id"] for line in scores}
    bystanders = [player for name, player in ids.items() if name not in winners]

    def award(player):
        move = {"type": "award", "turn": table.view()["turn"], "player": player}
        table.client.post(f"{table.path}/moves", move, table.host_token)

    for name in winners:
        if table.view()["board"]["reader"] == ids[name]:
            award(bystanders.pop())
        award(ids[name])
