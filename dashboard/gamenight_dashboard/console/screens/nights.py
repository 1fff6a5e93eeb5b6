"""A night: its round, its tables, its guests and its standings, on one page."""

from gamenight.nights.views import Overview
from gamenight_dashboard import html
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.dialogs import asking_first
from gamenight_dashboard.console.framework.forms import form, title_field
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge, button, card, note, row
from gamenight_dashboard.console.parts import invitation
from gamenight_dashboard.console.parts.evenings import discard
from gamenight_dashboard.console.parts.games import OFFERED
from gamenight_dashboard.console.parts.navigation import heading, tv_link
from gamenight_dashboard.console.parts.night import (
    controls,
    guest_list,
    next_round,
    pasting,
    settings,
    tables,
)
from gamenight_dashboard.console.parts.night.standings import ranking
from gamenight_dashboard.console.screens import home
from gamenight_dashboard.shown_table import game_name
from gamenight_dashboard.words import Words


def screen(console: Console, night: Overview) -> Screen:
    words = console.words
    deleting = asking_first("delete_night", call(discard, path=f"/nights/{night.id}"), night.name)
    tools = row(
        invitation.hand_over(console),
        settings.offer(words),
        controls.door(night, words),
        None if night.finished else settings.next_week(words, "quiet"),
        button(words("console.night.delete"), deleting, "quiet"),
    )
    return Screen(
        "night",
        head=[*_head(console, night), _shortcuts(night, words)],
        stage=_stage(console, night),
        entry=[pasting.names_form(night.id, words), guest_list.search_form(night, words)],
        side=[guest_list.listing(console, night)],
        foot=[_table_form(words), tools],
        announcement=controls.sentence(night, words),
    )


def _head(console: Console, night: Overview) -> list[Node]:
    words, count = console.words, len(tables.current(night))
    inviting = intents.dialog(call(invitation.night_dialog))
    recap = call(intents.go, night=night.id, recap=night.id)
    return heading(
        html.Bdi(night.name),
        tv_link(console, night.id),
        button(words("console.invite.open"), inviting),
        button(words("console.night.recap"), recap) if night.standings or night.league else None,
        under=[
            badge(words("console.table.code", code=night.code)),
            badge(words("console.night.tables", count=count)) if count else None,
            badge(words("console.night.locked")) if night.locked else None,
        ],
    )


def _shortcuts(night: Overview, words: Words) -> Node:
    """On a phone, the page is one long column."""
    parts = {
        "#entry": words("console.list.title", count=len(night.guests)),
        ".next-round": None if night.finished else words("console.round.next"),
        ".of-standings": words("console.night.standings") if night.standings else None,
    }
    jumps = (
        button(label, call(intents.reveal, part=part), "jump")
        for part, label in parts.items()
        if label
    )
    return row(*jumps, kind="shortcuts")


def _is_gathering(night: Overview) -> bool:
    return not (night.round or night.tables or night.finished)


def _stage(console: Console, night: Overview) -> list[Node]:
    """What the organizer is about to need comes first."""
    panel, games = controls.panel(night, console.words), tables.cards(console, night)
    ranks = [
        ranking(console, "standings", night.standings),
        ranking(console, "league", night.league),
    ]
    is_idle = tables.are_done(night)
    if night.finished:
        return [panel, *ranks, *games] if is_idle else [panel, *games, *ranks]
    offer = next_round.offer(console, night)
    if _is_gathering(night):
        return [invitation.night_on_stage(console), offer, panel, *ranks]
    return [panel, offer, *ranks, *games] if is_idle else [panel, *games, offer, *ranks]


def _table_form(words: Words) -> Node:
    label, example = words("console.night.table_name"), words("console.night.table_example")
    name = title_field("table", label, example)
    games = (
        row(*home.offers(game, words, game_name(game, words), ""), kind="offer") for game in OFFERED
    )
    entry = form(name, *games, kind="clears")
    return card(words("console.night.add"), note(words("console.night.add_text")), entry)
