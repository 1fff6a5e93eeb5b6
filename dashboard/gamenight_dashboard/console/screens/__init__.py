"""The screen for each place."""

from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.screens import decks, home, lost, nights, recaps, session


def current(console: Console) -> Screen:
    place = console.desk.place
    if deck := console.memory.deck(place.get("deck")):
        return decks.one(console, deck)
    if "decks" in place or "deck" in place:
        return decks.shelf(console)
    if "game" not in place and "night" not in place:
        return home.screen(console)
    evening, night, table = console.evening, console.overview, console.shown
    if not evening or console.link in ("gone", "refused"):
        return lost.screen(console)
    if night:
        return (
            recaps.of_night(console, night) if "recap" in place else nights.screen(console, night)
        )
    if not table:
        return lost.screen(console)
    if "recap" in place:
        return recaps.of_game(console, evening, table, place["recap"])
    return session.screen(console, evening, table)
