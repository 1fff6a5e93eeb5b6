"""What can be followed, and how each turns an announcement into a snapshot."""

import time
from collections import OrderedDict

from gamenight.service.live import announcements
from gamenight.service.live.feeds import Feeds, Follower
from gamenight.service.records.nights import NightRecords
from gamenight.service.records.sessions import SessionRecords
from gamenight.service.snapshots import NightSnapshot, Sight, Snapshot

MOST_EXPECTED = 64
# A night is read whole, so the changes of its busy tables are gathered into one reading.
NIGHT_GATHERING_SECONDS = 0.02
NIGHT_REST_PER_TABLE = 0.002


class Subjects:
    def __init__(self, feeds: Feeds, sessions: SessionRecords, nights: NightRecords) -> None:
        self._feeds, self._sessions, self._nights = feeds, sessions, nights
        self._expected: OrderedDict[str, Snapshot] = OrderedDict()

    def follow_session(self, sight: Sight) -> tuple[Follower[Snapshot], Snapshot]:
        name, member = sight.session_id, not sight.viewer.spectator
        return self._feeds.follow(name, lambda: self._sessions.load(name), self._announced, member)

    def follow_night(self, night_id: str) -> tuple[Follower[NightSnapshot], NightSnapshot]:
        size = 0

        def announced(_: bytes) -> NightSnapshot:
            nonlocal size
            time.sleep(NIGHT_GATHERING_SECONDS + NIGHT_REST_PER_TABLE * size)
            snapshot = self._nights.load(night_id)
            size = len(snapshot.tables)
            return snapshot

        return self._feeds.follow(night_id, lambda: self._nights.load(night_id), announced)

    def remembered(self, session_id: str) -> Snapshot | None:
        """What was last announced, if this process follows the session. It may be out of date."""
        latest = self._feeds.latest(session_id)
        return latest if isinstance(latest, Snapshot) else None

    def expect(self, snapshot: Snapshot) -> None:
        """Our own announcement need not be decoded and rendered again."""
        self._expected[snapshot.revision] = snapshot
        if len(self._expected) > MOST_EXPECTED:
            self._expected.popitem(last=False)

    def _announced(self, message: bytes) -> Snapshot:
        data, revision, now = announcements.parse(message)
        return self._expected.pop(revision, None) or self._sessions.open(data, revision, now)
