"""The players round the board, and what they are asked to do."""

from collections.abc import Mapping, Sequence

from gamenight.sessions.views import PlayerState
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv import room
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted

LINE = Area(68, 3, 2.3)


def seats(
    table: ShownTable,
    signs: Mapping[str, Element],
    active: Sequence[str | None],
    awaited: Sequence[str] = (),
) -> Element:
    """Everyone present, each with a sign of what they are doing. It is the turn of `active`."""
    items = []
    for player in table.present:
        sign = signs.get(player.id)
        if player.state is PlayerState.WAITING:
            sign = marks.icon("wait", table.words("tv.joining"))
        away = player.id in awaited and player.id in table.away
        items.append(
            html.Li(
                [
                    table.avatar(player.id),
                    fitted(player.name, Area(10, 3.1, 1.7), "name"),
                    html.Span(sign, className="mark") if sign is not None else None,
                    room.away_icon(table.words) if away else None,
                ],
                className=f"seat card stack{' active' * (player.id in active)}{' away' * away}",
            )
        )
    return html.Ul(items, className="seats")


def roles(table: ShownTable, author: str, totem: str | None) -> dict[str, Element]:
    return {
        author: marks.icon("quill", table.words("tv.affinity.author")),
        totem or "": marks.icon("totem", table.words("tv.affinity.totem")),
    }


def question(
    table: ShownTable, author: str, totem: str | None, awaited: Sequence[str] = ()
) -> list[object]:
    words, whose = table.words, table.label(author)
    if waiting := room.waiting_for(table, awaited):
        return words.rich("tv.affinity.guessing_held", author=whose, waiting=html.Span(waiting))
    return words.rich("tv.affinity.guessing", author=whose, holder=table.label(totem))


def composing(table: ShownTable, title: str, lines: Sequence[object]) -> Element:
    """Three blank cards, between a title and some lines of news."""
    blanks = [html.Span(table.words(f"tv.affinity.{p}")) for p in ("beginning", "middle", "end")]
    return html.Div(
        [
            fitted(title, Area(68, 5, 4), "loud", html.H2),
            html.Div(blanks, className="blanks row", **marks.DECORATIVE),
            *(
                fitted(line, Area(68, 2.4, 1.9), "muted" if n else "")
                for n, line in enumerate(lines)
            ),
        ],
        id="composing",
        className="stage stack",
    )
