"""The first screen: pick a game, open a night, or go back to one."""

from gamenight_dashboard import html
from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.forms import form, submit, title_field
from gamenight_dashboard.console.framework.memory import Evening
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import (
    Node,
    badge,
    button,
    card,
    note,
    present,
    row,
)
from gamenight_dashboard.console.parts import creation, invitation
from gamenight_dashboard.console.parts.games import OFFERED, PANELS
from gamenight_dashboard.console.parts.navigation import heading, item, page_link
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import game_name
from gamenight_dashboard.widgets.marks import DECORATIVE
from gamenight_dashboard.widgets.typography import listed
from gamenight_dashboard.words import Words

RECENT = 4


def screen(console: Console) -> Screen:
    words, evenings = console.words, console.memory.evenings
    games = [_game(game, words) for game in OFFERED]
    return Screen(
        "home",
        head=heading(words("console.home.title")),
        stage=[html.Div(games, className="games"), invitation.loopback_notice(console)],
        entry=[_night_form(words)],
        side=[
            _evenings(evenings, words) if evenings else None,
            card(
                words("console.decks.title"),
                note(words("console.home.decks")),
                button(words("console.home.open_decks"), call(intents.go, decks="all")),
            ),
        ],
        foot=[row(note(words("console.home.guest")), page_link(words("lost.join"), "/play"))],
    )


def offers(game: str, words: Words, label: str, kind: str, **attributes: str) -> list[Node]:
    """The button that opens a game, and one for each of its variants."""
    name = game_name(game, words)
    variants = {other: panel for other, panel in PANELS.items() if panel.beside == game}
    return [
        button(label, call(creation.new_game, game=game), kind, **attributes),
        *(
            button(
                panel.say(words, "offer"),
                call(creation.new_game, game=other),
                aria_label=f"{panel.say(words, 'offer')} ({name})",
            )
            for other, panel in variants.items()
        ),
    ]


def _game(game: str, words: Words) -> Node:
    panel, name = PANELS[game], game_name(game, words)
    tagline, facts = words.get(f"game.{game}.tagline"), panel.say(words, "facts")
    play, *variants = offers(game, words, words("console.home.play", game=name), "primary big")
    return html.Section(
        [
            html.Div(panel.art(), className="art", **DECORATIVE),
            html.H2(name),
            html.P(tagline) if tagline else None,
            html.P(facts, className="facts") if facts else None,
            row(play, _trial(game, words), *variants),
        ],
        className=f"game tinted {game}",
    )


def _trial(game: str, words: Words) -> Node:
    """The phone's page sets the game up, and plays it on this device."""
    about = PANELS[game].say(words, "trial")
    if not about:
        return None
    label = words("console.home.try")
    marks: Json = {"aria-label": f"{label} ({game_name(game, words)})"}
    href = f"{addresses().base}/play/?lang={words.language}#try={game}"
    link = html.A(label, href=href, className="button", **marks)
    return html.Div([link, html.P(about)], className="trial")


def _night_form(words: Words) -> Node:
    name = title_field("night", words("console.night.name"), words("console.night.unnamed"))
    opening = submit(words("console.night.open"), call(creation.new_night), kind="")
    entry = form(name, opening, kind="clears")
    return card(words("console.night.title"), note(words("console.night.text")), entry)


def _evenings(evenings: list[Evening], words: Words) -> Node:
    items = [_evening(evening, words) for evening in evenings]
    recent, older = (html.Ul(part, className="list") for part in (items[:RECENT], items[RECENT:]))
    folded = html.Details([html.Summary(words("console.home.older")), older])
    return card(words("console.home.yours"), recent, folded if items[RECENT:] else None)


def _evening(evening: Evening, words: Words) -> Element:
    kind = game_name(evening.game, words) if evening.game else words(f"console.home.{evening.kind}")
    label = [
        html.Bdi(evening.name or kind),
        badge(kind) if evening.name else None,
        badge(evening.code) if evening.code else None,
        html.Small(listed(evening.guests, ", ")) if evening.guests else None,
    ]
    return item(present(label), **{evening.kind: evening.id})
