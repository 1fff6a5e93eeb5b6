"""Affinity on the console."""

from dash import html

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.intents import control
from gamenight_dashboard.console.framework.refusals import Mistake
from gamenight_dashboard.console.framework.widgets import Node, badge, chip, group, present, row
from gamenight_dashboard.console.games.panel import Panel
from gamenight_dashboard.console.options import REVEAL, Number, Option, Ticks, Timer, Toggle
from gamenight_dashboard.console.table import Table
from gamenight_dashboard.static_files import static_url
from gamenight_dashboard.words import Words

KEY = "console.game.affinity"
EMOTIONS = ("beautiful", "fun", "creepy", "sad")
EXPERT = (
    "known_5_years",
    "pair_known_20_years",
    "couple",
    "same_family_or_generation",
    "played_together",
    "spice",
)
RULES: tuple[Option, ...] = (
    Number("harmony_goal", 1, 30),
    Number("discord_goal", 1, 30),
    Toggle("family"),
    Ticks("expert", EXPERT),
    Timer("compose_seconds"),
)


class Affinity(Panel):
    speaks = "affinity"
    options = (*RULES, Timer("guess_seconds"), REVEAL)

    def art(self) -> Node:
        return [_face(emotion) for emotion in EMOTIONS]

    def check(self, options: Json, words: Words) -> None:
        if len(options["expert"]) >= options["discord_goal"]:
            raise Mistake(words(f"{KEY}.too_expert", count=len(options["expert"])))

    def has_children(self, options: Json) -> bool:
        return bool(options["family"])

    def now(self, table: Table) -> Node:
        words, board = table.words, table["board"]
        if table["phase"] == "guessing":
            names = {"totem": table.name(board["totem"]), "author": table.name(self.author(board))}
            return words.rich(f"{KEY}.guessing", **names)
        key = f"{KEY}.{table['phase']}"
        return words(key) if key in words else super().now(table)

    def author(self, board: Json) -> str | None:
        """Whose sentence is being guessed."""
        return str(board["sentence"]["author"]) if board["sentence"] else None

    def role(self, table: Table, player: Json) -> str | None:
        if "compose" in player["actions"]:
            return table.words(f"{KEY}.still_composing")
        has_totem = table["phase"] == "guessing" and player["id"] == table["board"]["totem"]
        return table.words(f"{KEY}.totem") if has_totem else None

    def board(self, table: Table) -> Node:
        words, board = table.words, table["board"]
        sentence = board.get("sentence")
        counts = row(
            badge(words(f"{KEY}.round", count=board["round"])),
            badge(words(f"{KEY}.jokers", count=board["jokers"])),
        )
        said = html.P(html.Bdi(sentence["text"]), className="quote") if sentence else None
        tracks = [_track(table, token) for token in ("harmony", "discord")]
        return html.Div(present([*tracks, counts, said]), className="board")

    def last_turn(self, table: Table) -> Node:
        words, last = table.words, table["board"]["last"]
        if not last:
            return None
        verdict = "understood" if last["correct"] else "mistaken" if last["guess"] else "unguessed"
        return words.rich(
            f"{KEY}.{verdict}",
            author=table.name(last["author"]),
            emotion=words(f"emotion.{last['emotion']}"),
            guess=words(f"emotion.{last['guess']}") if last["guess"] else "",
        )

    def can_correct(self, table: Table) -> bool:
        return table.allows("overrule_guess")

    def correction(self, table: Table) -> Node:
        words, last = table.words, table["board"]["last"]
        guesses = (
            chip(
                emotion_label(emotion, words),
                control(table, "overrule_guess", emotion=emotion, turn=last["turn"]),
                emotion == last["guess"],
            )
            for emotion in table["board"]["emotions"]
        )
        return group(words(f"{KEY}.real_guess"), *guesses, name="real-guess", kind="emotions")

    def card(self, card: Json, words: Words) -> Node:
        return [badge(words(f"{KEY}.{card['part']}"), card["part"]), html.Bdi(card["text"])]


def emotion_label(emotion: str, words: Words) -> Node:
    return [_face(emotion), words(f"emotion.{emotion}")]


def _face(emotion: str) -> html.Img:
    return html.Img(src=static_url(f"emotions/{emotion}.svg"), alt="", className="face")


def _track(table: Table, token: str) -> Node:
    steps, goal = table["board"][token], table["options"][f"{token}_goal"]
    return html.Div(
        [
            html.Span(table.words(f"{KEY}.{token}")),
            html.Span(className="meter", style={"--filled": steps, "--goal": goal}),
            html.B(f"{steps} / {goal}"),
        ],
        className=f"score {token}",
    )
