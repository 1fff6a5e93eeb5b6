"""A session as the panels read it."""

from typing import Any

from dash import html
from msgspec import convert

from gamenight.sessions.views import PlayerState, PlayerView, PublicView
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.words import Words


class AnyGameView(PublicView, frozen=True):
    """Games are an open set, so only a game's own panels read its options and its board."""

    options: Any
    board: Any


class Table:
    def __init__(self, view: Json, words: Words) -> None:
        self.view = convert(view, AnyGameView)
        self.words = words
        self.players = {player.id: player for player in self.view.players}
        self.teams = {team.id: team for team in self.view.teams}

    @property
    def present(self) -> list[PlayerView]:
        """Those who have not left, in seat order."""
        here = (player for player in self.view.players if player.state is not PlayerState.LEFT)
        return sorted(here, key=lambda player: player.seat)

    @property
    def game_name(self) -> str:
        key = f"game.{self.view.game}.name"
        return self.words(key) if key in self.words else self.view.game

    def name(self, someone: str | None) -> str:
        """Of a player or a team, by id."""
        found = self.players.get(someone or "") or self.teams.get(someone or "")
        return found.name if found else self.words("tv.someone")

    def seat(self, someone: str) -> int:
        """The number that gives a player or a team its colour."""
        if someone in self.players:
            return self.players[someone].seat
        return list(self.teams).index(someone) + 1 if someone in self.teams else 1

    def avatar(self, someone: str) -> html.Span:
        return marks.avatar(self.name(someone), self.seat(someone))

    def faces(self) -> html.Div:
        """Everyone present, as a row of avatars."""
        names = marks.labelled(", ".join(player.name for player in self.present))
        avatars = [self.avatar(player.id) for player in self.present]
        return html.Div(avatars, className="faces row", **(names if avatars else {}))
