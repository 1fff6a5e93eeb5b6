"""Making a game or a night, with the creation key where the server asks for one."""

from itertools import count

from dash import html

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console import refusals
from gamenight_dashboard.console.calls import Call, call, handler
from gamenight_dashboard.console.dialogs import sheet
from gamenight_dashboard.console.games import panel_of
from gamenight_dashboard.console.memory import Evening
from gamenight_dashboard.console.state import Console
from gamenight_dashboard.console.widgets import Node, button, text_field

NEEDS_KEY = (401, 403)
# What the API says to a deck or an option that it no longer has.
OUTDATED = (404, 422)


def first_choices(console: Console, game: str) -> Json:
    """The fields of a create for this game: the last choices made, over the defaults."""
    spoken = {deck["language"] for deck in console.desk.built_in_decks}
    language = console.words.language
    usual = {"language": language} if language in spoken or not spoken else {}
    return usual | dict(panel_of(game).first_choices) | console.memory.choices.get(game, {})


@handler
def new_game(console: Console, game: str, name: str = "") -> None:
    """A game on its own, or a table of the night on screen."""
    name = name or console.fields.get("table", "").strip()
    night = console.desk.place.get("night")
    if night and not name:
        name = _numbered(console)
    body = {"game": game, **first_choices(console, game), **({"name": name} if name else {})}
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
    if reply["status"] in OUTDATED and not _blames_name(reply) and game in console.memory.choices:
        del console.memory.choices[game]
        new_game(console, game, name)
    elif "night" in console.desk.place:
        console.refills["table"] = name
        refusals.explain(console, reply)
    else:
        key_or_explain(console, reply, call(new_game, game=game, name=name))


@handler
def new_night(console: Console, name: str = "") -> None:
    name = name or console.fields.get("night", "").strip() or console.words("console.night.unnamed")
    console.send(
        bridge.request("POST", "/nights", {"name": name}, token=console.memory.create_key),
        then=call(night_made),
        otherwise=call(night_refused, name=name),
    )


@handler
def night_made(console: Console, reply: Reply) -> None:
    night = reply["body"]["night"]
    _keep(console, Evening("night", night["id"], reply["body"]["token"], name=night["name"]))


@handler
def night_refused(console: Console, reply: Reply, name: str) -> None:
    console.refills["night"] = name
    key_or_explain(console, reply, call(new_night, name=name))


def key_or_explain(console: Console, reply: Reply, retry: Call) -> None:
    """After a refused creation: ask for the key if that is what it lacked."""
    if reply["status"] not in NEEDS_KEY:
        refusals.explain(console, reply)
        return
    if console.memory.create_key:
        console.desk.notice = console.words("console.key.wrong")
    console.memory.create_key = None
    console.desk.dialog = call(key_dialog, retry=retry.name, args=retry.args)


@handler
def key_dialog(console: Console, retry: str, args: Json) -> Node:
    words = console.words
    return sheet(
        console,
        words("console.key.title"),
        html.P(words("console.key.text")),
        text_field("key", words("console.key.label"), type="password"),
        button(
            words("console.key.use"),
            call(use_key, retry=retry, args=args),
            "primary",
            type="submit",
        ),
    )


@handler
def use_key(console: Console, retry: str, args: Json) -> None:
    key = console.fields["key"].strip()
    # A browser refuses to send anything else in a header.
    if not (key and key.isascii() and key.isprintable()):
        raise refusals.Mistake(console.words("console.key.wrong"))
    console.memory.create_key = key
    Call(retry, args).run(console)


def _numbered(console: Console) -> str:
    """The next number that no table has, whatever was deleted or renamed."""
    tables = console.tables.values()
    taken = {table["name"] for table in tables}
    opened = sum(not table["rematch"] for table in tables)
    names = (console.words("console.night.numbered", number=n) for n in count(opened + 1))
    return next(name for name in names if name not in taken)


def _blames_name(reply: Reply) -> bool:
    return "name" in (reply["body"].get("errors") or {})


def _keep(console: Console, evening: Evening) -> None:
    console.memory.evenings.insert(0, evening)
    console.go(**{str(evening.kind): evening.id})
