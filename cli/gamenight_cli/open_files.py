"""Raising this process's limit on open files, which sockets count against."""

import logging
import resource
from contextlib import suppress

# Redis's connections, pipes and templates, beside the sockets that are asked for.
OTHER_FILES = 256

log = logging.getLogger(__name__)


def allow_open_files(sockets: int, purpose: str) -> int:
    """Returns how many of those sockets may be open."""
    wanted = sockets + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return sockets
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    if (allowed := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) < wanted:
        log.info("Only %d files may be open; raise that to %d for %s.", allowed, wanted, purpose)
    return max(allowed - OTHER_FILES, allowed // 2)
