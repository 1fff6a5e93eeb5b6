"""A game played at random, with leavers, latecomers, timeouts and controls."""

from contextlib import suppress
from copy import copy
from random import Random

from gamenight.games.refusals import Refusal
from gamenight.games.registry import GAMES
from gamenight.sessions.controls import CONTROLS
from gamenight.sessions.table import HOST, Viewer
from tests.games.conformance.kit import kit_of
from tests.games.tabletop import Tabletop

RUNNING_THE_TABLE = [kind.name() for kind in CONTROLS]


class RandomGame:
    def __init__(self, game_id, seed):
        self.kit, self.random = kit_of(game_id), Random(f"{game_id}/{seed}")
        shapes = GAMES[game_id].shapes
        self.moves = [kind.name() for kind in shapes.moves]
        self.correction = shapes.correction.name()
        self.bot_share = [0, 0, 0.4, 0.8][seed % 4]
        shared = self.random.random() < 0.3
        self.game = Tabletop(
            game_id, 0, seed=seed, shared_controls=shared, **self.kit.set_up(self.random)
        )
        for _ in range(self.random.randint(2, 5)):
            self.join()

    @property
    def viewers(self):
        return [HOST, *map(Viewer, self.game.table.ctx.present)]

    def fork(self):
        other = copy(self)
        other.random, other.game = copy(self.random), self.game.fork()
        return other

    def fields(self, viewer, kind):
        if kind in RUNNING_THE_TABLE:
            return {"seconds": 10} if kind == "extend" else {}
        return self.kit.fields(self.game, viewer.player, kind, self.random)

    def decide(self, viewer, kind):
        return self.game.decide(viewer, kind, **self.fields(viewer, kind))

    def join(self):
        if self.game.takes_bots and self.random.random() < self.bot_share:
            self.game.add_bot(self.random.choice([0, 2, 30]))
        else:
            self.game.join(self.new_name(), child=self.random.random() < 0.3)

    def new_name(self):
        return f"Guest {len(self.game.events)}"

    def step(self):
        game, random, luck = self.game, self.random, self.random.random()
        callers = [HOST, *map(Viewer, game.table.ctx.people)]
        offers = [(v, kind) for v in callers for kind in game.view(v).you.actions]
        moves = [offer for offer in offers if offer[1] in self.moves]
        going_on = [offer for offer in offers if offer[1] in ("start", "resume", "unlock")]
        controls = [offer for offer in offers if offer[1] not in (*self.moves, "end", "rematch")]
        if luck < 0.10 or (game.status != "playing" and luck < 0.4):
            with suppress(Refusal):
                self.change_seats()
        elif game.due and (
            luck < 0.18 or not moves or (game.table.session.clock.alarms and luck > 0.7)
        ):
            game.now += random.choice([0, 9000])
            game.gaps = ((game.now - 9000, game.now),) if random.random() < 0.2 else ()
            game.time_out()
        elif choices := (going_on or moves or controls) if luck > 0.26 else controls:
            game.apply(self.decide(*random.choice(choices)))

    def change_seats(self):
        game, seat = self.game, self.random.choice([*self.game.players, None])
        if seat is None or game.table.too_few or self.random.random() < 0.3:
            self.join()
        elif seat.state == "left":
            game.readmit(seat.id)
        elif self.random.random() < 0.3:
            game.update(seat.id, team_name=self.random.choice(["Owls", "Foxes", None]))
        else:
            game.leave(seat.id)
