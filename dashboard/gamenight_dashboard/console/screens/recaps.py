"""The recap of a game or of a night."""

from collections.abc import Sequence

from dash import html

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console import intents
from gamenight_dashboard.console.calls import call
from gamenight_dashboard.console.lookups import Lookup
from gamenight_dashboard.console.memory import Evening
from gamenight_dashboard.console.screens.screen import Screen, back_to, heading
from gamenight_dashboard.console.state import Console
from gamenight_dashboard.console.widgets import Node, badge, button, card
from gamenight_dashboard.recap import report


def screen(console: Console, evening: Evening, view: Json, wanted: str) -> Screen:
    words = console.words
    if evening.kind == "night" and wanted == evening.id:
        played = [table["turn"] for table in view["tables"]], view["standings"]
        path = f"{evening.path}/recap"
        lookup = Lookup(path, lambda body: report.of_night(body, wanted, words), played)
    else:
        lookup = of_session(console, wanted)
    back = back_to(evening.name or words("console.recap.back"), **{evening.kind: evening.id})
    return Screen("recap", head=heading(words("console.recap.title"), back=back), lookup=lookup)


def of_session(console: Console, session: str, version: int | None = None) -> Lookup:
    path = f"/sessions/{session}/recap"
    return Lookup(path, lambda body: report.of_session(body, session, console.words), version)


def earlier_games(console: Console, evening: Evening, games: Sequence[tuple[str, str]]) -> Node:
    """Links to the recaps of games that have had their rematch, by id and title."""
    words, here = console.words, {str(evening.kind): evening.id}
    links = [
        html.Li(
            button(
                [html.Bdi(title), badge(words("console.recap.number", number=number))],
                call(intents.go, **here, recap=session),
                "item",
            )
        )
        for number, (session, title) in enumerate(games, 1)
    ]
    return card(words("console.recap.earlier"), html.Ul(links, className="list")) if links else None
