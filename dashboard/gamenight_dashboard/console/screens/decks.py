"""The organizer's own decks: the shelf that uploads them, and the cards of one."""

from dash import html

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.dialogs import asking_first
from gamenight_dashboard.console.framework.forms import group
from gamenight_dashboard.console.framework.lookups import Lookup
from gamenight_dashboard.console.framework.memory import OwnDeck
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge, button, card, chip, note, row
from gamenight_dashboard.console.parts import own_decks
from gamenight_dashboard.console.parts.deck_problems import problem_list
from gamenight_dashboard.console.parts.games import PANELS, panel_of
from gamenight_dashboard.console.parts.navigation import back_to, heading, item, item_card
from gamenight_dashboard.console.parts.setups import language_name
from gamenight_dashboard.shown_table import game_name
from gamenight_dashboard.static_files import FOLDER, static_url
from gamenight_dashboard.words import Words

CARDS_A_PAGE = 60
FILE_TYPES = ".csv,.tsv,.txt,.xlsx,.ods,.json"


def shelf(console: Console) -> Screen:
    words, refused = console.words, console.desk.refused_file
    spoken, language = own_decks.languages(console)
    chips = (
        chip(
            language_name(each),
            call(intents.pick, name=own_decks.LANGUAGE_PICK, value=each),
            each == language,
        )
        for each in spoken
    )
    decks, yours = console.memory.decks, words("console.decks.yours")
    own = [
        item([html.Bdi(own_decks.title(console, deck)), *_facts(deck, words)], deck=deck.id)
        for deck in decks
    ]
    mistakes: Node = ""
    problems = None
    if refused:
        mistakes = words.rich("console.decks.refused", name=refused["name"], count=refused["count"])
        problems = problem_list(mistakes, refused["errors"], refused["count"], words, "refused")
    return Screen(
        "decks",
        head=heading(words("console.decks.title")),
        stage=[
            problems,
            card(
                None,
                html.P(words("console.decks.text")),
                group(words("console.decks.language"), *chips, name="deck-language"),
            ),
            *(_uploader(game, language, words) for game in PANELS if PANELS[game].takes_deck),
        ],
        side=[item_card(yours, own) or card(yours, note(words("console.decks.none")))],
        announcement=mistakes,
    )


def one(console: Console, deck: OwnDeck) -> Screen:
    words, asked = console.words, console.desk.place.get("page", "")
    page = max(int(asked), 1) if asked.isdecimal() else 1
    title = own_decks.title(console, deck)
    deleting = asking_first("delete_deck", call(own_decks.delete_deck, deck=deck.id), title)
    warned = words("console.decks.warnings", count=deck.warning_count)
    warnings = problem_list(warned, deck.warnings, deck.warning_count, words)
    return Screen(
        "deck",
        head=heading(
            html.Bdi(title),
            button(words("console.decks.play"), call(own_decks.play, deck=deck.id), "primary"),
            back=back_to(words("console.decks.title"), decks="all"),
            under=_facts(deck, words),
        ),
        stage=[warnings] if deck.warnings else [],
        lookup=Lookup(
            f"/decks/{deck.id}", lambda body: _cards(body, page, words), page, deck.token
        ),
        foot=[row(button(words("console.decks.delete"), deleting, "quiet"))],
    )


def _facts(deck: OwnDeck, words: Words) -> list[Node]:
    size = [words("console.decks.cards", count=deck.card_count)] if deck.card_count else []
    return [
        badge(fact) for fact in (game_name(deck.game, words), language_name(deck.language), *size)
    ]


def _uploader(game: str, language: str, words: Words) -> Node:
    name, file = game_name(game, words), f"{game}-{language}.csv"
    sending, label = call(own_decks.upload, game=game), words("console.decks.upload", game=name)
    tools: list[Node] = [button(label, sending, "primary", data_files=FILE_TYPES)]
    if (FOLDER / "templates" / file).exists():
        label, address = words("console.decks.template", game=name), static_url(f"templates/{file}")
        tools.append(html.A(label, href=address, download=file, className="button"))
    return card(name, note(PANELS[game].say(words, "deck")), row(*tools))


def _cards(deck: Json, asked: int, words: Words) -> Node:
    panel, cards = panel_of(deck["game"]), deck["cards"]
    pages = -(-len(cards) // CARDS_A_PAGE)
    page = min(asked, pages)
    shown = cards[(page - 1) * CARDS_A_PAGE : page * CARDS_A_PAGE]
    turning = [
        button(
            words(f"console.decks.{way}"), call(intents.go, deck=deck["id"], page=str(to)), id=way
        )
        for way, to in (("previous", page - 1), ("next", page + 1))
        if 1 <= to <= pages
    ]
    return card(
        words("console.decks.cards", count=len(cards)),
        row(note(words("console.decks.page", page=page, pages=pages)), *turning)
        if turning
        else None,
        html.Ul([html.Li(panel.card(each, words)) for each in shown], className="cards"),
    )
