"""The recap of a game or of a night."""

from collections.abc import Sequence

from dash import html

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.lookups import Lookup
from gamenight_dashboard.console.framework.memory import Evening
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge
from gamenight_dashboard.console.parts.navigation import back_to, heading, item, item_card
from gamenight_dashboard.recap import report


def screen(console: Console, evening: Evening, view: Json, wanted: str) -> Screen:
    words = console.words
    if evening.kind == "night" and wanted == evening.id:
        played = [each["turn"] for each in view["tables"]], view["standings"]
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
        item([html.Bdi(title), badge(words("console.recap.number", number=n))], **here, recap=game)
        for n, (game, title) in enumerate(games, 1)
    ]
    return item_card(words("console.recap.earlier"), links)
