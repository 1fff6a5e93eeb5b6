"""The cards that sessions play with. They are stored once, by the hash of their content."""

from functools import cache, lru_cache

from msgspec import UNSET, Struct

from gamenight.decks.catalog import builtin_decks
from gamenight.games.refusals import Invalid
from gamenight.games.registry import GAMES
from gamenight.service import records
from gamenight.service.errors import Unavailable
from gamenight.service.keeping import Keeping
from gamenight.service.tokens import digest
from gamenight.sessions.lobby import Material, Setup
from gamenight.sessions.session import DeckChoice
from gamenight.sessions.table import Table
from gamenight.store.batch import ABSENT, Batch
from gamenight.store.keys import Kind
from gamenight.store.store import Store

DEFAULT_LANGUAGE = "en"
BOXES_IN_MEMORY = 64


class Deck(Struct, frozen=True):
    """A deck without its cards. `cards` and `token` are hashes; a built-in deck has no token."""

    id: str
    game: str
    language: str
    name: str
    counts: dict[str, int]
    cards: str
    token: str = ""
    receipt: str | None = None


@cache
def builtin() -> dict[str, tuple[Deck, str]]:
    """Each built-in deck by id, with its cards as they are stored."""
    decks = {}
    for deck in builtin_decks().values():
        deck_format, cards = GAMES[deck.game].deck_format, records.encode(deck.cards, deck.game)
        assert deck_format
        counts = deck_format.counts(deck.cards)
        decks[deck.id] = (
            Deck(deck.id, deck.game, deck.language, deck.name, counts, digest(cards)),
            cards,
        )
    return decks


class Boxes:
    def __init__(self, store: Store, keeping: Keeping) -> None:
        self._store, self._keeping = store, keeping
        self.open = lru_cache(BOXES_IN_MEMORY)(self._load)

    def find(self, deck_id: str) -> Deck | None:
        if deck_id in builtin():
            return builtin()[deck_id][0]
        data = self._store.field(Kind.DECK, deck_id, "data")
        return records.decode(data, Deck) if data else None

    def cards_of(self, deck: Deck) -> bytes | None:
        if deck.id in builtin():
            return builtin()[deck.id][1].encode()
        return self._store.field(Kind.DECK, deck.id, "cards")

    def choose(self, setup: Setup, current: Table | None, batch: Batch, now: int) -> Material:
        """A deck brings its language, a language its built-in deck, and a new game both."""
        was = current.session if current else None
        game = GAMES[setup.game or (was.game if was else "")]
        language = setup.language or (was.language if was else DEFAULT_LANGUAGE)
        if game.deck_format is None:
            if setup.deck:
                raise Invalid({"deck": f"{game.id} is played with no deck; leave it out."})
            return Material(game.id, language)
        if current and was and was.deck and was.game == game.id:
            follows_language = was.deck.builtin and language != was.language
            if setup.deck == was.deck.id or (setup.deck is UNSET and not follows_language):
                self._keep(was.deck.id, batch, now)
                return Material(game.id, language, was.deck, current.box)
        deck = (
            self._named(setup.deck, game.id) if setup.deck else _default(game.id, language, setup)
        )
        if not setup.language and (setup.deck or deck.language != language.partition("-")[0]):
            language = deck.language
        choice = DeckChoice(deck.id, deck.cards, builtin=not deck.token)
        return Material(game.id, language, choice, self._take_out(deck, batch, now))

    def _named(self, deck_id: str, game: str) -> Deck:
        deck = self.find(deck_id)
        if deck is None:
            raise _no_such_deck()
        if deck.game != game:
            raise Invalid({"deck": f"That is a deck for {deck.game}, not for {game}."})
        return deck

    def _keep(self, deck_id: str, batch: Batch, now: int) -> None:
        batch.keep(now + self._keeping.used, self._store.keys(Kind.DECK, deck_id))

    def _take_out(self, deck: Deck, batch: Batch, now: int) -> object:
        """Sessions get their own copy of the cards, so that deleting the deck breaks none."""
        keys = self._store.keys
        key, revision = keys(Kind.CARDS, deck.cards), self._store.revision(Kind.CARDS, deck.cards)
        batch.guard(key, revision)
        self._keep(deck.id, batch, now)
        if revision != ABSENT:
            return self.open(deck.cards)
        cards = self.cards_of(deck)
        if cards is None:
            raise _no_such_deck()
        batch.put(key, deck.cards, cards.decode())
        batch.expire(now + self._keeping.lobby, key)
        return _opened(cards)

    def _load(self, cards: str) -> object:
        data = self._store.field(Kind.CARDS, cards, "data")
        if data is None:
            raise Unavailable("This session's cards are missing from the store; tell the operator.")
        return _opened(data)


def _opened(data: bytes) -> object:
    game, cards = records.decode_cards(data)
    return GAMES[game].open_box(cards)


def _default(game: str, language: str, setup: Setup) -> Deck:
    decks = {deck.language: deck for deck, _ in builtin().values() if deck.game == game}
    deck = decks.get(language.partition("-")[0])
    if deck is None and setup.language:
        raise Invalid(
            {"language": f"The built-in decks are in {', '.join(decks)}; or name a deck."}
        )
    return deck or decks[DEFAULT_LANGUAGE]


def _no_such_deck() -> Invalid:
    return Invalid({"deck": "There is no such deck; upload it, or pick one from GET /decks."})
