"""The screen for each place."""

from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.screens import decks, home, lost, night, recaps, session


def current(console: Console) -> Screen:
    place = console.desk.place
    if deck := console.memory.deck(place.get("deck")):
        return decks.one(console, deck)
    if "decks" in place or "deck" in place:
        return decks.shelf(console)
    if "game" not in place and "night" not in place:
        return home.screen(console)
    evening, view = console.evening, console.followed
    if not evening or not view or console.link in ("gone", "refused"):
        return lost.screen(console)
    if "recap" in place:
        return recaps.screen(console, evening, view, place["recap"])
    tables = console.tables
    if table := tables.get(place.get("table", evening.id)):
        return session.screen(console, evening, night.newest(tables, table))
    return night.screen(console, view)
