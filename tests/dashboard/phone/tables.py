"""Tables for a phone to sit at, with no timer to race a slow machine."""

import json

from gamenight.decks.catalog import builtin_decks
from tests.harness.phone import PARTS

# A full table, with the longest and most awkward names first.
NAMES = [
    "Maximilienne-Bernadette!",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "<img src=x> **Bo** &amp;",
    "عبد الرحمن بن عبد العزيز",
    "=SUM(A1) 🎉 {name} $&",
    "Fay",
    "Gus",
    "Hana",
    "Ivo",
    "Jun",
    "Kit",
    "Lea",
]
UNTIMED = {
    "affinity": {"compose_seconds": None, "guess_seconds": None},
    "aficionado": {"read_seconds": None, "buzz_seconds": None, "answer_seconds": None},
}


def untimed(api, game, players=3, *, options=None, **fields):
    options = {"reveal_seconds": 0, **UNTIMED[game], **(options or {})}
    return api.table(game, players, options=options, **fields)


def upload(api, game, rows, language="en"):
    """The id of a deck of these rows."""
    address = f"{api.addresses[0]}/api/v1/decks?game={game}&language={language}&name=Ours"
    return api.http.post(address, content=json.dumps(rows)).raise_for_status().json()["deck"]["id"]


def compose(table, *players):
    for player in players:
        hand = table.view(player)["you"]["hand"]
        table.move(player, "compose", **{part: hand[part][0]["id"] for part in PARTS})


def read_riddle(table):
    """The reader reads the first riddle on their card. Returns its solution."""
    reader = table.wait_for(lambda view: view["phase"] == "choosing")["board"]["reader"]
    first = table.view(reader)["you"]["riddles"][0]["id"]
    riddle = table.move(reader, "choose", riddle=first)["you"]["riddle"]
    for part in (1, 2, 3):
        table.move(reader, "read", part=part)
    return riddle["solution"]


def solution_of(parts, language="en"):
    riddles = builtin_decks()[f"aficionado-{language}"].cards
    return next(riddle.solution for riddle in riddles if riddle.parts == tuple(parts))


def narrated(api, players, **options):
    """A hostless table whose narrator has read nothing but the first part, until a `skip`."""
    options = {"narrator": True, "part_seconds": 60, "reveal_seconds": None, **options}
    return untimed(api, "aficionado", players, options=options, shared_controls=True)


def points(table):
    return {line["name"]: line["points"] for line in table.view()["board"]["scores"]}


def logged(table, kind):
    return [event for event in table.events() if event["type"] == kind]


def remove(table, player, *, erase=False):
    path = f"{table.path}/players/{player}{'?erase=true' if erase else ''}"
    table.client.send("DELETE", path, token=table.host_token)


def in_teams(api, *teams, **fields):
    """A lobby in which each of `teams` is a name and its players."""
    options = {"teams": True, **fields.pop("options", {})}
    table = untimed(api, "aficionado", [], start=False, options=options, **fields)
    for team, *names in teams:
        for name in names:
            table.join(name, team_name=team)
    return table
