"""The recap of a game or of a night."""

from collections.abc import Collection

from dash import html

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.lookups import Lookup
from gamenight_dashboard.console.framework.memory import Evening
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge, present
from gamenight_dashboard.console.parts import erasure
from gamenight_dashboard.console.parts.navigation import back_to, heading, item, item_card
from gamenight_dashboard.recap import report
from gamenight_dashboard.shown_table import ShownTable, game_name
from gamenight_dashboard.words import Words


def screen(console: Console, evening: Evening, view: Json, wanted: str) -> Screen:
    words, title = console.words, _titles(console, evening).get(wanted)
    if evening.kind == "night" and wanted == evening.id:
        played = [each["turn"] for each in view["tables"]], view["standings"]
        path, title = f"{evening.path}/recap", [words("console.night.recap")]
        lookup = Lookup(path, lambda body: report.of_night(body, wanted, words), played)
    else:
        path, left = f"/sessions/{wanted}/recap", _left(console, evening, wanted)
        lookup = Lookup(path, lambda body: _with_players(body, wanted, left, words))
    back = back_to(evening.name or words("console.recap.back"), **{evening.kind: evening.id})
    name, *under = title or [words("console.recap.title")]
    # The charts' titles are of the third level.
    above = html.H2(words("console.recap.title"), className="visually-hidden")
    return Screen("recap", head=[*heading(name, back=back, under=under), above], lookup=lookup)


def of_table(table: ShownTable) -> Lookup:
    def draw(recap: Json) -> Node:
        return report.of_session(recap, table.id, table.words, left=table.left)

    return Lookup(f"/sessions/{table.id}/recap", draw, table.view.version)


def earlier_games(console: Console, evening: Evening) -> Node:
    """Links to the recaps of games that have had their rematch."""
    here = {str(evening.kind): evening.id}
    links = [item(title, **here, recap=game) for game, title in _titles(console, evening).items()]
    return item_card(console.words("console.recap.earlier"), links)


def _titles(console: Console, evening: Evening) -> dict[str, list[Node]]:
    """Each earlier game's name, and the badges that tell it from the others."""
    words, tables = console.words, console.tables
    games = [(played.id, played.game, evening.name) for played in evening.earlier]
    games += [
        (table.id, table.view.game, table.view.name or "")
        for table in tables.values()
        if table.view.rematch in tables
    ]
    return {
        session: present(
            [
                html.Bdi(name or game_name(game, words)),
                badge(game_name(game, words)) if name else None,
                badge(words("console.recap.number", number=number)),
            ]
        )
        for number, (session, game, name) in enumerate(games, 1)
    }


def _left(console: Console, evening: Evening, session: str) -> Collection[str]:
    if table := console.tables.get(session):
        return table.left
    return next((played.left for played in evening.earlier if played.id == session), ())


def _with_players(recap: Json, session: str, left: Collection[str], words: Words) -> Node:
    """Someone who left before the rematch can be reached only here."""
    players = [
        html.Li([html.Bdi(each["name"]), erasure.offer(words, session, each["id"], each["name"])])
        for each in recap.get("players", ())
    ]
    listed = html.Ul(players, className="names")
    folded = html.Details([html.Summary(words("console.recap.players")), listed])
    return html.Div(
        [report.of_session(recap, session, words, left=left), folded if players else None]
    )
