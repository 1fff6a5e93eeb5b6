"""The shelf of decks, and one of the organizer's own. Their cards are the editor's."""

from gamenight_dashboard import html
from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import asking_first, sheet
from gamenight_dashboard.console.framework.forms import group, submit, text_field
from gamenight_dashboard.console.framework.memory import OwnDeck
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge, button, card, chip, note, row
from gamenight_dashboard.console.parts import own_decks
from gamenight_dashboard.console.parts.deck_problems import problem_list
from gamenight_dashboard.console.parts.games import PANELS
from gamenight_dashboard.console.parts.navigation import back_to, heading, item, item_card
from gamenight_dashboard.console.parts.setups import language_name
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import game_name
from gamenight_dashboard.static_files import FOLDER, static_url
from gamenight_dashboard.words import Words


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
    other = button(words("console.decks.other"), intents.dialog(call(language_form)), "quiet")
    built_in = [_built_in(deck, words) for deck in console.desk.built_in_decks]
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
                group(words("console.decks.language"), *chips, other, name="deck-language"),
            ),
            *(_uploader(game, language, words) for game in PANELS if PANELS[game].takes_deck),
        ],
        side=[
            item_card(yours, own) or card(yours, note(words("console.decks.none"))),
            item_card(words("console.decks.built_in"), built_in),
        ],
        announcement=mistakes,
    )


def one(console: Console, deck: OwnDeck) -> Screen:
    words, title = console.words, own_decks.title(console, deck)
    editing = html.A(words("console.decks.edit"), href=_in_editor(deck.id), className="button")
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
        stage=[
            card(None, html.P(words("console.decks.editor")), editing),
            warnings if deck.warnings else None,
        ],
        foot=[row(button(words("console.decks.delete"), deleting, "quiet"))],
    )


@handler
def language_form(console: Console) -> Node:
    words = console.words
    return sheet(
        console,
        words("console.decks.other"),
        text_field("language", words("console.decks.language")),
        note(words("console.decks.tag")),
        submit(words("console.save"), call(own_decks.pick_other_language)),
    )


def _in_editor(deck: str) -> str:
    return f"{addresses().base}/decks/{deck}"


def _built_in(deck: Json, words: Words) -> Element:
    facts = language_name(deck["language"]), _size(sum(deck["counts"].values()), words)
    label = [html.Span(game_name(deck["game"], words)), *map(badge, facts)]
    return html.Li(html.A(label, href=_in_editor(deck["id"]), className="button item"))


def _size(count: int, words: Words) -> str:
    return words("console.decks.cards", count=count)


def _facts(deck: OwnDeck, words: Words) -> list[Node]:
    size = [_size(deck.card_count, words)] if deck.card_count else []
    return [
        badge(fact) for fact in (game_name(deck.game, words), language_name(deck.language), *size)
    ]


def _uploader(game: str, language: str, words: Words) -> Node:
    name, file = game_name(game, words), f"{game}-{language}.csv"
    sending, label = call(own_decks.upload, game=game), words("console.decks.upload", game=name)
    tools: list[Node] = [button(label, sending, "primary", data_files=own_decks.FILE_TYPES)]
    if (FOLDER / "templates" / file).exists():
        label, address = words("console.decks.template", game=name), static_url(f"templates/{file}")
        tools.append(html.A(label, href=address, download=file, className="button"))
    return card(name, note(PANELS[game].say(words, "deck")), row(*tools))
