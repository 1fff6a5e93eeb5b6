"""Which logs a webhook is sent next. Each is sent in its own order, and several go side by side."""

from collections.abc import Mapping

from msgspec import Struct

# A hall's tables outrun a receiver that is sent one event at a time.
TABLES_AT_ONCE = 8


class LogEntry(Struct, frozen=True):
    """What an event and a night's notice have in common."""

    type: str
    at: str


def next_logs(
    first: Mapping[str, LogEntry], night: str | None, failing: bool
) -> tuple[list[str], str | None]:
    """From each log's first unsent entry: those to send, and a time at which to stop.

    The oldest go first, so a rematch follows its game. A `night`'s own log goes alone, after all
    that came before it. A round and its first events have the same time, and the round leads.
    """
    logs = sorted(first, key=lambda log: (first[log].at, log != night))
    width = TABLES_AT_ONCE if night and not failing else 1
    if not night or night not in first:
        return logs[:width], None
    if logs[0] == night:
        return [night], None
    return logs[: min(width, logs.index(night))], first[night].at
