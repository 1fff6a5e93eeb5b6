"""The TV's countdown."""

import math

from dash import html

from gamenight_dashboard.bridge import countdown


def clock(deadline: str | None) -> html.Div:
    """It throbs and ticks in its last seconds, and is unseen with no deadline."""
    return html.Div(countdown(deadline, "countdown ticking"), className="clock")


def stopped_at(seconds: float) -> str:
    """The time that a paused game keeps, as minutes and seconds."""
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))
