"""A session as the TV and the console read it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from msgspec import convert

from gamenight.games.registry import DECK_FORMATS, GAMES
from gamenight.games.views import Result
from gamenight.sessions.views import CrowdTally, PlayerState, PlayerView, PublicView, Room
from gamenight_dashboard import effort
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.html import Element
from gamenight_dashboard.widgets import marks, names
from gamenight_dashboard.words import Words


class UnknownGameView(PublicView, frozen=True):
    """Games are an open set, so the API may show one whose types this release lacks."""

    options: Any
    board: Any


class ShownTable:
    """A view, with a screen's words. `board` and `options` are of its game's own types."""

    def __init__(self, view: Json, words: Words, picks: Mapping[str, str] | None = None) -> None:
        self.view = convert(view, PublicView if view["game"] in GAMES else UnknownGameView)
        self.room = convert(view["room"], Room) if view.get("room") else None
        self.id = self.view.id
        self.board: Any = self.view.board
        self.options: Any = self.view.options
        self.words = words
        self._picks = picks or {}
        self.players = {player.id: player for player in self.view.players}
        self.teams = {team.id: team for team in self.view.teams}

    @cached_property
    def present(self) -> list[PlayerView]:
        """Those who have not left, in seat order."""
        here = (player for player in self.view.players if player.state is not PlayerState.LEFT)
        return sorted(here, key=lambda player: player.seat)

    @cached_property
    def left(self) -> set[str]:
        """The ids of the players who have left, and of the teams with nobody at the table."""
        here = {side for player in self.present for side in (player.id, player.team)}
        return {*self.players, *self.teams} - here

    @cached_property
    def bots(self) -> set[str]:
        return {player.id for player in self.view.players if player.bot}

    @property
    def deals_cards(self) -> bool:
        """A printed box does not."""
        return self.view.game in DECK_FORMATS

    @cached_property
    def on_phones(self) -> set[str]:
        """The people who may need a phone now: none at a printed box, or once it is over."""
        if not self.deals_cards or self.view.result:
            return set()
        return {player.id for player in self.present} - self.bots

    @cached_property
    def away(self) -> set[str]:
        """Those of them with no stream open. A guest who never had a phone is among them."""
        return self.on_phones - set(self.room.connected) if self.room else set()

    @property
    def audience(self) -> int:
        return self.room.audience if self.room else 0

    def crowd(self, turn: int) -> CrowdTally | None:
        """How the audience answered this turn, if that is known and any of them did."""
        last = self.room.last if self.room else None
        return last if last and last.turn == turn and last.answers else None

    @property
    def game_name(self) -> str:
        return game_name(self.view.game, self.words)

    @property
    def title(self) -> str:
        return self.view.name or self.game_name

    @property
    def in_teams(self) -> bool:
        return self.view.game in GAMES and GAMES[self.view.game].in_teams(self.options)

    @property
    def is_full(self) -> bool:
        """Only a session at its limit can be neither locked nor unlocked before its end."""
        return not (self.view.result or self.allows("lock") or self.allows("unlock"))

    @property
    def pause_cause(self) -> str | None:
        """Its key under `pause`. A reason may have other words once the game can be resumed."""
        if self.view.paused_by:
            return "player"
        resumable = f"resumable.{self.view.pause_reason}"
        reworded = self.allows("resume") and f"pause.{resumable}" in self.words
        return resumable if reworded else self.view.pause_reason

    def why_paused(self, messages: str) -> str:
        """In the words of one screen's table of pause messages."""
        return self.words.get(f"{messages}.{self.pause_cause}", name=self.name(self.view.paused_by))

    def outcome(self, result: Result) -> str:
        return outcome(result, self.words)

    def allows(self, action: str) -> bool:
        """Whether the host may send this control or move now."""
        return action in self.view.controls or action in self.view.host_moves

    def able_to(self, *moves: str) -> list[str]:
        """The players who may send any of these now, in seat order."""
        return [player.id for player in self.present if {*moves} & {*player.actions}]

    def picked(self, what: str) -> str | None:
        """A choice that the organizer has half made at this table."""
        return self._picks.get(self.pick_name(what))

    def pick_name(self, what: str) -> str:
        return f"{self.id}:{what}"

    def name(self, someone: str | None) -> str:
        """Of a player, a team, or a voice with no seat such as the narrator, by id."""
        found = self.players.get(someone or "") or self.teams.get(someone or "")
        if found:
            effort.spend(len(found.name))
            return found.name
        return self.words.get(f"tv.voice.{someone}") or self.words("tv.someone")

    def label(self, someone: str | None) -> str:
        """Their name, with a word if they are a bot or have left, and a number for a namesake."""
        label = self._labels.get(someone or "") or self.name(someone)
        effort.spend(len(label))
        return label

    def roll(self, some: Iterable[str], most: int) -> Element:
        """The labels of these players or teams, as a phrase."""
        return names.roll([self.label(someone) for someone in some], most, self.words)

    @cached_property
    def _labels(self) -> dict[str, str]:
        players, teams = (
            names.labels({s: self.name(s) for s in sides}, self.left, self.words, self.bots)
            for sides in (self.players, self.teams)
        )
        return players | teams

    def seat(self, someone: str) -> int:
        """The number that gives a player or a team its colour."""
        if someone in self.players:
            return self.players[someone].seat
        return list(self.teams).index(someone) + 1 if someone in self.teams else 1

    def avatar(self, someone: str) -> Element:
        if someone in self.bots:
            return marks.robot(self.seat(someone), self.words("tv.bot"))
        return marks.avatar(self.name(someone), self.seat(someone))


def outcome(result: Result, words: Words) -> str:
    """Outcomes are an open set."""
    return words.get(f"outcome.{result.outcome}") or words("status.finished")


def game_name(game: str, words: Words) -> str:
    """A game that we have no words for goes by its id."""
    return words.get(f"game.{game}.name") or game
