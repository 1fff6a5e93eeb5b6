"""A session played in memory, with no Redis and a clock that the test moves."""

from contextlib import contextmanager
from functools import cache

import msgspec
import pytest

from gamenight.decks.catalog import builtin_decks
from gamenight.games.game import Move, Transcript
from gamenight.games.refusals import Refusal
from gamenight.games.registry import GAMES
from gamenight.service.callers import Role
from gamenight.sessions import erasure, host, lobby, moves, progress, seats, visibility
from gamenight.sessions.controls import CONTROLS
from gamenight.sessions.history import History
from gamenight.sessions.lobby import Material, Setup
from gamenight.sessions.session import DeckChoice, Link
from gamenight.sessions.table import HOST, SPECTATOR, Viewer

NAMES = ("Ana", "Bo", "Cléo", "Dev", "Emre", "Fay", "Gus", "Hana", "Ivo", "Jun", "Kit", "Lea")


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, caught.value


@cache
def kinds(game):
    """Every game's moves and controls by name, with this game's own where two share one."""
    shapes = [each.shapes for each in (*GAMES.values(), GAMES[game])]
    of_games = (kind for each in shapes for kind in (*each.moves, each.correction))
    return {kind.name(): kind for kind in (*CONTROLS, *of_games)}


@cache
def builtin_cards(game):
    deck = builtin_decks().get(f"{game}-en")
    return deck.cards if deck else None


def material(game, cards=None):
    cards = cards or builtin_cards(game)
    if cards is None:
        return Material(game, "en")
    return Material(game, "en", DeckChoice("deck", game, True), GAMES[game].arrange(cards))


class Tabletop:
    _seen = None, None, None

    def __init__(self, game, players=3, *, cards=None, seed=0, shared_controls=False, **options):
        self.now, self.gaps = 1_800_000_000_000, ()
        self.events, self.turns, self.earlier = [], {}, {}
        setup = Setup(shared_controls=shared_controls, options=options)
        link = Link("s_id", "w_id", "host")
        self.table = lobby.create(setup, material(game, cards), link, "BCDFG", f"seed-{seed}")
        for name in NAMES[:players]:
            self.join(name)

    def fork(self):
        other = object.__new__(type(self))
        vars(other).update(vars(self), events=list(self.events), turns=dict(self.turns))
        other.earlier = dict(self.earlier)
        return other

    def apply(self, decision):
        change = progress.carry_out(self.table, decision, self.now)
        self.table = change.table
        self.events += change.events
        self.turns |= {turn.turn: turn for turn in change.turns}
        self.turns.pop(change.unsettled, None)
        if change.earlier is not None:
            self.earlier[self.table.session.undoable] = change.earlier
        return self

    def decide(self, viewer, type, /, **fields):
        action = msgspec.convert({"type": type, **fields}, kinds(self.table.game.id)[type])
        if isinstance(action, Move):
            Role.MOVER.require(viewer, self.table)
            return moves.play(self.table, viewer, action)
        Role.MEMBER.require(viewer, self.table)
        decision = host.control(self.table, viewer, action, self.now)
        if type == "undo":
            return progress.back_to(self.earlier[self.table.session.undoable], decision)
        return decision

    def send(self, player, type, /, **fields):
        """A move or a control, from a player or with None from the host."""
        return self.apply(self.decide(Viewer(player) if player else HOST, type, **fields))

    def control(self, type, /, **fields):
        return self.send(None, type, **fields)

    def start(self, **fields):
        return self.control("start", **fields)

    def join(self, name, **fields):
        self.apply(seats.join(self.table, seats.Join(name, **fields), f"token-{len(self.events)}"))
        return self.events[-1]["player"]

    def add_bot(self, pace_seconds=2):
        self.apply(seats.add_bot(self.table, HOST, seats.NewBot(pace_seconds)))
        return self.events[-1]["player"]

    @property
    def due(self):
        return self.table.session.clock.next_due

    def pass_time(self, seconds):
        """With all that falls due meanwhile."""
        until = self.now + round(seconds * 1000)
        while self.due is not None and self.due <= until:
            self.time_out()
        self.now = until
        return self

    def leave(self, player):
        return self.apply(seats.leave(self.table, HOST, player))

    def erase(self, player):
        kept = Transcript(self.table.session.state, [*self.turns.values()], self.events)
        person = erasure.identify(self.table, kept.events, player)
        erased = erasure.erase(
            self.table, kept, erasure.with_names(person, self.table, kept.events)
        )
        for event in erased.events:
            self.events[event["seq"] - 1] = event
        self.turns |= {turn.turn: turn for turn in erased.turns}
        return self.apply(erased.decision)

    def readmit(self, player):
        return self.apply(seats.give_token(self.table, player, f"token-{len(self.events)}"))

    def update(self, player, **fields):
        return self.apply(seats.update(self.table, HOST, player, seats.SeatChange(**fields)))

    def time_out(self):
        """Let the next thing that is due happen: a wake-up, or the running timer's end."""
        self.now = max(self.now, self.due)
        return self.apply(progress.time_out(self.table, self.gaps))

    def rematch(self, game=None, cards=None, seed=1, **options):
        game = game or self.table.game.id
        link, setup = Link(f"s_{seed}", f"w_{seed}", "host"), Setup(options=options)
        self.table = lobby.rematch(self.table, setup, material(game, cards), link, "B", str(seed))
        self.events, self.turns, self.earlier = [], {}, {}
        return self

    def view(self, viewer=SPECTATOR):
        return visibility.view(self.table, viewer, self.now)

    def you(self, player):
        return self.view(Viewer(player)).you

    def recap(self):
        return History(self.table, list(self.turns.values())).recap()

    def __getattr__(self, field):
        """The fields of the spectator's view, which is built once for each table and time."""
        table, now, view = self._seen
        if table is not self.table or now != self.now:
            self._seen = self.table, self.now, (view := self.view())
        return getattr(view, field)
