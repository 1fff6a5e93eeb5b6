"""Callbacks as Dash's renderer posts them, up to the largest that an honest page sends."""

import json
from functools import cache
from itertools import cycle

from gamenight.nights.guests import MOST_CARRIED, MOST_GUESTS
from gamenight.nights.night import MOST_SESSIONS, MOST_UNFINISHED
from gamenight.sessions.table import MOST_TURNS
from gamenight_dashboard.app import create_app
from gamenight_dashboard.console.callback import MEMORY
from gamenight_dashboard.tv import recap
from gamenight_dashboard.words import Words
from tests.games.conformance.random_game import RandomGame
from tests.games.tabletop import Tabletop
from tests.harness import overviews
from tests.harness.casts import LONGEST, crowd, longest
from tests.harness.tv import PAGE, as_json

TV, CONSOLE, EDITOR = (f"/_{app}/_dash-update-component" for app in ("tv", "console", "editor"))
OPENED = PAGE | {"fragment": ""}


@cache
def dashboard():
    return create_app()


def encoded(body):
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()


@cache
def _wiring(path):
    return dashboard().test_client().get(path.replace("update-component", "dependencies")).json


def callback(path, output, **stores):
    """The path and the body of the callback that sets `output`."""
    (found,) = (each for each in _wiring(path) if output in each["output"])
    targets = (name.rpartition(".") for name in found["output"].strip(".").split("..."))
    outputs = [{"id": id, "property": part} for id, _, part in targets]
    given = {
        kind: [each | {"value": stores.get(each["id"])} for each in found[kind]]
        for kind in ("inputs", "state")
    }
    outputs = outputs if len(outputs) > 1 else outputs[0]
    return path, {"output": found["output"], "outputs": outputs, "changedPropIds": [], **given}


def paint(view, **stores):
    return callback(TV, "screen.children", **{"page": OPENED, "view": view} | stores)


def tv_recap(view, story):
    ended = recap.ended(view, Words())
    reply = {"tag": ended["story"], "status": 200, "body": story, "all": []}
    return callback(TV, "recap.children", reply=reply, ended=ended, page=OPENED, language="en")


def console(view, *events, desk=None, **place):
    """Of the host of this session or night."""
    kind = "night" if "guests" in view else "game"
    stores = {
        "inbox": {"round": 1, "events": [e | {"number": n} for n, e in enumerate(events, 1)]},
        "desk": desk or {"place": {kind: view["id"], **place}},
        MEMORY: {"evenings": [{"kind": kind, "id": view["id"], "token": "t"}]},
    }
    return callback(CONSOLE, "desk.data", page=OPENED, view=view, link="live", **stores)


def console_recap(view, story, **place):
    """The callback that brings the recap which this screen asks for."""
    desk = None
    for _ in range(3):
        path, body = console(view, desk=desk, **place)
        changes = dashboard().test_client().post(path, json=body).json["response"]
        desk = changes["desk"]["data"]
        if desk["looked_up"]:
            break
    (asked,) = changes["request"]["data"]
    reply = {"tag": asked["tag"], "status": 200, "body": kept(story, asked.get("keep", {}))}
    return console(view, {"reply": reply}, desk=desk)


def kept(value, most):
    """As `static/bridge.js` cuts a reply short."""
    if isinstance(value, list):
        return [kept(each, most) for each in value]
    if isinstance(value, dict):
        cut = {k: v[: most[k]] for k, v in value.items() if k in most and isinstance(v, list)}
        return {name: kept(part, most) for name, part in (value | cut).items()}
    return value


@cache
def _played(game, players):
    options = {"harmony_goal": 30, "discord_goal": 30} if "affinity" in game else {"target": 30}
    played = RandomGame(game, 1)
    played.game = table = Tabletop(game, 0, **options)
    for name in LONGEST.names[:players]:
        table.join(name)
    table.start()
    while len(table.turns) < 20:
        offers = [(None, move) for move in table.host_moves]
        offers += [(player.id, move) for player in table.players for move in player.actions]
        if not offers:
            table.time_out()
            continue
        viewer, kind = played.random.choice(offers)
        table.send(viewer, kind, **played.kit.fields(table, viewer, kind, played.random))
    playing = table.view()
    table.control("end")
    return playing, table.view(), table.recap()


def full_table(game):
    """A view in mid-game, the view at its end, and its recap."""
    return [as_json(part) for part in _played(game, 8 if "affinity" in game else 12)]


def longest_game(game):
    """Its last view and its recap, with as many turns as a game takes and the longest cards."""
    _, view, story = full_table(game)
    for part in ("turns", "timeline"):
        numbered = zip(range(1, MOST_TURNS + 1), cycle(story[part]))
        story[part] = [each | {"turn": number} for number, each in numbered]
    for turn in story["turns"]:
        cards = [longest(f"Card {turn['turn']} {part}") for part in "abcd"]
        texts = {"text": " ".join(cards[:3]), "parts": cards[:3], "solution": cards[3]}
        turn.update({name: text for name, text in texts.items() if name in turn})
    return view, story


def fullest_night(status="playing", guests=MOST_GUESTS, tables=MOST_UNFINISHED):
    everyone = overviews.guests(crowd(LONGEST, guests + MOST_CARRIED))
    ranked = overviews.standings(everyone, [(n, n) for n in range(len(everyone), 0, -1)])
    rows = overviews.tables(everyone[:guests], tables, status)
    stage = overviews.round_("seated" if status == "lobby" else status)
    night = {"standings": ranked[:guests], "league": ranked, "round": stage}
    return as_json(overviews.overview(everyone[:guests], rows, **night))


def recap_of_night(night, game="aficionado", sessions=MOST_SESSIONS):
    _, view, story = full_table(game)
    ids = [f"s{number}" for number in range(sessions)]
    told = [{"session": id, "name": LONGEST.title, "recap": story, "round": 1} for id in ids]
    tables = [view | {"id": id, "name": LONGEST.title} for id in ids]
    return night | {"tables": tables, "recaps": told}
