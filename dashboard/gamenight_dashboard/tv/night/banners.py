"""What lies across the top of a night's TV: its name, the round, the clock, an announcement."""

from gamenight.nights.views import Overview, RoundView
from gamenight_dashboard import html
from gamenight_dashboard.bridge import countdown
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import game_name
from gamenight_dashboard.tv.night.extent import Extent
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.clock import stopped_at
from gamenight_dashboard.widgets.typography import Area, fitted
from gamenight_dashboard.words import Words


def top(night: Overview, words: Words, aside: Element | None) -> Element:
    now = None if night.finished else night.round
    aside = aside or (_clock(now, words) if now else None)
    width = 44 if aside else 78
    if not now:
        return html.Div(
            [fitted(night.name, Area(width, 6, 4.2), "", html.H1), aside], className="top"
        )
    titles = [
        fitted(night.name, Area(width, 2.4, 1.9), "", html.H1),
        fitted(round_title(night, words), Area(width, 3.6, 2.8), "round-title"),
    ]
    return html.Div([html.Div(titles), aside], className="top")


def round_title(night: Overview, words: Words) -> str | None:
    if not (now := night.round):
        return None
    values = {"number": now.number, "game": game_name(now.game, words)}
    return words.get(f"tv.night.round.{now.status}", **values) or words(
        "tv.night.round.playing", **values
    )


def announcement(text: str | None, room: Extent) -> Element:
    """It is there even when empty, since a screen reader hears only of a change to an alert."""
    if not text:
        return html.Div(role="alert", className="crier")
    said = fitted(text, Area(room.width - 4, room.height - 0.6, 4.6))
    return html.Div(
        html.Div(said, className="announcement", key=text), role="alert", className="crier"
    )


def _clock(now: RoundView, words: Words) -> Element | None:
    if now.status == "over" or (not now.deadline and now.remaining_seconds is None):
        return None
    time_up = html.Span(words("tv.night.time_up"), className="time-up", role="alert")
    shown: list[Element | None]
    if now.deadline:
        state, shown = "running", [countdown(now.deadline, "countdown ticking"), time_up]
    elif not now.remaining_seconds:
        state, shown = "run-out", [time_up]
    else:
        state = "unstarted" if now.status == "seated" else "paused"
        shown = [
            marks.icon("pause") if state == "paused" else None,
            html.Span(stopped_at(now.remaining_seconds), className="kept"),
            html.Span(words(f"tv.night.clock.{state}"), className="why"),
        ]
    return html.Div(shown, className=f"round-clock row {state}", key=state)
