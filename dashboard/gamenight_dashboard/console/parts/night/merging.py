"""Making one guest of two who are the same person."""

from difflib import SequenceMatcher

from gamenight.nights.views import GuestRow
from gamenight.sessions.texts import folded
from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import sheet
from gamenight_dashboard.console.framework.forms import one_of, submit, text_field
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, note, row
from gamenight_dashboard.console.parts.guests import typed_name

OFFERED = 6


@handler
def twin_picker(console: Console, guest: str, search: str = "") -> Node:
    """The names most like the guest's own, or like what was searched for."""
    words, one = console.words, console.guest(guest)
    others = [other for other in console.night().guests if other is not one]
    wanted = folded(search or one.name)
    others.sort(key=lambda other: _likeness(wanted, folded(other.label)), reverse=True)
    offers = [
        html.Li(
            button(
                html.Bdi(other.label),
                intents.dialog(call(merge_form, guests=[guest, other.id])),
                "item",
            )
        )
        for other in others[:OFFERED]
    ]
    field = text_field("twin", words("console.merge.search"), search)
    finding = submit(words("console.list.find"), call(find_twin, guest=guest), "")
    return sheet(
        console,
        words.rich("console.merge.who", name=one.label),
        html.Ul(offers, className="list"),
        row(field, finding, kind="entry") if others[OFFERED:] else None,
    )


def _likeness(wanted: str, name: str) -> tuple[bool, float]:
    return wanted in name, SequenceMatcher(None, wanted, name).ratio()


@handler
def find_twin(console: Console, guest: str) -> None:
    console.desk.dialog = call(twin_picker, guest=guest, search=console.fields["twin"].strip())


@handler
def merge_form(console: Console, guests: list[str]) -> Node:
    words = console.words
    first, last = sorted(map(console.guest, guests), key=console.night().guests.index)
    return sheet(
        console,
        words.rich("console.merge.title", first=first.label, last=last.label),
        html.P(words("console.merge.text")),
        _phone_choice(console, first, last),
        text_field("name", words("console.merge.name"), first.name),
        row(
            button(words("console.cancel"), call(intents.close)),
            submit(words("console.merge.yes"), call(merge, guests=[first.id, last.id]), "danger"),
        ),
    )


def _phone_choice(console: Console, first: GuestRow, last: GuestRow) -> Node:
    words, with_phone = console.words, [guest for guest in (first, last) if guest.claimed]
    if len(with_phone) == 1:
        return note(words.rich("console.merge.one_phone", name=with_phone[0].label))
    if not with_phone:
        return None
    phones: dict[str, Node] = {
        first.id: words("console.merge.first_phone", name=first.label),
        last.id: words("console.merge.last_phone", name=last.label),
    }
    return one_of("phone", words("console.merge.phone"), phones, last.id)


@handler
def merge(console: Console, guests: list[str]) -> None:
    """The guest who is merged into keeps their phone."""
    kept, merged = sorted(
        map(console.guest, guests),
        key=lambda guest: (guest.id != console.fields.get("phone"), not guest.claimed),
    )
    body: Json = {"merge_into": kept.id}
    if (name := typed_name(console)) != kept.name:
        body["name"] = name
    intents.write(console, "PATCH", f"{console.hosted().path}/guests/{merged.id}", body, "guest")
