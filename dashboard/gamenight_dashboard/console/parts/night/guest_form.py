"""The dialog that renames a guest, moves them to a new phone, or erases them."""

from gamenight_dashboard import html
from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import Call, call, handler
from gamenight_dashboard.console.framework.dialogs import asking_first, sheet
from gamenight_dashboard.console.framework.forms import submit, text_field
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, note, row
from gamenight_dashboard.console.parts import invitation
from gamenight_dashboard.console.parts.guests import typed_name
from gamenight_dashboard.console.parts.night import merging


@handler
def guest_form(console: Console, guest: str) -> Node:
    words, found = console.words, console.guest(guest)
    phone = "new_phone" if found.claimed else "first_phone"
    twins = intents.dialog(call(merging.twin_picker, guest=guest))
    return sheet(
        console,
        html.Bdi(found.label),
        text_field("name", words("console.seats.name"), found.name),
        submit(words("console.save"), call(rename_guest, guest=guest, shown=found.name)),
        html.Hr(),
        note(words(f"console.guest.{phone}_text")),
        row(
            button(words(f"console.guest.{phone}"), call(move_guest, guest=guest)),
            button(words("console.merge.open"), twins) if console.night().guests[1:] else None,
            button(words("console.guest.erase"), erasure(console, guest, found.label), "quiet"),
        ),
    )


@handler
def rename_guest(console: Console, guest: str, shown: str) -> None:
    if (name := typed_name(console)) == shown:
        intents.close(console)
    else:
        change(console, guest, name=name).run(console)


@handler
def move_guest(console: Console, guest: str) -> None:
    request = console.ask("POST", f"{path(console, guest)}/token")
    console.send(request, then=call(guest_moved, guest=guest))


@handler
def guest_moved(console: Console, reply: Reply, guest: str) -> None:
    console.desk.dialog = call(invitation.guest_dialog, guest=guest, token=reply["body"]["token"])


def erasure(console: Console, guest: str, label: str) -> Call:
    erasing = call(intents.write, method="DELETE", path=path(console, guest))
    return asking_first("erase_guest", erasing, label)


def change(console: Console, guest: str, **body: object) -> Call:
    return call(intents.write, method="PATCH", path=path(console, guest), body=body, topic="guest")


def path(console: Console, guest: str) -> str:
    return f"/nights/{console.night().id}/guests/{guest}"
