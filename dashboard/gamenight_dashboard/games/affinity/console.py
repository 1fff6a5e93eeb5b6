"""Affinity on the console."""

from gamenight.games.affinity.cards import Part
from gamenight.games.affinity.views import AffinityBoard, Emotion
from gamenight.sessions.views import PlayerView
from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.forms import group
from gamenight_dashboard.console.framework.intents import control
from gamenight_dashboard.console.framework.state import Mistake
from gamenight_dashboard.console.framework.widgets import Node, badge, chip, note, present, row
from gamenight_dashboard.console.panel import ConsolePanel, score_line
from gamenight_dashboard.games.affinity import waits
from gamenight_dashboard.games.affinity.board import Track, tracks
from gamenight_dashboard.games.affinity.feelings import face, is_by_vote, named
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.words import Words

KEY = "console.game.affinity"


class Panel(ConsolePanel):
    def art(self) -> Node:
        return [face(emotion) for emotion in Emotion]

    def check(self, options: Json, words: Words) -> None:
        if len(options["expert"]) >= options["discord_goal"]:
            raise Mistake(words(f"{KEY}.too_expert", count=len(options["expert"])))

    def has_children(self, table: ShownTable) -> bool:
        return bool(table.options.family)

    def fewer_players(self, table: ShownTable) -> Node:
        return None if table.view.takes_bots else note(table.words(f"{KEY}.no_bots"))

    def awaited(self, table: ShownTable) -> list[str]:
        return waits.awaited(table)

    def unshown(self, table: ShownTable) -> list[str]:
        """Votes matter only while a bot waits for them."""
        bot_has_totem = table.board and table.board.totem in table.bots
        return [] if bot_has_totem else ["board.sentence.votes"]

    def now(self, table: ShownTable) -> Node:
        words, board = table.words, table.board
        if table.view.phase == "guessing":
            names = {"totem": table.name(board.totem), "author": table.name(self.author(table))}
            return words.rich(f"{KEY}.guessing", **names)
        return words.get(f"{KEY}.{table.view.phase}") or super().now(table)

    def author(self, table: ShownTable) -> str | None:
        """Whose sentence is being guessed."""
        board: AffinityBoard = table.board
        return board.sentence.author if board.sentence else None

    def role(self, table: ShownTable, player: PlayerView) -> str | None:
        if "compose" in player.actions:
            return table.words(f"{KEY}.still_composing")
        has_totem = table.view.phase == "guessing" and player.id == table.board.totem
        return table.words(f"{KEY}.totem") if has_totem else None

    def board(self, table: ShownTable) -> Node:
        words, board = table.words, table.board
        sentence = board.sentence if isinstance(board, AffinityBoard) else None
        counts = row(
            badge(words(f"{KEY}.round", count=board.round)),
            badge(words(f"{KEY}.jokers", count=board.jokers)),
        )
        said = html.P(html.Bdi(sentence.text), className="quote") if sentence else None
        scores = [_score(track, words) for track in tracks(board, table.options)]
        return html.Div(present([*scores, counts, said]), className="board")

    def last_turn(self, table: ShownTable) -> Node:
        words, last = table.words, table.board.last
        if not last:
            return None
        verdict = "understood" if last.correct else "mistaken" if last.guess else "unguessed"
        by_vote = is_by_vote(last) and last.guess
        return words.rich(
            f"{KEY}.by_vote.{verdict}" if by_vote else f"{KEY}.{verdict}",
            author=table.name(last.author),
            emotion=named(last.emotion, words),
            guess=named(last.guess, words),
        )

    def correction(self, table: ShownTable) -> Node:
        words, last = table.words, table.board.last
        guesses = (
            chip(
                emotion_label(emotion, words),
                control(table, self.overrule, emotion=emotion, turn=last.turn),
                emotion == last.guess,
            )
            for emotion in table.board.emotions
        )
        return group(words(f"{KEY}.real_guess"), *guesses, name="real-guess", kind="emotions")

    def deck_choices(self, words: Words) -> dict[str, dict[str, str]]:
        strengths = {"": "", "0": "0", "1": "1", "2": "2", "3": "3"}
        return {
            "part": {part.value: words(f"{KEY}.{part}") for part in Part},
            **dict.fromkeys(Emotion, strengths),
            "family": {"": words("console.editor.yes"), "no": words("console.editor.no")},
        }


def emotion_label(emotion: Emotion, words: Words) -> Node:
    return [face(emotion), named(emotion, words)]


def _score(track: Track, words: Words) -> Node:
    name = html.Span(words(f"{KEY}.{track.side}"))
    arrived = words(f"{KEY}.arrived") if track.arrived else ""
    return score_line(name, track.steps, track.goal, arrived, className=f"score {track.side}")
