"""A night's recap: who won it, the standings, the league, and each table's result by round."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import convert

from gamenight.nights.views import Standing
from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.game_folders import exports
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets.typography import listed
from gamenight_dashboard.widgets.winners import crowning, leads, tally
from gamenight_dashboard.words import Words

# Each gives how a table of its game stands, and who played, as Dash children.
SCORES: dict[str, Callable[[ShownTable], list[Any]]] = exports("recap", "score")
MOST_NAMES = 12
# Past these, the rest of a ranking and the rounds are folded away.
OPEN_GUESTS, OPEN_TABLES = 20, 24


def story(recap: Json, words: Words) -> list[Element] | None:
    """None if no game has started."""
    standings, league = _ranked(recap["standings"]), _ranked(recap.get("league") or [])
    told: list[Element] = []
    if standings:
        told += [_champions(standings, words), _ranking("standings", standings, words)]
    if league:
        told.append(_ranking("league", league, words))
    return [*told, *_rounds(recap, words)] or None


def _ranked(rows: list[Json]) -> list[Standing]:
    """A replica of release 1.0 gives no ranks and no labels."""
    scores = [(row["wins"], row["points"]) for row in rows]
    whole = [
        row if row.get("rank") else row | {"rank": scores.index(score) + 1, "label": row["name"]}
        for row, score in zip(rows, scores, strict=True)
    ]
    return convert(whole, list[Standing])


def _champions(standings: Sequence[Standing], words: Words) -> Element:
    best = html.P(tally(standings[0], words)) if leads(standings[0]) else None
    return html.Section(
        [html.H3(crowning(standings, MOST_NAMES, words)), best], className="champions"
    )


def _ranking(kind: str, rows: Sequence[Standing], words: Words) -> Element:
    def table(some: Sequence[Standing]) -> Element:
        heads = ("rank", "guest", "games", "wins", "points")
        head = html.Tr([html.Th(words(f"recap.night.{head}"), scope="col") for head in heads])
        return html.Table([html.Thead(head), html.Tbody([_row(guest) for guest in some])])

    shown = [html.H3(words(f"tv.night.{kind}")), table(rows[:OPEN_GUESTS])]
    if rest := rows[OPEN_GUESTS:]:
        shown.append(html.Details([html.Summary(words("tv.more", count=len(rest))), table(rest)]))
    return html.Section(shown, className=f"ranks {kind}-ranks")


def _row(guest: Standing) -> Element:
    figures = [html.Td(figure) for figure in (guest.games, guest.wins, guest.points)]
    cells = [html.Td(guest.rank), html.Th(guest.label, scope="row", dir="auto"), *figures]
    return html.Tr(cells, className="first" if leads(guest) else "")


def _rounds(recap: Json, words: Words) -> list[Element]:
    """In their order, and then the tables that were added by hand."""
    rounds = {each["session"]: each.get("round") for each in recap["recaps"]}
    played: defaultdict[int | None, list[ShownTable]] = defaultdict(list)
    for view in recap["tables"]:
        if view["id"] in rounds:
            played[rounds[view["id"]]].append(ShownTable(view, words))
    shown: list[Element] = []
    for number in sorted(played, key=lambda number: (number is None, number)):
        tables = played[number]
        apart = "recap.night.by_hand" if len(played) > 1 else "recap.night.tables"
        title = words("recap.night.round" if number else apart, number=number)
        summary = html.Summary([html.H3(title), words("recap.night.count", count=len(tables))])
        results = html.Ul([_result(table) for table in tables])
        folded = len(rounds) > OPEN_TABLES
        shown.append(html.Details([summary, results], className="results", open=not folded))
    return shown


def _result(table: ShownTable) -> Element:
    view, words = table.view, table.words
    title = listed([*filter(None, [view.name]), table.game_name], " · ")
    said: list[Any] = [words(f"status.{view.status}")]
    if view.result:
        said = [table.outcome(view.result)]
        if view.result.winners:
            said += [" ", *_winners(table, view.result.winners)]
    score = SCORES[view.game](table) if view.game in SCORES and view.board else []
    return html.Li([html.Strong(title), html.P(said), html.P(score, className="tallies")])


def _winners(table: ShownTable, winners: Sequence[str]) -> list[Any]:
    """A team's name alone would not say who won."""
    teams = [table.teams[side] for side in winners if side in table.teams]
    if not teams:
        return [table.roll(winners, MOST_NAMES)]
    told = (
        table.words.rich(
            "recap.night.team",
            team=table.label(team.id),
            players=table.roll(team.players, MOST_NAMES),
        )
        if team.players
        else [table.roll([team.id], 1)]
        for team in teams
    )
    return [piece for team in told for piece in (" · ", *team)][1:]
