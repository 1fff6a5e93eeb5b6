"""Whose an answer is. In a team, one player may buzz and another type."""

from gamenight.games.aficionado.views import AficionadoTurn, Attempt, Settled


def author(tried: Attempt) -> str:
    return tried.typed_by or tried.player


def typist(turn: Settled) -> str | None:
    """Who typed the answer that won the riddle, if it was typed."""
    attempts = turn.attempts if isinstance(turn, AficionadoTurn) else ()
    return next((author(tried) for tried in attempts if tried.correct and tried.text), None)


def finder(turn: Settled) -> str | None:
    return (typist(turn) or turn.winner.player) if turn.winner else None
