"""The TV's countdown."""

from dash import html

from gamenight_dashboard.bridge import countdown


def clock(deadline: str | None) -> html.Div:
    """It throbs and ticks in its last seconds, and is unseen with no deadline."""
    return html.Div(countdown(deadline, "countdown ticking"), className="clock")
