"""The board: Harmony and Discord travel square by square, each toward the other's zone."""

import math
from functools import lru_cache
from typing import NamedTuple

from gamenight.games.affinity.views import TrackOptions, Tracks
from gamenight_dashboard import html
from gamenight_dashboard.fingerprints import Kept
from gamenight_dashboard.html import Element
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.words import Words

# In rem, as tv.css draws the board.
WIDTH, HEIGHT, ZONE = 92, 12.4, 11
LANE_OFFSET = 3.4
JOKERS = 3


class Track(NamedTuple):
    side: str
    steps: int
    goal: int

    @property
    def pitch(self) -> float:
        return (WIDTH - 2 * ZONE - 1) / max(self.goal - 1, 1)

    @property
    def arrived(self) -> bool:
        """The round is played out, so a token may take more steps than its goal."""
        return self.steps >= self.goal

    def place(self, step: int) -> dict[str, str]:
        """Step 0 is in the token's own zone, and its goal in the opposite one."""
        if step <= 0:
            x = ZONE / 2
        elif step >= self.goal:
            x = WIDTH - ZONE / 2
        else:
            x = ZONE + 0.5 + (step - 0.5) * self.pitch
        x, lane = (x, -LANE_OFFSET) if self.side == "harmony" else (WIDTH - x, LANE_OFFSET)
        wave = 0.7 * math.sin((x - ZONE / 2) / (WIDTH - ZONE) * 4 * math.pi)
        return {"left": f"{x:.2f}rem", "top": f"{HEIGHT / 2 + lane + wave:.2f}rem"}


def tracks(state: Tracks, options: TrackOptions) -> tuple[Track, Track]:
    return (
        Track("harmony", state.harmony, options.harmony_goal),
        Track("discord", state.discord, options.discord_goal),
    )


def board(state: Tracks, options: TrackOptions, words: Words) -> Element:
    return _board(tracks(state, options), words)


@lru_cache(maxsize=256)
def _board(both: tuple[Track, Track], words: Words) -> Element:
    label = " ".join(_progress(track, words) for track in both)
    zones = [html.Div(words(f"tv.track.{t.side}"), className=f"zone {t.side}") for t in both]
    squares = [square for track in both for square in _squares(track)]
    goals = [html.Span(className="goal icon icon-flag", style=t.place(t.goal)) for t in both]
    tokens = [_token(track) for track in both]
    pieces = [*zones, *goals, *tokens, *squares]
    return Kept.of(html.Div(pieces, className="board card", **marks.labelled(label)))


def tally(state: Tracks, words: Words) -> Element:
    """The round, and the jokers left."""
    spent = ["" if number < state.jokers else " spent" for number in range(JOKERS)]
    return html.Div(
        [
            html.P(words("tv.affinity.round", round=state.round), className="loud"),
            html.Div(
                [html.Span(className=f"icon icon-joker{gone}") for gone in spent],
                className="jokers row",
            ),
            html.P(words("tv.affinity.jokers", count=state.jokers)),
        ],
        className="tally stack",
    )


def _progress(track: Track, words: Words) -> str:
    told = "tv.affinity.arrived" if track.arrived else "tv.affinity.on_its_way"
    return words(told, side=words(f"tv.track.{track.side}"), steps=track.steps, goal=track.goal)


@lru_cache(maxsize=256)
def _squares(track: Track) -> list[Element]:
    return [_square(track, step) for step in range(1, track.goal)]


def _square(track: Track, step: int) -> Element:
    width = track.pitch - 0.4
    size = {"width": f"{width:.2f}rem", "fontSize": f"{min(width * 0.55, 1.7):.2f}rem"}
    passed = " passed" if step < track.steps else ""
    return html.Span(step, className=f"square {track.side}{passed}", style=track.place(step) | size)


def _token(track: Track) -> Element:
    # Two names for one animation: changing the name plays it again, at each step.
    hop = "odd" if track.steps % 2 else "even"
    steps = [marks.icon("done") if track.arrived else None, track.steps]
    return html.Div(
        [marks.icon(track.side), html.Span(steps, className="steps row")],
        className=f"token {track.side} {hop}",
        style=track.place(track.steps),
    )
