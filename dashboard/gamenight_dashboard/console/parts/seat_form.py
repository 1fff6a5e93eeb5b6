"""The dialog that renames a seat, moves it to a new phone, or removes it."""

from dash import html

from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import asking_first, sheet
from gamenight_dashboard.console.framework.forms import submit, text_field
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.console.framework.widgets import Node, button, note, row
from gamenight_dashboard.console.parts import invitation
from gamenight_dashboard.shown_table import ShownTable


@handler
def seat_form(console: Console, session: str, player: str) -> Node:
    words, table = console.words, console.tables[session]
    name, seat = table.name(player), table.players[player]
    moving = call(new_phone, session=session, player=player)
    if seat.state == "left":
        back = button(words("console.seats.readmit"), moving, "primary")
        return sheet(console, html.Bdi(name), html.P(words("console.seats.readmit_text")), back)
    team = text_field(
        "team", words("console.seats.team"), table.name(seat.team) if seat.team else ""
    )
    removal = call(intents.write, method="DELETE", path=seat_path(session, player))
    return sheet(
        console,
        html.Bdi(name),
        text_field("name", words("console.seats.name"), name),
        team if making_teams(table) else None,
        submit(words("console.save"), call(save_seat, session=session, player=player)),
        html.Hr(),
        note(words("console.seats.new_phone_text")),
        row(
            button(words("console.seats.new_phone"), moving),
            button(words("console.seats.remove"), asking_first("remove", removal, name), "quiet"),
        ),
    )


@handler
def save_seat(console: Console, session: str, player: str) -> None:
    body = {"name": console.fields["name"].strip()}
    if not body["name"]:
        raise Mistake(console.words("console.guests.empty"))
    if "team" in console.fields:
        body["team_name"] = console.fields["team"].strip() or None
    intents.write(console, "PATCH", seat_path(session, player), body)


@handler
def new_phone(console: Console, session: str, player: str) -> None:
    table = console.tables[session]
    then = call(show_new_phone, code=table.view.code, name=table.name(player))
    console.send(console.ask("POST", f"{seat_path(session, player)}/token"), then=then)


@handler
def show_new_phone(console: Console, reply: Reply, code: str, name: str) -> None:
    token = reply["body"]["token"]
    console.desk.dialog = call(invitation.seat_dialog, code=code, name=name, token=token)


def making_teams(table: ShownTable) -> bool:
    return table.in_teams and table.view.status in ("lobby", "paused")


def seat_path(session: str, player: str) -> str:
    return f"/sessions/{session}/players/{player}"
