"""One session's view, as the console reads it."""

from dataclasses import dataclass
from typing import Any

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.words import Words


@dataclass(frozen=True)
class Table:
    """A view, with what is needed to draw it."""

    view: Json
    words: Words
    picks: dict[str, str]

    def __getitem__(self, field: str) -> Any:
        return self.view[field]

    @property
    def id(self) -> str:
        return str(self.view["id"])

    @property
    def title(self) -> str:
        return self.view["name"] or game_name(self.view["game"], self.words)

    @property
    def has_code(self) -> bool:
        """The code passes to a rematch, and ends with it."""
        return not self.view["rematch"]

    @property
    def present(self) -> list[Json]:
        """The players who have not left, in seat order."""
        seated = sorted(self.view["players"], key=lambda player: player["seat"])
        return [player for player in seated if player["state"] != "left"]

    def allows(self, action: str) -> bool:
        """Whether the host may send this control or move now."""
        return action in self.view["controls"] or action in self.view["host_moves"]

    def player(self, wanted: str | None) -> Json | None:
        return next((player for player in self.view["players"] if player["id"] == wanted), None)

    def name(self, wanted: str | None) -> str:
        """A player's or a team's name."""
        named = (*self.view["players"], *self.view["teams"])
        return next((str(each["name"]) for each in named if each["id"] == wanted), "")

    def picked(self, what: str) -> str | None:
        return self.picks.get(self.pick_name(what))

    def pick_name(self, what: str) -> str:
        return f"{self.id}:{what}"


def game_name(game: str, words: Words) -> str:
    """Games are an open set: one that we have no words for goes by its id."""
    key = f"game.{game}.name"
    return words(key) if key in words else game
