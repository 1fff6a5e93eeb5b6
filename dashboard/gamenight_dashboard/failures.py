"""The log's line for a callback that could not be drawn.

The browser sends all that is drawn, so a bug of ours and a forged view fail alike. Each place is
logged once a minute at most, without the error's own text, which may quote a name or a token.
"""

import logging
from pathlib import Path
from time import monotonic
from traceback import walk_tb

PACKAGE = Path(__file__).parent
QUIET_SECONDS = 60
MOST_PLACES = 8

log = logging.getLogger(__name__)

_quiet_until: dict[tuple[str, str], float] = {}


def report(error: Exception) -> None:
    steps = ((Path(frame.f_code.co_filename), line) for frame, line in walk_tb(error.__traceback__))
    places = [f"{f.relative_to(PACKAGE)}:{line}" for f, line in steps if PACKAGE in f.parents]
    kind = type(error).__name__
    if monotonic() >= _quiet_until.get((kind, places[-1]), 0):
        _quiet_until[kind, places[-1]] = monotonic() + QUIET_SECONDS
        log.error("A callback failed: %s at %s", kind, ", from ".join(places[::-1][:MOST_PLACES]))
