"""What the page has on every screen: its layout, its bar and its notice."""

from functools import cache

from gamenight_dashboard import html
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, chip, row
from gamenight_dashboard.static_files import static_url
from gamenight_dashboard.words import Words, languages


def layout() -> list[Node]:
    """The fixed layout. Callbacks fill its regions."""
    labelled: dict[str, Node] = {"aria-labelledby": "dialog-title"}
    aside = html.Div([html.Div(id="entry"), html.Div(id="side")], className="aside")
    return [
        html.Header([html.Div(id="bar"), html.Div(id="offline", role="status", hidden=True)]),
        html.Main(
            [
                html.Div(id="head"),
                html.Div([html.Div(id="stage"), aside], id="columns", className="columns"),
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


def bar(words: Words) -> list[Node]:
    logo = [html.Img(src=static_url("favicon.svg"), alt=""), "Gamenight"]
    return [button(logo, call(intents.go), "logo"), _language_chips(words.language)]


@cache
def _language_chips(spoken: str) -> Node:
    chips = (
        chip(
            language.upper(),
            call(intents.speak, language=language),
            language == spoken,
            lang=language,
            aria_label=f"{language.upper()}, {Words(language)('language.name')}",
        )
        for language in languages()
    )
    return row(*chips)


def notice(console: Console) -> list[Node]:
    if not console.desk.notice:
        return []
    label = console.words("console.dismiss")
    shut = button("×", call(intents.dismiss), "round", aria_label=label)
    return [html.Div([html.P(console.desk.notice), shut], className="notice")]
