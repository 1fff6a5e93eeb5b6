"""What a table of bots does next, in each game.

Bots cannot read a sentence or solve a riddle. To be right as often as people are, they ask the
bot that knows.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from gamenight_cli.bots.client import Json
from gamenight_cli.bots.table import RemoteTable

SKILL = 0.75


@dataclass(frozen=True)
class Move:
    player: str
    type: str
    fields: Json


def affinity(table: RemoteTable, view: Json, random: Random) -> Move | None:
    if composers := _able(table, view, "compose"):
        player = random.choice(composers)
        hand = table.view(player)["you"]["hand"]
        if hand and all(hand.values()):
            cards = {part: random.choice(cards)["id"] for part, cards in hand.items()}
            return Move(player, "compose", cards)
    elif sentence := view["board"]["sentence"]:
        holders = _able(table, view, "guess")
        voters = set(_able(table, view, "vote")) - {*holders, *sentence["votes"]}
        author = sentence["author"]
        meant = table.view(author)["you"]["emotion"] if author in table.tokens else None
        understood = meant and random.random() < SKILL
        emotion = {"emotion": meant if understood else random.choice(view["board"]["emotions"])}
        if voters:
            return Move(random.choice(sorted(voters)), "vote", emotion)
        if holders:
            return Move(holders[0], "guess", emotion)
    return None


def aficionado(table: RemoteTable, view: Json, random: Random) -> Move | None:
    board = view["board"]
    reader, floor = board["reader"], board["floor"]
    right = random.random() < SKILL
    if _able(table, view, "choose") and (riddles := table.view(reader)["you"]["riddles"]):
        return Move(reader, "choose", {"riddle": random.choice(riddles)["id"]})
    if _able(table, view, "read"):
        return Move(reader, "read", {"part": len(board["parts"]) + 1})
    if buzzers := _able(table, view, "buzz"):
        return Move(random.choice(buzzers), "buzz", {})
    if _able(table, view, "judge"):
        return Move(reader, "judge", {"player": floor, "correct": right})
    if _able(table, view, "answer"):
        riddle = table.view(reader)["you"]["riddle"] if reader in table.tokens else None
        return Move(floor, "answer", {"text": riddle["solution"] if riddle and right else "Hmm"})
    return None


def _able(table: RemoteTable, view: Json, action: str) -> list[str]:
    """The bots that may send `action` now. People may sit at the same table."""
    seats = view["players"]
    return [
        seat["id"] for seat in seats if action in seat["actions"] and seat["id"] in table.tokens
    ]


STRATEGIES: dict[str, Callable[[RemoteTable, Json, Random], Move | None]] = {
    "affinity": affinity,
    "aficionado": aficionado,
}
