"""How much of something a process holds for each address, and for all of them."""

from gamenight.service.errors import Overloaded, RateLimited

MB = 1024 * 1024
RETRY_SECONDS = 10


class Quota:
    """The last to fit may go past a limit, so nothing is too large to be held at all."""

    def __init__(self, what: str, in_all: int, each: int | None, unit: int = 1) -> None:
        """`what` follows a figure in a refusal. With no `each`, one address may take it all."""
        self._what, self._in_all, self._each, self._unit = what, in_all, each, unit
        self._held: dict[str, int] = {}
        self.total = 0

    def require_share(self, address: str) -> None:
        if self._each and self._held.get(address, 0) >= self._each * self._unit:
            limit = f"The limit is {self._each:,} {self._what} for one address; wait."
            raise RateLimited(limit, RETRY_SECONDS)

    def require_room(self, address: str) -> None:
        self.require_share(address)
        if self.total >= self._in_all * self._unit:
            raise Overloaded(f"This server holds {self._in_all:,} {self._what} at most; retry.")

    def take(self, address: str, amount: int = 1) -> None:
        self.require_room(address)
        self._held[address] = self._held.get(address, 0) + amount
        self.total += amount

    def give_back(self, address: str, amount: int = 1) -> None:
        self.total -= amount
        if left := self._held.pop(address, 0) - amount:
            self._held[address] = left
