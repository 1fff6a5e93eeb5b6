"""The TV's countdown."""

import math

from gamenight_dashboard import html
from gamenight_dashboard.bridge import countdown
from gamenight_dashboard.html import Element


def clock(deadline: str | None) -> Element:
    """It throbs and ticks in its last seconds, and is unseen with no deadline."""
    return html.Div(countdown(deadline, "countdown ticking"), className="clock")


def stopped_at(seconds: float) -> str:
    """The time that a paused game keeps, as minutes and seconds."""
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))
