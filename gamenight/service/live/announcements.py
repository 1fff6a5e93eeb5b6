"""What a commit publishes, on the channel of the session or the night that it changes."""

from gamenight.service.snapshots import Snapshot
from gamenight.store.batch import Batch
from gamenight.store.keys import Keys, Kind

# On a night's channel: only a session has changed. Release 1.0 says "changed" of everything.
SAME_OVERVIEW = "moved"


class Announcer:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys

    def session(self, batch: Batch, session_id: str, after: Snapshot, data: str) -> None:
        batch.publish(self._keys(Kind.CHANGES, session_id), f"{after.revision} {after.now} {data}")

    def night(self, batch: Batch, night_id: str, new_overview: bool) -> None:
        message = "changed" if new_overview else SAME_OVERVIEW
        batch.publish(self._keys(Kind.CHANGES, night_id), message)

    def room(self, batch: Batch, session_id: str) -> None:
        batch.publish(self._keys(Kind.CHANGES, room_of(session_id)), "changed")

    def gone(self, batch: Batch, subject: str) -> None:
        batch.publish(self._keys(Kind.CHANGES, subject), "")


def room_of(session_id: str) -> str:
    """The subject that stands for a session's room."""
    return f"{session_id}:room"


def parse(message: bytes) -> tuple[bytes | None, str, int]:
    """A session's data, revision and time. It has no data once it is gone."""
    if not message:
        return None, "", 0
    revision, now, data = message.split(b" ", 2)
    return data, revision.decode(), int(now)
