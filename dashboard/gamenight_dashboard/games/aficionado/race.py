"""The standings, racing to the target."""

from collections.abc import Collection
from typing import NamedTuple

from gamenight.games.aficionado.contest import top
from gamenight.games.aficionado.views import Score, Scoreboard
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv import invitation, room
from gamenight_dashboard.tv.panel import MOST_NAMES
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.palette import seat_style
from gamenight_dashboard.widgets.typography import Area, ems, fitted

# In rem, as tv.css draws the race.
HEIGHT, FOOTNOTE, CORNER = 40, 1.5, 11
TALLEST_LANE = 10
WIDEST_NAME, NAME_TYPE = 11, 1.8
ROOMY_LANE, LANE_TYPE = 6, 1.5
MOST_LANES, MOST_MEMBERS = 15, 4


class Duties(NamedTuple):
    reader: str
    floor: str | None = None
    locked_out: Collection[str] = ()
    awaited: Collection[str] = ()


def race(table: ShownTable, state: Scoreboard, target: int | None, duties: Duties) -> Element:
    everyone = _runners(table, state)
    runners = _with_a_lane(table, everyone)
    unseen = len(everyone) - len(runners)
    # Lanes keep their place in the page and only slide, so that overtaking is seen.
    ranks = {runner.id: rank for rank, runner in enumerate(_ranked(runners))}
    taken = FOOTNOTE * bool(unseen) + CORNER * invitation.is_for_watchers(table)
    height = min((HEIGHT - taken) / max(len(runners), 1), TALLEST_LANE)
    lanes = [_lane(table, runner, target, duties, ranks[runner.id], height) for runner in runners]
    title = table.words(f"tv.aficionado.{'target' if target else 'informal'}", target=target)
    heading = html.H2([title, marks.icon("flag") if target else None], className="row loud")
    more = html.P(table.words("tv.more_left", count=unseen), className="more") if unseen else None
    # Short names leave more room for the course.
    longest = max((ems(runner.name) for runner in runners), default=0) * NAME_TYPE
    names = {"--names": f"{min(longest, WIDEST_NAME):.1f}rem"}
    return html.Section([heading, html.Ul(lanes, style=names), more], className="race card")


def score(table: ShownTable, state: Scoreboard) -> list[object]:
    """Everyone on the top score, whether or not they are still at the table."""
    if not state.scores:
        return [table.words("tv.aficionado.informal")]
    best, leaders = top(state.scores)
    if not best:
        return [table.words("tv.aficionado.no_points")]
    told = "tv.aficionado.tie" if len(leaders) > 1 else "tv.aficionado.leader"
    if len(state.scores) == 1:
        told = "tv.aficionado.alone"
    return table.words.rich(told, names=table.roll(leaders, MOST_NAMES), points=best)


def _members(table: ShownTable, runner: str) -> list[str]:
    return [player.id for player in table.present if runner in (player.id, player.team)]


def _runners(table: ShownTable, state: Scoreboard) -> list[Score]:
    """Under their labels. The informal game keeps no scores, but has its players."""
    sides = [team.id for team in table.teams.values() if team.players] or table.players
    points = {score.id: score.points for score in state.scores} or dict.fromkeys(sides, 0)
    return [Score(side, table.label(side), points[side]) for side in points]


def _with_a_lane(table: ShownTable, runners: list[Score]) -> list[Score]:
    """Everyone at the table, and the best of those who left while there is room."""
    kept = sorted(runners, key=lambda runner: (runner.id in table.left, -runner.points))
    return [runner for runner in runners if runner in kept[:MOST_LANES]]


def _ranked(runners: Collection[Score]) -> list[Score]:
    return sorted(runners, key=lambda runner: -runner.points)


def _lane(
    table: ShownTable, runner: Score, target: int | None, duties: Duties, rank: int, height: float
) -> Element:
    members = _members(table, runner.id)
    roomy = bool(target) and height >= ROOMY_LANE
    width = 22 if roomy or not target else WIDEST_NAME
    space = height - 3.4 if roomy else height - 0.7
    names = [fitted(runner.name, Area(width, space, 2.8 if roomy else NAME_TYPE))]
    if runner.id in table.teams:
        here_first = sorted(table.teams[runner.id].players, key=lambda player: player in table.left)
        team = table.roll(here_first, MOST_MEMBERS)
        names = [
            fitted(runner.name, Area(width, space * 0.58, 2.6)),
            fitted(team, Area(width, space * 0.42, 1.6), "muted"),
        ]
    shown: list[Element] = [
        html.Span(_sign(table, runner.id, members, duties), className="mark"),
        html.Div(names, className="who"),
    ]
    style = {"top": f"{rank * height:.2f}rem", "height": f"{height:.2f}rem"}
    style["fontSize"] = f"{min(height / 2, LANE_TYPE):.2f}rem"
    if target:
        course = {"--run": marks.share(runner.points, target), "--stride": marks.share(1, target)}
        style |= course | seat_style(table.seat(runner.id))
        shown.append(html.Div(table.avatar(runner.id), className="course"))
        shown.append(html.Span(runner.points, className="points"))
    else:
        shown.append(table.avatar(runner.id))
    kinds = {
        "roomy": roomy,
        "informal": not target,
        "active": duties.floor in members,
        "left": runner.id in table.left,
    }
    classes = " ".join(["lane row", *(kind for kind, holds in kinds.items() if holds)])
    return html.Li(shown, id=f"lane-{runner.id}", className=classes, style=style)


def _sign(table: ShownTable, runner: str, members: list[str], duties: Duties) -> Element | None:
    awaited = {member for member in members if member in duties.awaited}
    if awaited and awaited <= table.away:
        return room.away_icon(table.words)
    if duties.floor in members:
        return marks.icon("buzz", table.words("tv.aficionado.floor"))
    if runner in duties.locked_out:
        return marks.icon("out", table.words("tv.aficionado.out"))
    if duties.reader in members:
        return marks.icon("reader", table.words("tv.aficionado.reader"))
    return None
