"""One session, with the tokens of its host and of the seats that joined through it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from gamenight_cli.bots.client import Client, Json

NAMES = ("Ana", "Bo", "Cléo", "Dev", "Emre", "Fay", "Gus", "Hana", "Ivo", "Jun", "Kit", "Lea")


@dataclass
class RemoteTable:
    client: Client
    id: str
    host_token: str
    # By player id, in the order of joining.
    tokens: dict[str, str] = field(default_factory=dict)

    @classmethod
    def open(
        cls, client: Client, settings: Json, names: Iterable[str] = (), key: str | None = None
    ) -> Self:
        """Create a session from `settings`, the body of `POST /sessions`, and seat `names`."""
        created = client.post("/sessions", settings, key)
        table = cls(client, created["session"]["id"], created["token"])
        for name in names:
            table.join(name)
        return table

    @property
    def path(self) -> str:
        return f"/sessions/{self.id}"

    def join(self, name: str, **fields: Any) -> str:
        """Returns the new player's id."""
        joined = self.client.post(f"{self.path}/players", {"name": name, **fields})
        player: str = joined["player"]["id"]
        self.tokens[player] = joined["token"]
        return player

    def add_bot(self, pace_seconds: float = 0) -> str:
        """Seat one of the server's bots, and return its id."""
        body = {"pace_seconds": pace_seconds}
        bot: str = self.client.post(f"{self.path}/bots", body, self.host_token)["player"]["id"]
        return bot

    def able(self, view: Json, action: str) -> list[str]:
        """Those of our seats that may send `action` now. Others may sit at the same table."""
        ours = (seat for seat in view["players"] if seat["id"] in self.tokens)
        return [seat["id"] for seat in ours if action in seat["actions"]]

    def view(self, player: str | None = None) -> Json:
        """What `player` sees, or a spectator."""
        return self.client.get(self.path, self.tokens[player] if player else None)

    def move(self, player: str, type: str, /, **fields: Any) -> Json:
        return self.client.post(f"{self.path}/moves", {"type": type, **fields}, self.tokens[player])

    def control(self, type: str, /, **fields: Any) -> Json:
        return self.client.post(f"{self.path}/controls", {"type": type, **fields}, self.host_token)
