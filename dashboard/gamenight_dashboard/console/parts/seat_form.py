"""The dialog that renames a seat, moves it to a new phone, or removes it."""

from gamenight.sessions.texts import folded
from gamenight_dashboard import html
from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import asking_first, sheet
from gamenight_dashboard.console.framework.forms import submit, text_field
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.console.framework.widgets import Node, button, note, row
from gamenight_dashboard.console.parts import erasure, invitation
from gamenight_dashboard.shown_table import ShownTable


@handler
def seat_form(console: Console, session: str, player: str) -> Node:
    words, table = console.words, console.table(session)
    name, seat = table.name(player), table.players[player]
    moving = call(new_phone, session=session, player=player)
    erasing = erasure.offer(console, session, player, name)
    if seat.state == "left":
        obstacle = _unless_readmitted(table, name)
        back = None if obstacle else button(words("console.seats.readmit"), moving, "primary")
        said = html.P(obstacle or words("console.seats.readmit_text"))
        return sheet(console, html.Bdi(name), said, row(back, erasing))
    shown = {"name": name, "team": table.name(seat.team) if seat.team else ""}
    team = text_field("team", words("console.seats.team"), shown["team"])
    removal = call(intents.write, method="DELETE", path=seat_path(session, player))
    asking = asking_first("remove_bot" if seat.bot else "remove", removal, name)
    remove = button(words("console.seats.remove"), asking, "quiet")
    for_a_person = [
        note(words("console.seats.new_phone_text")),
        note(words("console.seats.this_table_only")) if table.view.night else None,
        row(button(words("console.seats.new_phone"), moving), remove, erasing),
    ]
    return sheet(
        console,
        html.Bdi(name),
        text_field("name", words("console.seats.name"), name),
        team if making_teams(table) else None,
        submit(words("console.save"), call(save_seat, session=session, player=player, shown=shown)),
        html.Hr(),
        *([note(words("console.bots.text")), row(remove)] if seat.bot else for_a_person),
    )


def _unless_readmitted(table: ShownTable, name: str) -> str | None:
    """Why the API would not bring back a player who left."""
    if table.view.result:
        return table.words("console.seats.no_readmit.finished")
    if len(table.present) >= table.view.max_players:
        return table.words("console.seats.no_readmit.full")
    if folded(name) in (folded(player.name) for player in table.present):
        return table.words("console.seats.no_readmit.name_taken")
    return None


@handler
def save_seat(console: Console, session: str, player: str, shown: dict[str, str]) -> None:
    """Send only what was edited: the player may have changed the rest meanwhile."""
    typed = {field: console.fields.get(field, was).strip() for field, was in shown.items()}
    if not typed["name"]:
        raise Mistake(console.words("console.guests.empty"))
    sent_as = {"name": "name", "team": "team_name"}
    body = {sent_as[field]: text or None for field, text in typed.items() if text != shown[field]}
    if body:
        intents.write(console, "PATCH", seat_path(session, player), body)
    else:
        intents.close(console)


@handler
def new_phone(console: Console, session: str, player: str) -> None:
    table = console.table(session)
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
