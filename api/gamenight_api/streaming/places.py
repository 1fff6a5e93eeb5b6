"""Who may have one more stream or long poll on this process."""

from collections import Counter
from collections.abc import Hashable

from gamenight.service.errors import RateLimited
from gamenight.service.live.quotas import MB, RETRY_SECONDS, Quota

MAX_STREAMS = 10_000
# A hall of 400 guests, 80 TVs and an audience of 1,000 has about 2,000.
STREAMS_AN_ADDRESS = 4_000
STREAMS_A_HOLDER = 200
MOST_UNSENT_MB = 128
UNSENT_MB_AN_ADDRESS = 32
# The rest of an ordinary view is not counted, so no table loses a stream to others' backlogs.
SMALL_BYTES = 16 * 1024


class Places:
    def __init__(self, most: int, by_address: bool) -> None:
        each = min(STREAMS_AN_ADDRESS, most * 3 // 5) if by_address else None
        self.streams = Quota("streams and long polls", most, each)
        each = UNSENT_MB_AN_ADDRESS if by_address else None
        self.unsent = Quota("MB that streams have not read", MOST_UNSENT_MB, each, MB)
        self.holders: Counter[Hashable] = Counter()


class Place:
    """One stream's or long poll's. No holder's streams count against another's."""

    __slots__ = ("_address", "_closed", "_holder", "_places", "_unsent")

    def __init__(self, places: Places, address: str, holder: Hashable) -> None:
        if places.holders[holder] >= STREAMS_A_HOLDER:
            raise RateLimited(
                f"The limit is {STREAMS_A_HOLDER} streams and long polls here for one token, "
                "or for one address with none; close one.",
                RETRY_SECONDS,
            )
        places.streams.take(address)
        places.holders[holder] += 1
        self._places, self._address, self._holder = places, address, holder
        self._unsent, self._closed = 0, False

    def hold(self, size: int) -> None:
        """Keep a message of this size, instead of the last. Refuses if there is no room for it."""
        if self._unsent:
            self._places.unsent.give_back(self._address, self._unsent)
            self._unsent = 0
        if size > SMALL_BYTES:
            self._places.unsent.take(self._address, size)
            self._unsent = size

    def close(self) -> None:
        if self._closed:
            return
        self._closed, holders = True, self._places.holders
        self.hold(0)
        self._places.streams.give_back(self._address)
        holders[self._holder] -= 1
        if not holders[self._holder]:
            del holders[self._holder]
