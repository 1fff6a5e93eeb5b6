"""Every process's log: JSON lines for a collector, or text for a terminal."""

import json
import logging
import re
import sys

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from gamenight.settings import Settings

# Enough of an id to find a game's lines, and far too little to reach the game.
SHOWN_CHARACTERS = 8
# They report each request or job that went well.
CHATTY_LIBRARIES = ("httpx", "httpcore", "rq", "werkzeug")

_LONG_RUN = re.compile(r"[A-Za-z0-9_-]{20,}")
_WORDS = re.compile(r"[a-z]*([_-]+[a-z]+)+_*|[A-Z]+(_[A-Z]+)+|_?([A-Z][a-z]{2,})+")
_URL_PASSWORD = re.compile(r"(?<=://)[^/@\s]*:[^/@\s]*@")
_OUR_OWN_FIELDS = frozenset({"request_id", "method", "route", "level", "logger", "time"})


def configure_logging(settings: Settings, *, quiet: bool = False) -> None:
    """`quiet` is for a terminal that an organizer watches: it shows only what went wrong."""
    level = (settings.log_level or ("warning" if quiet else "info")).upper()
    form = settings.log_format or ("text" if quiet or sys.stderr.isatty() else "json")
    steps: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso", key="time"),
        structlog.processors.format_exc_info,
        _hide_secrets,
        _as_json if form == "json" else _as_text,
    ]
    # Our own lines skip the standard library's records, since every request writes one.
    structlog.configure(
        processors=steps,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    formatter = structlog.stdlib.ProcessorFormatter
    handler = logging.StreamHandler()
    handler.setFormatter(
        formatter(
            processors=[structlog.stdlib.add_logger_name, formatter.remove_processors_meta, *steps]
        )
    )
    # Libraries get no debug level: gunicorn's prints each path, and a path may hold a join code.
    logging.basicConfig(level="INFO" if level == "DEBUG" else level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in CHATTY_LIBRARIES:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))


def shortened(secret: str) -> str:
    return f"{secret[:SHOWN_CHARACTERS]}…"


def _hide_secrets(_: WrappedLogger, __: str, line: EventDict) -> EventDict:
    """An id is the right to watch, and any library's error may quote a path or a Redis key."""
    for name, value in line.items():
        if name not in _OUR_OWN_FIELDS and not isinstance(value, int | float | None):
            line[name] = _LONG_RUN.sub(_shorten, _URL_PASSWORD.sub("…@", str(value)))
    return line


def _shorten(run: re.Match[str]) -> str:
    return run[0] if _WORDS.fullmatch(run[0]) else shortened(run[0])


def _as_json(_: WrappedLogger, __: str, line: EventDict) -> str:
    return json.dumps(line)


def _as_text(_: WrappedLogger, __: str, line: EventDict) -> str:
    start = f"{line.pop('time')[:19]}Z {line.pop('level').upper()} {line.pop('event', '')}"
    trace = line.pop("exception", None)
    line.pop("logger", None)
    first = " ".join([start, *(f"{name}={value!r}" for name, value in line.items())])
    return "\n    ".join(map(_printable, [first, *(trace.split("\n") if trace else [])]))


def _printable(text: str) -> str:
    """A name can neither start a line of its own nor send the terminal a command."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
