"""Telling Redis, again and again, which players have a stream open on this process.

Nothing says that one has closed: it lapses, as all of them do when the process dies.
"""

import threading
from collections import defaultdict
from contextlib import suppress
from typing import Any

from gamenight.games.views import PlayerId
from gamenight.service.live.announcements import Announcer
from gamenight.service.live.feeds import Follower
from gamenight.service.records.rooms import PRESENCE_MS, RoomRecords
from gamenight.store.batch import Batch
from gamenight.store.errors import StoreFailure
from gamenight.store.store import Store

RENEW_SECONDS = PRESENCE_MS / 1000 / 3
SESSIONS_A_COMMIT = 200


class Presence:
    def __init__(self, store: Store, rooms: RoomRecords, announcer: Announcer) -> None:
        self._store, self._rooms, self._announcer = store, rooms, announcer
        self._seats: dict[Follower[Any], tuple[str, PlayerId]] = {}

    def arrive(self, stream: Follower[Any], session_id: str, player: PlayerId) -> None:
        self._seats[stream] = session_id, player
        self._rooms.mark_present(batch := Batch(), session_id, [player])
        self._announcer.room(batch, session_id)
        self._commit(batch)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(RENEW_SECONDS):
            sessions = [*self._still_here().items()]
            for first in range(0, len(sessions), SESSIONS_A_COMMIT):
                batch = Batch()
                for session_id, players in sessions[first : first + SESSIONS_A_COMMIT]:
                    self._rooms.mark_present(batch, session_id, players)
                self._commit(batch)

    def _still_here(self) -> dict[str, set[PlayerId]]:
        here = defaultdict(set)
        for stream, (session_id, player) in tuple(self._seats.items()):
            if stream in stream.feed.followers:
                here[session_id].add(player)
            else:
                del self._seats[stream]
        return here

    def _commit(self, batch: Batch) -> None:
        """The next renewal makes up for one that is lost."""
        with suppress(StoreFailure):
            self._store.commit(batch)
