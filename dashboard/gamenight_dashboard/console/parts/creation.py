"""Making a game or a night."""

from copy import deepcopy

from msgspec.structs import replace

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.memory import Evening
from gamenight_dashboard.console.framework.replies import blamed
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.parts.creation_key import key_or_explain
from gamenight_dashboard.console.parts.games import panel_of

MOST_NUMBER = 999


def first_choices(console: Console, game: str) -> Json:
    """The fields of a create for this game: the last choices made, over the defaults."""
    spoken = {deck["language"] for deck in console.desk.built_in_decks}
    language = console.overview.language if console.overview else console.words.language
    usual = {"language": language} if language in spoken or not spoken else {}
    shared = {"shared_controls": True} if panel_of(game).host_plays else {}
    return usual | shared | console.memory.choices.get(game, {})


@handler
def new_game(console: Console, game: str, name: str = "") -> None:
    """A game on its own, or a table of the night on screen."""
    name = name or console.fields.get("table", "").strip()
    night = console.desk.place.get("night")
    if night and not name:
        name = _numbered(console)
    chosen = console.memory.vouched(first_choices(console, game))
    body = {"game": game, **chosen, **({"name": name} if name else {})}
    token = console.token if night else console.memory.create_key
    console.send(
        bridge.request(
            "POST", "/sessions", body | ({"night": night} if night else {}), token=token
        ),
        then=call(game_made),
        otherwise=call(game_refused, game=game, name=name),
    )


@handler
def game_made(console: Console, reply: Reply) -> None:
    view = reply["body"]["session"]
    if view["night"]:
        console.go(night=view["night"], table=view["id"])
    else:
        _keep(console, Evening("game", view["id"], reply["body"]["token"], game=view["game"]))


@handler
def game_refused(console: Console, reply: Reply, game: str, name: str) -> None:
    # The API may no longer have the deck or an option that was last chosen.
    fields = blamed(reply)
    if fields and "name" not in fields and game in console.memory.choices:
        del console.memory.choices[game]
        new_game(console, game, name)
    elif "night" in console.desk.place:
        console.refills["table"] = name
        console.explain(reply)
    else:
        key_or_explain(console, reply, call(new_game, game=game, name=name))


@handler
def new_night(console: Console, name: str = "") -> None:
    name = name or console.fields.get("night", "").strip() or console.words("console.night.unnamed")
    body = {"name": name, "language": console.words.language}
    console.send(
        bridge.request("POST", "/nights", body, token=console.memory.create_key),
        then=call(night_made),
        otherwise=call(night_refused, name=name),
    )


@handler
def night_made(console: Console, reply: Reply, follows: str = "") -> None:
    night = reply["body"]["night"]
    evening = Evening("night", night["id"], reply["body"]["token"], name=night["name"])
    if earlier := console.memory.evening(follows):
        evening.plan = replace(deepcopy(earlier.plan), seating=evening.plan.seating)
    _keep(console, evening)


@handler
def night_refused(console: Console, reply: Reply, name: str) -> None:
    console.refills["night"] = name
    key_or_explain(console, reply, call(new_night, name=name))


def _numbered(console: Console) -> str:
    """After the highest number on show: the overview leaves out the older tables."""
    tables = console.night().tables
    taken = {table.name for table in tables}
    names = [console.words("console.night.numbered", number=n) for n in range(MOST_NUMBER + 1)]
    highest = max((n for n in range(MOST_NUMBER) if names[n] in taken), default=0)
    return names[max(highest, sum(not table.rematch for table in tables)) + 1]


def _keep(console: Console, evening: Evening) -> None:
    console.memory.evenings.insert(0, evening)
    console.go(**{str(evening.kind): evening.id})
