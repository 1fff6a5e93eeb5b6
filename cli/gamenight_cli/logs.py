"""Where every process's log goes."""

import logging


def configure_logging(*, quiet: bool = False) -> None:
    """`quiet` is for a terminal that an organizer watches: it shows only what went wrong."""
    logging.basicConfig(
        level=logging.WARNING if quiet else logging.INFO,
        format="%(asctime)s %(levelname)s %(name)s: %(message)s",
    )
    logging.getLogger("httpx").setLevel(logging.WARNING)
