"""What a table of bots does next in Aficionado, for which the server has none.

Bots cannot solve a riddle. To be right as often as people are, they ask the bot that knows.
"""

from random import Random

from gamenight_cli.bots.client import Json
from gamenight_cli.bots.players import Move
from gamenight_cli.bots.table import RemoteTable

SKILL = 0.75


def next_move(table: RemoteTable, view: Json, random: Random) -> Move | None:
    board = view["board"]
    reader, floor = board["reader"], board["floor"]
    right = random.random() < SKILL
    if table.able(view, "choose") and (riddles := table.view(reader)["you"]["riddles"]):
        return Move(reader, "choose", {"riddle": random.choice(riddles)["id"]})
    if table.able(view, "read"):
        return Move(reader, "read", {"part": len(board["parts"]) + 1})
    if buzzers := table.able(view, "buzz"):
        return Move(random.choice(buzzers), "buzz", {})
    if table.able(view, "judge"):
        return Move(reader, "judge", {"player": floor, "correct": right})
    if table.able(view, "answer"):
        riddle = table.view(reader)["you"]["riddle"] if reader in table.tokens else None
        return Move(floor, "answer", {"text": riddle["solution"] if riddle and right else "Hmm"})
    return None
