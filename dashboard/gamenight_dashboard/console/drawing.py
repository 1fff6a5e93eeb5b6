"""The page's regions, and which of them a callback must redraw."""

from collections.abc import Sequence

from dash import Patch, html

from gamenight_dashboard.console import intents, lookups, screens
from gamenight_dashboard.console.calls import call
from gamenight_dashboard.console.state import Console, digest
from gamenight_dashboard.console.widgets import Node, button, chip, present, row
from gamenight_dashboard.static_files import static_url
from gamenight_dashboard.words import Words, languages

SCREEN_REGIONS = ("head", "stage", "entry", "side", "foot")
REGIONS = (*SCREEN_REGIONS, "bar", "offline", "notice", "dialog-notice", "said", "lookup", "sheet")


def frame() -> list[Node]:
    """The fixed layout. Callbacks fill its regions."""
    labelled: dict[str, Node] = {"aria-labelledby": "dialog-title"}
    aside = html.Div([html.Div(id="entry"), html.Div(id="side")], className="aside")
    return [
        html.Header([html.Div(id="bar"), html.Div(id="offline", role="status", hidden=True)]),
        html.Main(
            [
                html.Div(id="head"),
                html.Div([html.Div(id="stage"), aside], className="columns"),
                html.Div(id="lookup"),
                html.Div(id="foot"),
                html.Div(id="notice", role="alert"),
                html.Div(id="said", role="status", className="visually-hidden"),
            ]
        ),
        html.Dialog(
            [html.Div(id="dialog-notice", role="alert"), html.Div(id="sheet")],
            id="dialog",
            **labelled,
        ),
    ]


def redraw(console: Console) -> dict[str, list[Node] | Patch]:
    """The new children of each region that has changed."""
    desk, words, screen = console.desk, console.words, screens.current(console)
    sheet = _sheet(console)
    notice = _notice(console)
    regions = {
        "bar": _bar(words),
        "offline": [words("link.offline")],
        "notice": [] if desk.dialog else notice,
        "dialog-notice": notice if desk.dialog else [],
        "said": [html.P(screen.announcement)],
    }
    changed: dict[str, list[Node] | Patch] = {
        name: nodes for name, nodes in regions.items() if _is_new(console, name, nodes)
    }
    for name in SCREEN_REGIONS:
        if (update := _update(console, name, screen.name, getattr(screen, name))) is not None:
            changed[name] = update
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


def _bar(words: Words) -> list[Node]:
    logo = [html.Img(src=static_url("favicon.svg"), alt=""), "Gamenight"]
    tongues = (
        chip(
            language.upper(),
            call(intents.speak, language=language),
            language == words.language,
            lang=language,
            aria_label=f"{language.upper()}, {Words(language)('language.name')}",
        )
        for language in languages()
    )
    return [button(logo, call(intents.go), "logo"), row(*tongues)]


def _notice(console: Console) -> list[Node]:
    if not console.desk.notice:
        return []
    label = console.words("console.dismiss")
    shut = button("×", call(intents.dismiss), "round", aria_label=label)
    return [html.Div([html.P(console.desk.notice), shut], className="notice")]
