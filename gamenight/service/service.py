"""The service as an API process holds it."""

import threading
import time
from contextlib import suppress

from gamenight.service.backend import Backend
from gamenight.service.boxes import builtin
from gamenight.service.decks import Decks
from gamenight.service.errors import Unavailable
from gamenight.service.feeds import Follower
from gamenight.service.limits import Limits
from gamenight.service.lobbies import Lobbies
from gamenight.service.nights import Nights
from gamenight.service.playing import Playing
from gamenight.service.reading import Reader, Sight
from gamenight.service.snapshots import NightSnapshot, Snapshot
from gamenight.sessions.clock import OUTAGE_MS
from gamenight.settings import Settings

BEAT_SECONDS = 1.0
# A night is read whole, so the changes of its busy tables are gathered into one reading.
NIGHT_GATHERING_SECONDS = 0.02
NIGHT_REST_PER_TABLE = 0.002


class Service:
    def __init__(self, settings: Settings) -> None:
        self.backend = backend = Backend(settings)
        self.settings = settings
        self.nights = Nights(backend)
        self.lobbies = Lobbies(backend, self.nights)
        self.playing = Playing(backend, self.lobbies, self.nights)
        self.reader = Reader(backend)
        self.decks = Decks(backend)
        self.limits = Limits(backend)
        self.feeds = backend.feeds
        self._stopping = threading.Event()

    def start(self) -> None:
        """Write a heartbeat before serving, and each second after: the clock counts the gaps."""
        builtin()
        self._beat()
        for task in (self._keep_beating, self.feeds.subscription.run):
            threading.Thread(target=task, args=(self._stopping,), daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self.feeds.close_all()

    @property
    def stopping(self) -> bool:
        return self._stopping.is_set()

    def follow_session(self, sight: Sight) -> tuple[Follower[Snapshot], Snapshot]:
        tables, name, member = self.backend.tables, sight.session_id, not sight.viewer.spectator
        return self.feeds.follow(name, lambda: tables.load(name), tables.announced, member)

    def follow_night(self, night_id: str) -> tuple[Follower[NightSnapshot], NightSnapshot]:
        size = 0

        def announced(_: bytes) -> NightSnapshot:
            nonlocal size
            time.sleep(NIGHT_GATHERING_SECONDS + NIGHT_REST_PER_TABLE * size)
            snapshot = self.nights.load(night_id)
            size = len(snapshot.tables)
            return snapshot

        return self.feeds.follow(night_id, lambda: self.nights.load(night_id), announced)

    def _keep_beating(self, stopping: threading.Event) -> None:
        while not stopping.wait(BEAT_SECONDS):
            self._beat()

    def _beat(self) -> None:
        with suppress(Unavailable):
            self.backend.store.beat(OUTAGE_MS)
