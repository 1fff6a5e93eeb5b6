"""Seating a round: its tables, their seats and the end of the last one's lobbies, in one commit."""

import time
from functools import partial
from itertools import chain

from gamenight.nights import rounds
from gamenight.nights.rounds import RoundSetup
from gamenight.nights.seating import Plan
from gamenight.service.callers import Visitor
from gamenight.service.commands import material, usher
from gamenight.service.commands.sessions import new_link
from gamenight.service.commit import effects
from gamenight.service.commit.night_loop import NightCommand, NightDraft
from gamenight.service.records import codes
from gamenight.service.tokens import new_code, new_secret
from gamenight.sessions import lobby

# The search for a good seating lets this process's other requests through.
_breathe = partial(time.sleep, 0.001)


class SeatRound(NightCommand):
    setup: RoundSetup
    # Kept for a later try, unless guests have come or gone.
    plan: Plan = []

    def carry_out(self, draft: NightDraft, visitor: Visitor) -> None:
        service, batch, night = draft.service, draft.batch, draft.night
        rounds.begin(night.ledger, self.setup)
        usher.delete_lobbies(draft, rounds.lobbies(night.ledger))
        setup = material.in_language(self.setup.for_table(), night.ledger.language)
        chosen = material.choose(service, batch, setup, None, draft.now)
        model = lobby.create(setup, chosen, night.register.link, "", new_secret())
        if not self.plan or {*chain(*self.plan)} != {*rounds.free_guests(night.ledger)}:
            self.plan = rounds.plan(night, self.setup, model, _breathe)
        draft.give_notice("round")
        for number, guests in enumerate(self.plan, 1):
            link = new_link(night.register.link.token)
            code = codes.claim(service.store, batch, new_code())
            empty = model.having(link=link, code=code, seed=new_secret())
            change = rounds.seated(night, empty, number, guests, draft.now)
            effects.save(service, batch, None, change, draft.now)
