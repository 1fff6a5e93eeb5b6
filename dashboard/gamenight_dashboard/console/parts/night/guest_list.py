"""A night's guests: searched, filtered and shown a page at a time."""

from collections.abc import Callable

from gamenight.nights.views import GuestRow, Overview
from gamenight.sessions.texts import folded
from gamenight_dashboard import html
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.desk import Chore
from gamenight_dashboard.console.framework.forms import form, submit, text_field
from gamenight_dashboard.console.framework.paging import page_of
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import (
    Node,
    badge,
    button,
    card,
    chip,
    note,
    row,
)
from gamenight_dashboard.console.parts.night import chores, guest_form
from gamenight_dashboard.html import Element
from gamenight_dashboard.words import Words

PAGE = 12
FILTERS: dict[str, Callable[[GuestRow], bool]] = {
    "no_phone": lambda guest: not guest.claimed,
    "resting": lambda guest: guest.resting,
}


def search_form(night: Overview, words: Words) -> Node:
    """It keeps its place while it is not needed, so that the field above it is never redrawn."""
    if len(night.guests) <= PAGE:
        return html.Div(hidden=True)
    field = text_field("search", words("console.list.search"))
    finding = submit(words("console.list.find"), call(find_guests), "")
    return card(None, form(row(field, finding, kind="entry"), kind="clears"))


@handler
def find_guests(console: Console) -> None:
    _narrow(console, search=console.fields["search"].strip())


@handler
def filter_guests(console: Console, only: str) -> None:
    _narrow(console, only=only)


def _narrow(console: Console, search: str = "", only: str = "") -> None:
    console.desk.search, console.desk.only = search, only
    console.desk.pages.pop("guests", None)


def listing(console: Console, night: Overview) -> Node:
    words, desk = console.words, console.desk
    guests = [guest for guest in night.guests if FILTERS.get(desk.only, bool)(guest)]
    if desk.search:
        guests = [guest for guest in guests if folded(desk.search) in folded(guest.label)]
    shown, pager = page_of(console, "guests", guests, PAGE)
    tables = {table.id: table.name for table in night.tables if not table.result}
    rows = [_guest(console, guest, tables.get(guest.table or "")) for guest in shown]
    rows += _absentees(console, night) if desk.search else []
    waiting = sum(chore.night == night.id for chore in desk.chores)
    sleepers = len(_resting_phoneless(night))
    wake = button(words("console.list.wake_all", count=sleepers), call(wake_all))
    return card(
        words("console.list.title", count=len(night.guests)),
        note(words("console.list.working", count=waiting)) if waiting else None,
        _filters(console, night),
        wake if desk.only == "resting" and sleepers else None,
        pager,
        html.Ul(rows, className="guests", id="guest-rows") if rows else None,
        None if rows else note(words(f"console.list.{'no_match' if night.guests else 'empty'}")),
        kind="guest-list",
    )


def _filters(console: Console, night: Overview) -> Node:
    words, desk = console.words, console.desk
    counts = {name: sum(map(wanted, night.guests)) for name, wanted in FILTERS.items()}
    chips = [
        chip(
            words(f"console.list.only.{name}", count=count),
            call(filter_guests, only=name),
            name == desk.only,
            id=f"only-{name}",
        )
        for name, count in counts.items()
        if count or name == desk.only
    ]
    if not chips and not desk.search:
        return None
    is_whole = not (desk.only or desk.search)
    everyone = chip(words("console.list.all"), call(filter_guests, only=""), is_whole, id="only")
    found = badge(words.rich("console.list.matching", text=desk.search)) if desk.search else None
    return row(everyone, *chips, found, kind="filters")


def _guest(console: Console, guest: GuestRow, table: str | None) -> Element:
    words, action = console.words, "wake" if guest.resting else "rest"
    who = row(
        html.Bdi(guest.label, className="name"),
        badge(html.Bdi(table)) if table else None,
        badge(words("console.list.resting")) if guest.resting else None,
        None if guest.claimed else badge(words("console.list.no_phone"), "role"),
    )
    toggle = button(
        words(f"console.list.{action}"),
        guest_form.change(console, guest.id, resting=not guest.resting),
        "quiet",
        aria_label=words(f"console.list.{action}_of", name=guest.label),
    )
    label = words("console.seats.edit", name=guest.label)
    editing = intents.dialog(call(guest_form.guest_form, guest=guest.id))
    edit = button("⋯", editing, "round", aria_label=label, title=label)
    kind = "guest resting" if guest.resting else "guest"
    return html.Li([who, toggle, edit], id=f"guest-{guest.id}", className=kind)


def _absentees(console: Console, night: Overview) -> list[Element]:
    """A large league has people who were not carried over. A search finds them, to be erased."""
    words, wanted = console.words, folded(console.desk.search)
    here = {guest.id for guest in night.guests}
    found = [s for s in night.league or () if s.guest not in here and wanted in folded(s.label)]
    return [
        html.Li(
            [
                row(html.Bdi(each.label, className="name"), badge(words("console.night.league"))),
                button(
                    words("console.seats.erase"),
                    guest_form.erasure(console, each.guest, each.label),
                    "quiet",
                    aria_label=words("console.seats.erase_of", name=each.label),
                ),
            ],
            id=f"guest-{each.guest}",
            className="guest",
        )
        for each in found[:PAGE]
    ]


def phoneless(night: Overview) -> list[GuestRow]:
    """Those whom a round would seat, though no phone plays for them."""
    return [guest for guest in night.guests if not (guest.claimed or guest.resting)]


def _resting_phoneless(night: Overview) -> list[GuestRow]:
    """One who has a phone wakes by scanning the code, and until then may well be absent."""
    return [guest for guest in night.guests if guest.resting and not guest.claimed]


@handler
def rest_phoneless(console: Console) -> None:
    _set_resting(console, phoneless(console.night()), True)


@handler
def wake_all(console: Console) -> None:
    _set_resting(console, _resting_phoneless(console.night()), False)
    _narrow(console)


def _set_resting(console: Console, guests: list[GuestRow], resting: bool) -> None:
    night, body = console.night().id, {"resting": resting}
    paths = {guest_form.path(console, guest.id): guest.label for guest in guests}
    chores.take_on(
        console, [Chore(night, name, "PATCH", path, body) for path, name in paths.items()]
    )
