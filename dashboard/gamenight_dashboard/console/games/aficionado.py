"""Aficionado on the console."""

from dash import html

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.intents import control
from gamenight_dashboard.console.framework.widgets import (
    Node,
    badge,
    chip,
    group,
    note,
    present,
    seat_colour,
)
from gamenight_dashboard.console.games.panel import Panel
from gamenight_dashboard.console.options import REVEAL, Choice, Number, Option, Timer, Toggle
from gamenight_dashboard.console.table import Table
from gamenight_dashboard.words import Words

KEY = "console.game.aficionado"
RULES: tuple[Option, ...] = (Number("target", 1, 30, optional=True), Toggle("teams"))


class Aficionado(Panel):
    speaks = "aficionado"
    options = (
        *RULES,
        Choice("answers", ("spoken", "typed")),
        Choice("side", ("random", "a", "b")),
        Timer("read_seconds"),
        Timer("buzz_seconds"),
        Timer("answer_seconds"),
        REVEAL,
    )

    def art(self) -> Node:
        return [html.Span(mark, className="riddle-card") for mark in ("1…", "2…", "3…", "?")]

    def has_teams(self, options: Json) -> bool:
        return bool(options["teams"])

    def now(self, table: Table) -> Node:
        words, board, key = table.words, table["board"], f"{KEY}.{table['phase']}"
        if key not in words:
            return super().now(table)
        names = {role: table.name(board.get(role)) for role in ("reader", "floor")}
        return words.rich(key, **names)

    def role(self, table: Table, player: Json) -> str | None:
        return table.words(f"{KEY}.reader") if player["id"] == table["board"]["reader"] else None

    def board(self, table: Table) -> Node:
        board, target = table["board"], table["options"]["target"]
        scores = [_score(table, score, target) for score in board["scores"]] if target else []
        parts = [html.Bdi(part) for part in board.get("parts", ())]
        read = html.P(parts, className="quote") if parts and not table["result"] else None
        return html.Div(present([*scores, read]), className="board")

    def last_turn(self, table: Table) -> Node:
        last = table["board"]["last"]
        if not last:
            return None
        if last["winner"]:
            return table.words.rich(f"{KEY}.found", name=table.name(last["winner"]["player"]))
        return table.words(f"{KEY}.not_found")

    def can_correct(self, table: Table) -> bool:
        return table.allows("overrule_winner")

    def correction(self, table: Table) -> Node:
        words, last = table.words, table["board"]["last"]
        winner = last["winner"] and last["winner"]["player"]
        labels: dict[str | None, Node] = {
            player["id"]: html.Bdi(player["name"])
            for player in table.present
            if player["id"] != last["reader"]
        }
        labels[None] = words(f"{KEY}.nobody")
        # With the box, the card has gone to the true finder, whichever name was tapped.
        fields = {"turn": last["turn"], "reads_next": not self.deals}
        finders = (
            chip(label, control(table, "overrule_winner", player=who, **fields), who == winner)
            for who, label in labels.items()
        )
        return group(words(f"{KEY}.real_winner"), *finders, name="real-winner")

    def card(self, card: Json, words: Words) -> Node:
        extras = [("also", text) for text in card["also_accept"]] + [("hint", card["hint"])]
        return [
            badge(words(f"console.option.side.choice.{card['side']}")),
            *(html.Bdi(part) for part in card["parts"]),
            html.B(html.Bdi(card["solution"])),
            *(note(words.rich(f"{KEY}.{kind}", text=text)) for kind, text in extras if text),
        ]


def _score(table: Table, score: Json, target: int) -> Node:
    team = next((team for team in table["teams"] if team["id"] == score["id"]), None)
    player = table.player(team["players"][0] if team and team["players"] else score["id"])
    return html.Div(
        [
            html.Bdi(score["name"]),
            html.Span(className="meter", style={"--filled": score["points"], "--goal": target}),
            html.B(f"{score['points']} / {target}"),
        ],
        className="score",
        style=seat_colour(player) if player else None,
    )
