"""What can be followed, and how each turns an announcement into a snapshot."""

import time
from collections import OrderedDict
from functools import partial
from itertools import count

from msgspec.structs import replace

from gamenight.service.live import announcements
from gamenight.service.live.feeds import Feeds, Follower, Shot, Subject
from gamenight.service.records.nights import NightRecords
from gamenight.service.records.rooms import RoomRecords
from gamenight.service.records.sessions import SessionRecords
from gamenight.service.snapshots import NightSnapshot, RoomSnapshot, Sight, Snapshot, WholeNight

MOST_EXPECTED = 64
REST_SECONDS = 0.5
# A player's presence lapses in silence.
ROOM_REREAD_SECONDS = 2
# A night is read again at each change, so those of its busy tables are gathered into one reading.
NIGHT_GATHERING_SECONDS = 0.02
NIGHT_REST_PER_TABLE = 0.002


class Subjects:
    def __init__(
        self, feeds: Feeds, sessions: SessionRecords, nights: NightRecords, rooms: RoomRecords
    ) -> None:
        self._feeds, self._sessions, self._nights, self._rooms = feeds, sessions, nights, rooms
        self._readings = count()
        self._expected: OrderedDict[str, Snapshot] = OrderedDict()

    def follow_session(self, sight: Sight) -> tuple[Follower[Snapshot], Snapshot]:
        name = sight.session_id
        subject = Subject(name, lambda: self._sessions.load(name), self._announced)
        return self._follow(subject, sight)

    def follow_room(self, sight: Sight) -> tuple[Follower[RoomSnapshot], RoomSnapshot]:
        name = sight.session_id

        def read(_: bytes = b"") -> RoomSnapshot:
            version = next(self._readings)
            return self._rooms.load(self._sessions.load(name).table, version)

        subject = Subject(
            announcements.room_of(name),
            read,
            read,
            reread_seconds=ROOM_REREAD_SECONDS,
            rest_seconds=REST_SECONDS,
            has_streams=False,
        )
        return self._follow(subject, sight)

    def follow_night(self, night_id: str) -> tuple[Follower[NightSnapshot], NightSnapshot]:
        """For its overview, and for its guests' own streams."""

        def announced(_: bytes) -> NightSnapshot:
            time.sleep(NIGHT_GATHERING_SECONDS)
            return read()

        read, ignored = partial(self._nights.load, night_id), announcements.SAME_OVERVIEW.encode()
        return self._feeds.follow(Subject(night_id, read, announced, "overview", ignored))

    def follow_whole_night(self, night_id: str) -> tuple[Follower[WholeNight], WholeNight]:
        read, size = partial(self._nights.load_whole, night_id), 0

        def announced(_: bytes) -> WholeNight:
            nonlocal size
            time.sleep(NIGHT_GATHERING_SECONDS + NIGHT_REST_PER_TABLE * size)
            size = len((whole := read()).tables)
            return whole

        return self._feeds.follow(Subject(night_id, read, announced, "whole"))

    def remembered(self, session_id: str) -> Snapshot | None:
        """What was last announced, if this process follows the session. It may be out of date."""
        latest = self._feeds.latest(session_id)
        return latest if isinstance(latest, Snapshot) else None

    def expect(self, snapshot: Snapshot) -> None:
        """Our own announcement need not be decoded and rendered again."""
        self._expected[snapshot.revision] = snapshot
        if len(self._expected) > MOST_EXPECTED:
            self._expected.popitem(last=False)

    def _follow(self, subject: Subject[Shot], sight: Sight) -> tuple[Follower[Shot], Shot]:
        """The audience and watchers have their own feeds, so no player waits behind them."""
        if sight.viewer.audience:
            subject = replace(subject, facet="audience", rest_seconds=REST_SECONDS)
        elif sight.watching and subject.has_streams:
            subject = replace(subject, facet="watchers")
        return self._feeds.follow(subject)

    def _announced(self, message: bytes) -> Snapshot:
        data, revision, now = announcements.parse(message)
        return self._expected.get(revision) or self._sessions.open(data, revision, now)
