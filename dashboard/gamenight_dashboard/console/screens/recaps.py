"""The recap of a game or of a night."""

from collections.abc import Collection

from gamenight.nights.views import Overview
from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.lookups import Lookup
from gamenight_dashboard.console.framework.memory import Evening
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge
from gamenight_dashboard.console.parts import erasure
from gamenight_dashboard.console.parts.navigation import back_to, heading, item, item_card
from gamenight_dashboard.fingerprints import digest
from gamenight_dashboard.recap import report
from gamenight_dashboard.shown_table import ShownTable, game_name
from gamenight_dashboard.widgets.typography import plain
from gamenight_dashboard.words import Words

# Most of a night's recap is its games' own stories, which its page does not tell.
UNTOLD = dict.fromkeys(("turns", "timeline", "understanding", "confusions", "attempts"), 0)


def of_night(console: Console, night: Overview) -> Screen:
    words = console.words

    def draw(recap: Json) -> Node:
        return html.Div([report.of_night(recap, night.id, words), _games(recap, night.id, words)])

    played = digest([night.standings, night.league, night.tables])
    back = back_to(night.name, night=night.id)
    lookup = Lookup(f"/nights/{night.id}/recap", draw, played, UNTOLD)
    return _screen([words("console.night.recap")], back, lookup, words)


def of_game(console: Console, evening: Evening, table: ShownTable, wanted: str) -> Screen:
    words = console.words
    left: Collection[str]
    bots: Collection[str]
    if table.id == wanted:
        title, left, bots = _title(table.view.name, table.view.game, words), table.left, table.bots
    else:
        title = _titles(evening, words).get(wanted, [words("console.recap.title")])
        played = next((played for played in evening.earlier if played.id == wanted), None)
        left, bots = (played.left, played.bots) if played else ((), ())
    path = f"/sessions/{wanted}/recap"
    lookup = Lookup(path, lambda body: _with_players(console, body, wanted, left, bots))
    back = back_to(evening.name or words("console.recap.back"), **{evening.kind: evening.id})
    return _screen(title, back, lookup, words)


def _screen(title: list[Node], back: Node, lookup: Lookup, words: Words) -> Screen:
    name, *under = title
    # The charts' titles are of the third level.
    above = html.H2(words("console.recap.title"), className="visually-hidden")
    return Screen("recap", head=[*heading(name, back=back, under=under), above], lookup=lookup)


def of_table(table: ShownTable) -> Lookup:
    def draw(recap: Json) -> Node:
        return report.of_session(
            recap,
            table.id,
            table.words,
            left=table.left,
            bots=table.bots,
            cards_language=table.view.language,
        )

    return Lookup(f"/sessions/{table.id}/recap", draw, table.view.version)


def earlier_games(evening: Evening, words: Words) -> Node:
    """Links to the recaps of games that have had their rematch."""
    titles = _titles(evening, words).items()
    links = [item(title, game=evening.id, recap=game) for game, title in titles]
    return item_card(words("console.recap.earlier"), links)


def _titles(evening: Evening, words: Words) -> dict[str, list[Node]]:
    return {
        played.id: _title(evening.name, played.game, words, words("console.recap.number", number=n))
        for n, played in enumerate(evening.earlier, 1)
    }


def _title(name: str | None, game: str, words: Words, *marks: str) -> list[Node]:
    """A game's name, and the badges that tell it from the others."""
    kind = game_name(game, words)
    return [html.Bdi(name or kind), *map(badge, [kind, *marks] if name else marks)]


def _games(recap: Json, night: str, words: Words) -> Node:
    """The way to the games that the night's page no longer shows."""
    links = []
    for number, told in enumerate(recap["recaps"], 1):
        mark = words("console.recap.number", number=number)
        if told.get("round"):
            mark = words("console.round.number", number=told["round"])
        title = _title(told["name"], told["recap"]["game"], words, mark)
        links.append(item(" · ".join(map(plain, title)), night=night, recap=told["session"]))
    listed = html.Ul(links, className="list")
    return html.Details([html.Summary(words("console.recap.games")), listed]) if links else None


def _with_players(
    console: Console, recap: Json, session: str, left: Collection[str], bots: Collection[str]
) -> Node:
    """Someone who left before the rematch can be reached only here."""
    words = console.words
    players = [
        html.Li([html.Bdi(each["name"]), erasure.offer(console, session, each["id"], each["name"])])
        for each in recap.get("players", ())
        if each["id"] not in bots
    ]
    listed = html.Ul(players, className="names")
    folded = html.Details([html.Summary(words("console.recap.players")), listed])
    return html.Div(
        [
            report.of_session(recap, session, words, left=left, bots=bots),
            folded if players else None,
        ]
    )
