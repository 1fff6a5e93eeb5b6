"""How a worker's threads and processor time are shared among those who have added webhooks."""

import math

from msgspec import Struct

# A third of a core, after a burst of two seconds.
REST_PER_SECOND_USED = 3
BURST_SECONDS = 2
# Those that are put off come up again 25 at a time, so a long line costs no more than a short one.
TURN_SECONDS = 0.25
A_TURN = 25


class _Account(Struct):
    threads: int = 0
    rested: float = 0
    end_of_line: float = 0


class Shares:
    """Times are in seconds, on a clock that never steps. Nothing limits the party ""."""

    def __init__(self, threads: int) -> None:
        self._free = threads
        self._accounts: dict[str, _Account] = {}

    def take(self, party: str, now: float) -> bool:
        """A party holds no more threads than it leaves free: half, a third if there are two..."""
        account = self._accounts.setdefault(party, _Account())
        if party and (account.threads >= max(self._free, 1) or account.rested > now):
            return False
        account.threads += 1
        self._free -= 1
        return True

    def give_back(self, party: str, now: float, seconds_used: float = 0) -> None:
        account = self._accounts[party]
        account.threads -= 1
        self._free += 1
        if party:
            earliest = now - BURST_SECONDS * REST_PER_SECOND_USED
            account.rested = max(account.rested, earliest) + seconds_used * REST_PER_SECOND_USED

    def join_line(self, party: str, now: float) -> float:
        """How long one more of its webhooks is to wait."""
        account = self._accounts.setdefault(party, _Account())
        place = max(account.end_of_line, account.rested, now)
        account.end_of_line = place + TURN_SECONDS / A_TURN
        return math.ceil(account.end_of_line / TURN_SECONDS) * TURN_SECONDS - now

    def forget_the_idle(self, now: float) -> None:
        long_ago = now - BURST_SECONDS * REST_PER_SECOND_USED
        self._accounts = {
            party: account
            for party, account in self._accounts.items()
            if account.threads or max(account.rested, account.end_of_line) > long_ago
        }
