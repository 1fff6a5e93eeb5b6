"""Setting a session up: making one, changing it in the lobby, and making its rematch."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from gamenight.games.game import Seen
from gamenight.games.refusals import WrongPhase
from gamenight.games.registry import GAMES, MOST_PLAYERS
from gamenight.sessions import options, story, teams
from gamenight.sessions.events import Happening, SessionDetails
from gamenight.sessions.moves import unless_room
from gamenight.sessions.progress import Decision
from gamenight.sessions.session import AnySession, DeckChoice, Link, Session, Shelved
from gamenight.sessions.table import Table, Viewer
from gamenight.sessions.views import Status


class Setup(Struct, frozen=True):
    """The fields that a request gives. The others keep their values."""

    game: str | UnsetType = UNSET
    name: str | UnsetType | None = UNSET
    language: str | UnsetType = UNSET
    deck: str | UnsetType | None = UNSET
    # Unset, so that a body without it is the one that release 1.0's receipts know.
    deck_token: str | UnsetType | None = UNSET
    night: str | None = None
    shared_controls: bool | UnsetType = UNSET
    options: dict[str, Any] = {}
    reset_options: bool | UnsetType = UNSET


class Material(Struct, frozen=True):
    """What a session is played with, once its deck has been looked up."""

    game: str
    language: str
    deck: DeckChoice | None = None
    cards: object = None


def create(setup: Setup, material: Material, link: Link, code: str, seed: str) -> Table:
    blank: AnySession = Session(
        link=link,
        code=code,
        game=material.game,
        language=material.language,
        options=None,
        seed=seed,
    )
    return _set_up(blank, setup, material)


def require_right_to_configure(table: Table, viewer: Viewer, setup: Setup) -> None:
    """A hostless table sets itself up, but only the host makes it one that has a host."""
    if not table.session.shared_controls or setup.shared_controls is False:
        viewer.require_host()


def configure(table: Table, viewer: Viewer, setup: Setup, material: Material) -> Decision:
    happening = Happening("update", viewer.player)
    if table.status is Status.LOBBY:
        changed = _set_up(table.session, setup, material)
        happening = happening.adding(story.line_up(changed))
    elif setup.name is not UNSET and setup == Setup(name=setup.name):
        viewer.require_host()
        changed = table.having(name=setup.name)
    else:
        raise WrongPhase("Only the name changes outside the lobby; end the game, and rematch.")
    if refusal := unless_room(table):
        raise refusal
    return Decision(changed, happening)


def rematch(
    old: Table, setup: Setup, material: Material, link: Link, code: str, seed: str
) -> Table:
    """The players still present keep their seats, their teams and their tokens."""
    session = old.session
    fresh: AnySession = Session(
        link=link,
        code=code,
        name=session.name,
        game=session.game,
        language=session.language,
        deck=session.deck,
        night=session.night,
        round=session.round,
        shared_controls=session.shared_controls,
        choices=session.choices,
        options=None,
        players=tuple(old.present),
        teams=session.teams,
        player_ids=session.player_ids,
        team_ids=session.team_ids,
        seed=seed,
        seen=dealt_at([old], session.seen),
        previous=session.link.id,
        shelved=session.shelved,
        erased=session.erased,
    )
    return teams.prune(_set_up(fresh, setup, material))


def followed_by(asked: Decision, rematch: Link) -> Decision:
    """The log holds the watch id, since release 1.0 shows it to every reader as it is stored."""
    happening = asked.happening.adding(SessionDetails(session=rematch.watch_id))
    return Decision(asked.table.having(rematch=rematch), happening)


def last_played(session: AnySession, game: str) -> Shelved | None:
    """For a table with a host, another game starts afresh: programs count on that."""
    if game == session.game:
        return _as_it_is(session)
    return session.shelved.get(game) if session.shared_controls else None


def other_games(table: Table) -> tuple[str, ...]:
    if table.under_way:
        return ()
    return tuple(
        game.id
        for game in GAMES.values()
        if game is not table.game
        and game.host_plays == table.game.host_plays
        and len(table.ctx.people) <= MOST_PLAYERS[game.id]
    )


def dealt_at(tables: Iterable[Table], before: Mapping[str, Seen]) -> dict[str, dict[str, int]]:
    """How often each card was dealt, by game, at these tables and `before`."""
    counts = {game: Counter(seen) for game, seen in before.items()}
    for table in tables:
        if table.session.deck and table.status is not Status.LOBBY:
            dealt = table.game.dealt(table.session.state, table.cards)
            counts.setdefault(table.game.id, Counter()).update(dealt)
    return {game: dict(seen) for game, seen in counts.items() if seen}


def remember(table: Table, heard: Mapping[str, Seen]) -> Table:
    """Count as seen what its night has dealt in the same game."""
    game, seen = table.game.id, table.session.seen
    if game not in heard:
        return table
    most = Counter(heard[game]) | Counter(seen.get(game, {}))
    return table.having(seen=seen | {game: dict(most)})


def with_cards(table: Table, material: Material) -> Table:
    """Its deck may have been edited since it was chosen."""
    return Table(
        replace(table.session, deck=material.deck, language=material.language), material.cards
    )


def _set_up(session: AnySession, setup: Setup, material: Material) -> Table:
    """Bots stay only for the same game."""
    game = GAMES[material.game]
    players = tuple(p for p in session.players if game.id == session.game or not p.bot)
    if any(player.bot for player in players) and (refusal := game.unless_bots(material.cards)):
        raise refusal
    last = last_played(session, game.id)
    kept = last.choices if last and not setup.reset_options else {}
    choices = kept | options.checked(game, setup.options)
    shelved = session.shelved | {session.game: _as_it_is(session)}
    shelved.pop(game.id, None)
    given = {"name": setup.name, "shared_controls": setup.shared_controls}
    session = replace(
        session,
        game=game.id,
        players=players,
        language=material.language,
        deck=material.deck,
        choices=choices,
        shelved=shelved,
        options=game.options(choices),
        **{field: value for field, value in given.items() if value is not UNSET},
    )
    return Table(session, material.cards)


def _as_it_is(session: AnySession) -> Shelved:
    deck = session.deck
    chosen = (deck.id, deck.trusted) if deck else (None, False)
    return Shelved(session.choices, session.language, *chosen)
