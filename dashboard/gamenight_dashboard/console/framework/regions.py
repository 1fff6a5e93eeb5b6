"""The page's regions, and which of them a callback must redraw."""

from collections.abc import Sequence

from dash import Patch

from gamenight_dashboard import html
from gamenight_dashboard.console.framework import frame, lookups
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, present
from gamenight_dashboard.fingerprints import digest

SCREEN_REGIONS = ("head", "stage", "entry", "side", "foot")
REGIONS = (*SCREEN_REGIONS, "bar", "offline", "notice", "dialog-notice", "said", "lookup", "sheet")


def redraw(console: Console, screen: Screen) -> dict[str, list[Node] | Patch | str]:
    """The new children of each region that has changed, and the classes of the columns."""
    desk, words = console.desk, console.words
    desk.unshown = list(screen.unshown)
    sheet = _sheet(console)
    notice = frame.notice(console)
    regions = {
        "bar": frame.bar(words),
        "offline": [words("link.offline")],
        "notice": [] if desk.dialog else notice,
        "dialog-notice": notice if desk.dialog else [],
        "said": [html.P(screen.announcement)],
    }
    changed: dict[str, list[Node] | Patch | str] = {
        name: nodes for name, nodes in regions.items() if _is_new(console, name, nodes)
    }
    for name in SCREEN_REGIONS:
        if (update := _update(console, name, screen.name, getattr(screen, name))) is not None:
            changed[name] = update
    if _is_new(console, "columns", screen.columns):
        changed["columns"] = screen.columns
    if sheet is not None:
        changed["sheet"] = sheet
    if (looked_up := lookups.refresh(console, screen.lookup)) is not None:
        changed["lookup"] = looked_up
    return changed


def _update(
    console: Console, region: str, screen: str, children: Sequence[Node]
) -> list[Node] | Patch | None:
    """Only the cards that changed, so that one move does not redraw every table of a night."""
    cards = present(children)
    marks = [digest([screen, card]) for card in cards]
    before = console.desk.drawn.get(region, "").split()
    console.desk.drawn[region] = " ".join(marks)
    if marks == before:
        return None
    if len(marks) != len(before) or not set(marks) & set(before):
        return _region(region, screen, cards)
    patch = Patch()
    for place, card in enumerate(cards):
        if marks[place] != before[place]:
            patch[0]["props"]["children"][place] = card
    return patch


def _sheet(console: Console) -> list[Node] | None:
    """A dialog is built only as it opens."""
    desk = console.desk
    if not _is_new(console, "sheet", desk.dialog):
        return None
    try:
        sheet = [desk.dialog.run(console)] if desk.dialog else []
    except LookupError:
        # Its table or its player went between the tap and now.
        desk.dialog, desk.notice = None, console.words("console.error.not_found")
        desk.drawn["sheet"], sheet = digest(None), []
    return _region("sheet", desk.drawn["sheet"], sheet)


def _is_new(console: Console, region: str, content: object) -> bool:
    before, console.desk.drawn[region] = console.desk.drawn.get(region), digest(content)
    return before != console.desk.drawn[region]


def _region(name: str, screen: str, children: Sequence[Node]) -> list[Node]:
    """The id makes a new screen new elements, so focus never stays on a button that changed."""
    shown = present(children)
    return [html.Div(shown, id=f"{name}-{screen}", className="region")] if shown else []
