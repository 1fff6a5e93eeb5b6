"""A night's tables in brief, with those that need the host first."""

from gamenight.games.views import TableScore
from gamenight.nights.views import Overview, TableRow
from gamenight_dashboard import effort, html
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.paging import page_of
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge, button, note, present, row
from gamenight_dashboard.console.panel import score_line, winner_marks
from gamenight_dashboard.console.parts.games import panel_of
from gamenight_dashboard.console.parts.night import held, stuck
from gamenight_dashboard.shown_table import game_name, outcome
from gamenight_dashboard.widgets.names import roll
from gamenight_dashboard.widgets.typography import listed
from gamenight_dashboard.words import Words

PAGE = 12
NAMES_SAID = 4
NEXT_STEP = {"lobby": "start", "playing": "pause", "paused": "resume"}


def under_way(night: Overview) -> list[TableRow]:
    return [table for table in night.tables if table.status in ("playing", "paused")]


def are_done(night: Overview) -> bool:
    """A lobby that could not start with the rest of its round holds nothing up."""
    has_begun = night.round is not None and night.round.status != "seated"
    return all(
        table.result or (has_begun and table.round and table.start_refusal)
        for table in night.tables
    )


def _latest(night: Overview) -> list[TableRow]:
    """Without the games whose rematch is on show."""
    here = {table.id for table in night.tables}
    return [table for table in night.tables if table.rematch not in here]


def current(night: Overview) -> list[TableRow]:
    """This round's, and any other that is unfinished."""
    number = night.round.number if night.round else 0
    return [table for table in _latest(night) if table.round == number or not table.result]


def _earlier_round(night: Overview, table: TableRow) -> int | None:
    return table.round if night.round and table.round != night.round.number else None


def cards(console: Console, night: Overview) -> list[Node]:
    away = {table.id: held.names(console, table) for table in night.tables}
    ordered = sorted(_latest(night), key=lambda table: _rank(night, table, away[table.id]))
    shown, pager = page_of(console, "tables", ordered, PAGE)
    labels = {guest.id: guest.label for guest in night.guests}
    return [pager, *(_card(night, t, labels, away[t.id], console.words) for t in shown)]


def _rank(night: Overview, table: TableRow, away: list[str]) -> tuple[bool, ...]:
    """The host knows of a pause of their own, so a table that is stuck comes before it."""
    return (
        not _needs_host(table, away),
        table.pause_reason == "host",
        table.result is not None,
        bool(_earlier_round(night, table)),
    )


def _needs_host(table: TableRow, away: list[str]) -> bool:
    return table.status == "paused" or table.start_refusal is not None or bool(away)


def _card(
    night: Overview, table: TableRow, labels: dict[str, str], away: list[str], words: Words
) -> Node:
    game = game_name(table.game, words)
    title = table.name or game
    if number := _earlier_round(night, table):
        title = words("console.night.of_round", name=title, number=number)
    label = words("console.night.manage_table", name=title)
    opening = call(intents.go, night=night.id, table=table.id)
    manage = button(words("console.night.manage"), opening, aria_label=label)
    facts = row(
        badge(words("console.night.needs_host"), "urgent") if _needs_host(table, away) else None,
        badge(words(f"status.{table.status}"), table.status),
        badge(game) if table.name else None,
        None if table.rematch else badge(words("console.table.code", code=table.code)),
        badge(words("console.table.locked")) if table.locked else None,
    )
    is_stuck = table.start_refusal is not None
    said = stuck.advice(night, table, words) if is_stuck else _sentence(table, labels, away, words)
    parts = [
        row(html.H2(html.Bdi(title)), manage, kind="top"),
        facts,
        html.Div(html.P(said), className="now") if said else None,
        *_guests_and_scores(table, labels, words),
        row(_next_step(table, words), stuck.offer(night, table, words), kind="tools"),
    ]
    return html.Section(
        present(parts), id=f"table-{table.id}", className=f"card table {table.status}"
    )


def _sentence(table: TableRow, labels: dict[str, str], away: list[str], words: Words) -> Node:
    if away:
        return words.rich("console.night.held", names=roll(away, NAMES_SAID, words))
    if table.status == "paused":
        known = words.get(f"console.night.paused.{table.pause_reason}")
        return known or words.get(f"console.pause.{table.pause_reason}")
    if not table.result:
        return None
    winners = () if set(table.winners) == set(table.guests) else table.winners
    named = [labels[guest] for guest in winners if guest in labels]
    effort.spend(sum(map(len, named)))
    return [outcome(table.result, words), *winner_marks(named)]


def _guests_and_scores(table: TableRow, labels: dict[str, str], words: Words) -> list[Node]:
    """The guests are not listed where each has a score, which names them."""
    panel, scores = panel_of(table.game), [score for score in table.scores if score.goal]
    # A track has words of its game's own. A player or a team has none.
    tracks = [panel.say(words, score.id) for score in scores]
    lines = [
        _score(score, track or score.name, words)
        for score, track in zip(scores, tracks, strict=True)
    ]
    board = html.Div(lines, className="board") if lines else None
    if tracks.count("") >= max(len(table.guests), 1):
        return [board]
    names = listed([labels[guest] for guest in table.guests if guest in labels], ", ")
    return [note(names or words("console.seats.empty")), board]


def _score(score: TableScore, name: str, words: Words) -> Node:
    label = html.Bdi(words("tv.left", name=name) if score.left else name)
    return score_line(label, score.points, score.goal or 1, className=f"score {score.id}")


def _next_step(table: TableRow, words: Words) -> Node:
    if table.result or table.start_refusal:
        return None
    step, path = NEXT_STEP[table.status], f"/sessions/{table.id}/controls"
    tap = call(intents.write, method="POST", path=path, body={"type": step})
    slot = "start" if step == "start" else "pause"
    return button(words(f"console.control.{step}"), tap, id=f"{slot}-{table.id}")
