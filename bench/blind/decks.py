"""The built-in cards of a language."""

from click import ClickException

from gamenight.decks.catalog import builtin_decks
from gamenight.games.affinity.cards import Cards, Part, SentenceCard
from gamenight.games.aficionado.cards import Riddle


def riddles(language: str) -> list[Riddle]:
    return [card for card in _cards(f"aficionado-{language}") if isinstance(card, Riddle)]


def sentence_cards(language: str) -> Cards:
    cards = _cards(f"affinity-{language}")
    return Cards([card for card in cards if isinstance(card, SentenceCard)])


def piles(language: str, family: bool = False) -> list[list[str]]:
    """The texts of the beginnings, the middles and the ends."""
    cards = sentence_cards(language).for_family if family else sentence_cards(language)
    return [[cards.by_id[card].text for card in cards.by_part[part]] for part in Part]


def _cards(deck_id: str) -> list[object]:
    decks = builtin_decks()
    if deck_id not in decks:
        raise ClickException(f"There is no built-in deck {deck_id}.")
    return list(decks[deck_id].cards)
