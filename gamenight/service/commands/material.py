"""Choosing the game, the language and the deck of a session."""

from contextlib import suppress

from msgspec import UNSET
from msgspec.structs import replace

from gamenight.games.refusals import Invalid
from gamenight.games.registry import GAMES
from gamenight.languages import ENGLISH
from gamenight.service.records.decks import Deck, builtin
from gamenight.service.service import Service
from gamenight.sessions import lobby
from gamenight.sessions.lobby import Material, Setup, last_played
from gamenight.sessions.refusals import Forbidden
from gamenight.sessions.session import DeckChoice, Shelved
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status
from gamenight.store.batch import Batch


def choose(
    service: Service, batch: Batch, setup: Setup, current: Table | None, now: int
) -> Material:
    """A deck brings its language, a language its built-in deck, and a new game both."""
    was, token = current.session if current else None, setup.deck_token or None
    game = GAMES[setup.game or (was.game if was else "")]
    last = last_played(was, game.id) if was and was.game != game.id else None
    if last:
        setup = _with_last_deck(service, setup, last)
    language = setup.language or (was.language if was else ENGLISH)
    if game.deck_format is None:
        if setup.deck:
            raise Invalid({"deck": f"{game.id} is played with no deck; leave it out."})
        return Material(game.id, language)
    if current and was and was.deck and was.game == game.id:
        follows_language = was.deck.builtin and language != was.language
        if setup.deck == was.deck.id or (setup.deck is UNSET and not follows_language):
            kept = latest(service, batch, current, now, token)
            return replace(kept, language=setup.language or kept.language)
    deck = (
        service.decks.hold(batch, setup.deck) if setup.deck else _default(game.id, language, setup)
    )
    if deck and deck.game != game.id:
        raise Invalid({"deck": f"That is a deck for {deck.game}, not for {game.id}."})
    vouched = last is not None and last.trusted and last.deck == setup.deck
    if not deck or not (chosen := _deal(service, batch, deck, vouched, token, now)):
        raise Invalid({"deck": "There is no such deck; upload it, or pick one from GET /decks."})
    if not setup.language and (setup.deck or deck.language != language.partition("-")[0]):
        language = deck.language
    return replace(chosen, language=language)


def latest(
    service: Service, batch: Batch, table: Table, now: int, token: str | None = None
) -> Material:
    """The table's deck as it is now. It keeps its cards if that is gone, or was closed to it."""
    was = table.session
    if was.deck and (deck := service.decks.hold(batch, was.deck.id)):
        with suppress(Forbidden):
            if chosen := _deal(service, batch, deck, was.deck.trusted, token, now):
                follows = was.language == was.deck.language
                return chosen if follows else replace(chosen, language=was.language)
    return Material(was.game, was.language, was.deck, table.cards)


def at_start(service: Service, batch: Batch, table: Table, now: int) -> Table:
    """A game plays the cards that its deck has as it starts."""
    if table.status is not Status.LOBBY:
        return table
    return lobby.with_cards(table, latest(service, batch, table, now))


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


def _deal(
    service: Service, batch: Batch, deck: Deck, vouched: bool, token: str | None, now: int
) -> Material | None:
    """None if the deck has just been deleted. `vouched` says that the table has shown its token."""
    trusted = vouched or deck.is_opened_by(token)
    if deck.private and not trusted:
        raise Forbidden("That deck is private; send its token as `deck_token`.")
    if (cards := service.cards.copy(batch, deck, now)) is None:
        return None
    service.decks.renew(batch, deck.id, now)
    choice = DeckChoice(deck.id, deck.copy, not deck.token, trusted, deck.language)
    return Material(deck.game, deck.language, choice, cards)


def _with_last_deck(service: Service, setup: Setup, last: Shelved) -> Setup:
    """Unless it is gone or closed, or another is asked for: by id, or if built in, by language."""
    deck = service.decks.find(last.deck) if last.deck and setup.deck is UNSET else None
    if deck is None or (setup.language and not deck.token) or (deck.private and not last.trusted):
        return setup
    return replace(setup, deck=deck.id, language=setup.language or last.language)


def _default(game: str, language: str, setup: Setup) -> Deck:
    decks = {deck.language: deck for deck, _ in builtin().values() if deck.game == game}
    deck = decks.get(language.partition("-")[0])
    if deck is None and setup.language:
        raise Invalid(
            {"language": f"The built-in decks are in {', '.join(decks)}; or name a deck."}
        )
    return deck or decks[ENGLISH]
