"""Keeping score for a printed Affinity: two taps a sentence."""

from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.forms import group
from gamenight_dashboard.console.framework.intents import move
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, chip, row
from gamenight_dashboard.games.affinity.console import KEY, emotion_label
from gamenight_dashboard.games.affinity.console import Panel as Namesake
from gamenight_dashboard.shown_table import ShownTable


class Panel(Namesake):
    beside = "affinity"

    def has_children(self, table: ShownTable) -> bool:
        return False

    def author(self, table: ShownTable) -> str | None:
        author: str | None = table.board.author
        return author

    def score_pad(self, table: ShownTable) -> Node:
        if not (table.allows("ready") or table.allows("record")):
            return None
        words, emotions = table.words, table.board.emotions
        ready = move(table, "ready") if table.allows("ready") else None
        # Composing is a turn of its own, and the round's first sentence is the next.
        slot = table.pick_name("guess")
        turn = table.view.turn + bool(ready)
        guess = None if ready else _guess(table, turn)
        guesses = (
            chip(
                emotion_label(emotion, words),
                call(pick_guess, name=slot, value=f"{turn} {emotion}", ready=ready and ready.args),
                emotion == guess,
            )
            for emotion in emotions
        )
        truths = (
            button(
                emotion_label(emotion, words),
                call(record, session=table.id, turn=turn, emotion=emotion),
                "primary",
                disabled=not guess,
            )
            for emotion in emotions
        )
        extras = (
            button(words(f"{KEY}.box.{kind}"), move(table, kind), "quiet", id=f"box-{kind}")
            for kind in ("joker", "ready")
            if table.allows(kind)
        )
        steps = [
            group(words(f"{KEY}.box.guess"), *guesses, name="box-guess", kind="emotions"),
            group(words(f"{KEY}.box.emotion"), *truths, name="box-emotion", kind="emotions"),
            row(*extras),
        ]
        return html.Div(steps, className="pad")


@handler
def pick_guess(console: Console, name: str, value: str, ready: Json | None) -> None:
    """The first guess of a round also says that everyone has composed."""
    intents.pick(console, name, value)
    if ready:
        intents.write(console, **ready)


@handler
def record(console: Console, session: str, turn: int, emotion: str) -> None:
    """The guess is read now: it may have been changed just before this tap."""
    table = console.table(session)
    if guess := _guess(table, turn):
        move(table, "record", turn=turn, emotion=emotion, guess=guess).run(console)
        # After an undo, from any device, this turn starts again with no guess.
        console.memory.drop_picks(table.pick_name("guess"))


def _guess(table: ShownTable, turn: int) -> str | None:
    picked_turn, _, guess = (table.picked("guess") or "").partition(" ")
    return guess if picked_turn == str(turn) else None
