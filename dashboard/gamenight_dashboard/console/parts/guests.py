"""Seating guests by name."""

import re

import msgspec

from gamenight.nights.views import Overview
from gamenight.sessions.texts import folded
from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.forms import draft_field, form, submit
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.console.framework.widgets import Node, button, card, note, row
from gamenight_dashboard.console.parts.games import panel_of
from gamenight_dashboard.shown_table import ShownTable

SEPARATORS = re.compile(r"[,;\t\n，、،]")


def names_form(table: ShownTable) -> Node:
    """Where nobody needs a phone, the same field can seat everyone and start the game."""
    words, panel = table.words, panel_of(table.view.game)
    at_once = table.view.status == "lobby" and panel.host_plays
    names = draft_field(
        "names",
        words("console.guests.label"),
        placeholder=words("console.guests.example"),
        autoFocus=at_once,
        scope=table.id,
    )
    closed = why_closed(table)
    adding = submit(
        words("console.guests.add"), call(add, session=table.id), "", disabled=bool(closed)
    )
    starting = call(add, session=table.id, then_start=True)
    start = button(words("console.control.start"), starting, "primary big") if at_once else None
    entry = form(
        row(names, adding, kind="entry"), note(closed) if closed else None, start, kind="clears"
    )
    if at_once:
        return card(words("console.guests.everyone"), entry)
    phoneless = None if panel.host_plays else note(panel.advice(table, "no_phone"))
    return card(words("console.guests.title"), entry, phoneless)


def why_closed(table: ShownTable) -> str | None:
    """Why the API would refuse a join."""
    if table.view.result:
        return table.words("console.guests.finished")
    if table.view.locked:
        return table.words("console.error.locked")
    return table.words.error("table_full") if len(table.present) >= table.view.max_players else None


def typed_name(console: Console) -> str:
    name: str = console.fields["name"].strip()
    if not name:
        raise Mistake(console.words("console.guests.empty"))
    return name


def names_in(typed: str) -> list[str]:
    return [name.strip() for name in SEPARATORS.split(typed) if name.strip()]


@handler
def add(console: Console, session: str, then_start: bool = False) -> None:
    names = names_in(console.fields["names"])
    if not names and not then_start:
        raise Mistake(console.words("console.guests.empty"))
    table = console.table(session)
    requests = [_seating(console, table, name) for name in names]
    if then_start:
        requests.append(start_request(console, session))
    refusal = call(refused, names=names)
    if console.hosted().kind != "night":
        console.send(*requests, otherwise=refusal)
        return
    # A table's page follows that table alone, so it has to ask who the night's guests are.
    asking = console.ask("GET", f"{console.hosted().path}/overview")
    seated = [folded(player.name) for player in table.present]
    then = call(seat_guests, session=session, names=names, seated=seated, requests=requests)
    console.send(asking, then=then, otherwise=refusal, purpose=[session, names, then_start])


@handler
def seat_guests(
    console: Console,
    reply: Reply,
    session: str,
    names: list[str],
    seated: list[str],
    requests: list[Json],
) -> None:
    """A join by name never reaches a guest who has a phone: it would make a second guest."""
    night = msgspec.convert(reply["body"], Overview)
    # The first guest to bear a name has it as their label.
    known = {folded(guest.label): guest.id for guest in night.guests}
    here = {guest for table in night.tables if table.id == session for guest in table.guests}
    for place, name in enumerate(map(folded, names)):
        # One who sits here already is left to the join, whose refusal says so.
        if name in known and not (known[name] in here and name in seated):
            path, token = f"/nights/{night.id}/guests/{known[name]}", requests[place]["token"]
            requests[place] = bridge.request("PATCH", path, {"table": session}, token=token)
    console.send(*requests, otherwise=call(refused, names=names))


def _seating(console: Console, table: ShownTable, name: str) -> Json:
    """A guest with no phone is known by name alone: one who left gets their seat back."""
    path = f"/sessions/{table.id}/players"
    people = (player for player in table.view.players if not player.bot)
    namesakes = [player.id for player in people if folded(player.name) == folded(name)]
    if namesakes and all(player in table.left for player in namesakes):
        return console.ask("POST", f"{path}/{namesakes[-1]}/token")
    return console.ask("POST", path, {"name": name})


@handler
def refused(console: Console, reply: Reply, names: list[str]) -> None:
    """The names that got no seat go back into the field."""
    unseated = names[len(reply["all"]) - 1 :]
    key = f"console.guests.{reply['body']['code']}"
    console.explain(reply)
    if unseated:
        console.refills["names"] = ", ".join(unseated)
        console.desk.notice = console.words.get(key, name=unseated[0]) or console.desk.notice


def start_request(console: Console, session: str) -> Json:
    """The pick is read now, not when the button was drawn: the two taps may be close together."""
    body = {"type": "start", **first_player(console.table(session))}
    return console.ask("POST", f"/sessions/{session}/controls", body)


def first_player(table: ShownTable) -> dict[str, str]:
    """The `first` of a start, if one was picked and is still here."""
    picked = table.picked("first") if panel_of(table.view.game).has_first_player(table) else None
    return {"first": picked} if picked and picked in [each.id for each in table.present] else {}
