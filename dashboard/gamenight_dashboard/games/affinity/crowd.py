"""How the audience read a sentence."""

from gamenight.games.affinity.views import AffinityBoard, Emotion
from gamenight.sessions.views import CrowdTally
from gamenight_dashboard import html
from gamenight_dashboard.games.affinity import feelings
from gamenight_dashboard.html import Element
from gamenight_dashboard.tv import room
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted
from gamenight_dashboard.words import Words


def verdict(tally: CrowdTally, words: Words) -> str:
    return words("tv.affinity.crowd", count=tally.right, answers=tally.answers)


def shares(tally: CrowdTally, state: AffinityBoard, meant: Emotion, words: Words) -> Element:
    rows = [_share(tally, emotion, emotion is meant, words) for emotion in state.emotions]
    shown = [
        fitted(words("tv.crowd"), Area(9.4, 2.2, 1.7), "loud", html.H2),
        html.Ul(rows),
        fitted(verdict(tally, words), Area(9.4, 3.6, 1.35)),
    ]
    return html.Section(shown, className="crowd card stack")


def _share(tally: CrowdTally, emotion: Emotion, meant: bool, words: Words) -> Element:
    count = (tally.emotions or {}).get(emotion, 0)
    return html.Li(
        [
            feelings.face(emotion, feelings.named(emotion, words)),
            html.Span(room.percent(count, tally.answers, words)),
        ],
        className=f"row{' meant' * meant}",
        style=feelings.tint(emotion) | {"--filled": marks.share(count, tally.answers)},
    )
