"""Emotions on the TV: their faces, the votes for them, and the reveal."""

from collections.abc import Mapping, Sequence

from gamenight.games.affinity.views import AffinityTurn, Emotion, Guessed
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.static_files import static_url
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted
from gamenight_dashboard.words import Words

SIDE_BY_SIDE = 4  # More voters than this overlap.


def named(emotion: Emotion | None, words: Words) -> str:
    return words(f"emotion.{emotion}" if emotion else "tv.affinity.no_guess")


def face(emotion: Emotion, alt: str = "") -> Element:
    return html.Img(src=static_url(f"emotions/{emotion}.svg"), alt=alt, className="face")


def choices(
    table: ShownTable, emotions: Sequence[Emotion], votes: Mapping[str, Emotion]
) -> Element:
    """Each emotion in play, with those who vote for it."""
    items = []
    for emotion in emotions:
        voters = [voter for voter, vote in votes.items() if vote is emotion]
        label = table.words("tv.affinity.votes", names=", ".join(map(table.label, voters)))
        told: list[Element] = [html.Span(named(emotion, table.words))]
        if voters:
            faces = [table.avatar(voter) for voter in voters]
            crowded = " crowded" if len(faces) > SIDE_BY_SIDE else ""
            told.append(html.Div(faces, className=f"voters row{crowded}", **marks.labelled(label)))
        items.append(
            html.Li([face(emotion), html.Div(told)], className="card row", style=tint(emotion))
        )
    return html.Ul(items, className="votes")


def verdict(last: Guessed, words: Words) -> str:
    return words("tv.affinity.right" if last.correct else "tv.affinity.wrong")


def tune(last: Guessed) -> str:
    return "right" if last.correct else "wrong"


def outcome(author: str, last: Guessed, words: Words) -> list[object]:
    """What the author meant and what was guessed, in one line."""
    emotion, guess = named(last.emotion, words), named(last.guess, words)
    told = "tv.affinity.last_by_vote" if is_by_vote(last) else "tv.affinity.last"
    return words.rich(told, author=author, emotion=emotion, guess=guess)


def reveal(table: ShownTable, last: Guessed, under: Element) -> Element:
    words = table.words
    meant = words.rich("tv.affinity.meant", name=table.label(last.author))
    pair = [
        _shown(meant, last.emotion, words),
        marks.icon("done" if last.correct else "out"),
        _shown(_guesser(table, last), last.guess, words),
    ]
    return html.Div(
        [
            fitted(verdict(last, words), Area(68, 5, 4), "verdict", html.H2),
            html.Div(pair, className="pair row"),
            under,
        ],
        # A new id is a new element, whose animations play from their start.
        id=f"reveal-{last.turn}-{last.guess}",
        className=f"stage stack reveal {'harmony confetti' if last.correct else 'discord'}",
    )


def is_by_vote(last: Guessed) -> bool:
    return isinstance(last, AffinityTurn) and last.by_vote


def _guesser(table: ShownTable, last: Guessed) -> list[object]:
    if not last.guess:
        tied = isinstance(last, AffinityTurn) and last.votes
        return [table.words("tv.affinity.tied" if tied else "tv.affinity.unguessed")]
    if is_by_vote(last):
        return [table.words("tv.affinity.by_vote")]
    return table.words.rich("tv.affinity.guessed", name=table.label(last.reader))


def _shown(who: Sequence[object], emotion: Emotion | None, words: Words) -> Element:
    told = [fitted(who, Area(18, 3.2, 1.9)), html.Strong(named(emotion, words))]
    return html.Div(
        [face(emotion) if emotion else marks.icon("unknown"), html.Div(told)],
        className="card row",
        style=tint(emotion) if emotion else {},
    )


def tint(emotion: Emotion) -> dict[str, str]:
    return {"--feeling": f"var(--{emotion})"}
