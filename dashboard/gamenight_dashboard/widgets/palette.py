"""The colours of `static/tokens.css`, for charts, which cannot read a style sheet."""

import re

from gamenight_dashboard.static_files import FOLDER

TOKENS = (FOLDER / "tokens.css").read_text("utf-8")
COLOURS: dict[str, str] = dict(re.findall(r"--([\w-]+): (#\w+);", TOKENS))
SEATS = sum(name.startswith("seat-") for name in COLOURS)


def seat_colour(seat: int) -> str:
    return COLOURS[f"seat-{(seat - 1) % SEATS + 1}"]


def seat_style(seat: int) -> dict[str, str]:
    return {"--seat": seat_colour(seat)}
