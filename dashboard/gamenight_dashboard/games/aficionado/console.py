"""Aficionado on the console."""

from gamenight.games.aficionado.contest import top
from gamenight.games.aficionado.credit import author, typist
from gamenight.games.aficionado.views import NARRATOR, AficionadoBoard, AficionadoTurn, Score
from gamenight.games.views import Result
from gamenight.sessions.views import PlayerView
from gamenight_dashboard import html
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.forms import group
from gamenight_dashboard.console.framework.intents import control, write
from gamenight_dashboard.console.framework.widgets import Node, button, chip, note, present
from gamenight_dashboard.console.panel import ConsolePanel, honours, score_line
from gamenight_dashboard.games.aficionado import waits
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets.palette import seat_style
from gamenight_dashboard.words import Words

KEY = "console.game.aficionado"


class Panel(ConsolePanel):
    leading = ("target", "teams", "narrator", "answers")

    def advice(self, table: ShownTable, what: str) -> str:
        narrated = _is_narrated(table) and self.say(table.words, f"narrated.{what}")
        return narrated or super().advice(table, what)

    def art(self) -> Node:
        return [html.Span(mark, className="riddle-card") for mark in ("1…", "2…", "3…", "?")]

    def has_first_player(self, table: ShownTable) -> bool:
        return not _is_narrated(table)

    def fewer_players(self, table: ShownTable) -> Node:
        """Teams need four players, whoever reads."""
        if _is_narrated(table) and not table.in_teams:
            return None
        body = {"options": {"narrator": True, "teams": False}}
        tap = call(write, method="PATCH", path=f"/sessions/{table.id}", body=body)
        label = table.words(f"{KEY}.{'narrate_no_teams' if table.in_teams else 'narrate'}")
        return button(label, tap, "primary", id=f"narrate-{table.id}")

    def awaited(self, table: ShownTable) -> list[str]:
        return waits.awaited(table)

    def now(self, table: ShownTable) -> Node:
        words, board, key = table.words, table.board, f"{KEY}.{table.view.phase}"
        if _is_narrated(table) and (said := words.get(f"{KEY}.narrated.{table.view.phase}")):
            return said
        if key not in words:
            return super().now(table)
        floor = table.name(_side(table, board.floor))
        return words.rich(key, reader=table.name(board.reader), floor=floor)

    def ending(self, table: ShownTable, result: Result) -> list[Node]:
        """A stopped game has no winner, and names whoever had the top score."""
        best, leaders = top(table.board.scores)
        named = result.winners or (leaders if best else ())
        if not named or (result.winners and len(named) == 1):
            return honours(table, named)
        said = table.words(f"{KEY}.{'tied' if len(named) > 1 else 'ahead'}", count=best)
        return [" ", html.Span([said, *honours(table, named)], className="standing")]

    def role(self, table: ShownTable, player: PlayerView) -> str | None:
        board, side = table.board, _side(table, player.id)
        if player.id == board.reader:
            return table.words(f"{KEY}.reader")
        if not isinstance(board, AficionadoBoard) or side not in board.locked_out:
            return None
        has_tried = any(_side(table, tried.player) == side for tried in board.attempts)
        # With a narrator, a third near miss also puts a player out, and leaves no attempt.
        return table.words(f"{KEY}.{'out' if has_tried or _is_narrated(table) else 'passed'}")

    def board(self, table: ShownTable) -> Node:
        board, target = table.board, table.options.target
        scores = [_score(table, score, target) for score in board.scores] if target else []
        parts = list(map(html.Bdi, board.parts)) if isinstance(board, AficionadoBoard) else []
        read = html.P(parts, className="quote") if parts and not table.view.result else None
        hints = board.hints if read else ()
        hinted = (note(table.words.rich(f"{KEY}.hint", text=hint)) for hint in hints)
        return html.Div(present([*scores, read, *hinted]), className="board")

    def last_turn(self, table: ShownTable) -> Node:
        last = table.board.last
        if not last:
            return None
        if not last.winner:
            return table.words(f"{KEY}.not_found")
        if not last.winner.team:
            return table.words.rich(f"{KEY}.found", name=table.name(last.winner.player))
        team = table.name(last.winner.team)
        if typed_by := typist(last):
            return table.words.rich(f"{KEY}.team_typed", team=team, name=table.name(typed_by))
        return table.words.rich(f"{KEY}.team_found", team=team)

    def correction(self, table: ShownTable) -> Node:
        words, last = table.words, table.board.last
        winner = last.winner and last.winner.player
        others = (player for player in table.players if player != last.reader)
        labels: dict[str | None, Node] = {
            player: html.Bdi(table.label(player)) for player in others
        }
        labels[None] = words(f"{KEY}.nobody")
        # With the box, the card has gone to the true finder, whichever name was tapped.
        fields = {"turn": last.turn, "reads_next": self.host_plays}
        finders = (
            chip(label, control(table, self.overrule, player=who, **fields), who == winner)
            for who, label in labels.items()
        )
        choice = group(words(f"{KEY}.real_winner"), *finders, name="real-winner")
        if last.reader != NARRATOR:
            return choice
        return html.Div([*_answers(table, last), choice], className="form")

    def deck_choices(self, words: Words) -> dict[str, dict[str, str]]:
        return {"side": {side: side.upper() for side in ("a", "b")}}


def _is_narrated(table: ShownTable) -> bool:
    """A box has no such option."""
    return bool(getattr(table.options, "narrator", False))


def _answers(table: ShownTable, turn: AficionadoTurn) -> list[Node]:
    """With no reader, it is for the host to judge what the server judged."""
    words = table.words
    typed = (
        note(words.rich(f"{KEY}.typed", name=table.label(author(tried)), text=tried.text))
        for tried in turn.attempts
        if tried.text
    )
    return [html.P(words.rich(f"{KEY}.solution", text=turn.solution)), *typed]


def _score(table: ShownTable, score: Score, target: int) -> Node:
    team = table.teams.get(score.id)
    player = table.players.get(team.players[0] if team and team.players else score.id)
    style = seat_style(player.seat) if player else None
    kind = "score left" if score.id in table.left else "score"
    return score_line(
        html.Bdi(table.label(score.id)), score.points, target, className=kind, style=style
    )


def _side(table: ShownTable, player: str | None) -> str | None:
    """Who holds the floor and is locked out: the player's team, or else the player."""
    seat = table.players.get(player or "")
    return seat.team if seat and seat.team else player
