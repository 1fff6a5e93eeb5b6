"""Choosing the game, the language and the deck of a session."""

from msgspec import UNSET
from msgspec.structs import replace

from gamenight.games.refusals import Invalid
from gamenight.games.registry import GAMES
from gamenight.service.records.decks import Deck, builtin
from gamenight.service.service import Service
from gamenight.sessions.lobby import Material, Setup, last_played
from gamenight.sessions.session import DeckChoice, Shelved
from gamenight.sessions.table import Table
from gamenight.store.batch import Batch

DEFAULT_LANGUAGE = "en"


def choose(
    service: Service, batch: Batch, setup: Setup, current: Table | None, now: int
) -> Material:
    """A deck brings its language, a language its built-in deck, and a new game both."""
    was = current.session if current else None
    game = GAMES[setup.game or (was.game if was else "")]
    if was and was.game != game.id and (last := last_played(was, game.id)):
        setup = _with_last_deck(service, setup, last)
    language = setup.language or (was.language if was else DEFAULT_LANGUAGE)
    if game.deck_format is None:
        if setup.deck:
            raise Invalid({"deck": f"{game.id} is played with no deck; leave it out."})
        return Material(game.id, language)
    if current and was and was.deck and was.game == game.id:
        follows_language = was.deck.builtin and language != was.language
        if setup.deck == was.deck.id or (setup.deck is UNSET and not follows_language):
            if (
                was.deck.builtin
                and (ours := service.decks.load(was.deck.id)).cards != was.deck.cards
            ):
                # An earlier release dealt it, perhaps with no feelings for bots.
                renewed = replace(was.deck, cards=ours.cards)
                return Material(game.id, language, renewed, service.cards.copy(batch, ours, now))
            service.decks.renew(batch, was.deck.id, now)
            return Material(game.id, language, was.deck, current.cards)
    deck = service.decks.find(setup.deck) if setup.deck else _default(game.id, language, setup)
    if deck and deck.game != game.id:
        raise Invalid({"deck": f"That is a deck for {deck.game}, not for {game.id}."})
    if deck is None or (cards := service.cards.copy(batch, deck, now)) is None:
        raise Invalid({"deck": "There is no such deck; upload it, or pick one from GET /decks."})
    service.decks.renew(batch, deck.id, now)
    if not setup.language and (setup.deck or deck.language != language.partition("-")[0]):
        language = deck.language
    return Material(game.id, language, DeckChoice(deck.id, deck.cards, not deck.token), cards)


def in_language(setup: Setup, language: str | None) -> Setup:
    """A night's table plays in the night's language, if it names none and we have cards in it."""
    if not language or setup.language or setup.deck:
        return setup
    ours = {deck.language for deck, _ in builtin().values() if deck.game == setup.game}
    return (
        replace(setup, language=language)
        if not ours or language.partition("-")[0] in ours
        else setup
    )


def _with_last_deck(service: Service, setup: Setup, last: Shelved) -> Setup:
    """Unless it is gone, or another is asked for: by its id, or a built-in one by its language."""
    deck = service.decks.find(last.deck) if last.deck and setup.deck is UNSET else None
    if deck is None or (setup.language and not deck.token):
        return setup
    return replace(setup, deck=deck.id, language=setup.language or last.language)


def _default(game: str, language: str, setup: Setup) -> Deck:
    decks = {deck.language: deck for deck, _ in builtin().values() if deck.game == game}
    deck = decks.get(language.partition("-")[0])
    if deck is None and setup.language:
        raise Invalid(
            {"language": f"The built-in decks are in {', '.join(decks)}; or name a deck."}
        )
    return deck or decks[DEFAULT_LANGUAGE]
