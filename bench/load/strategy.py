"""What six players do next in Affinity: everyone composes, four vote, and one guesses."""

from collections.abc import Callable
from typing import Any, NamedTuple

Json = dict[str, Any]

SEATS = 6
MOVES_A_ROUND = SEATS + SEATS * (SEATS - 1)


class Move(NamedTuple):
    seat: int
    type: str
    fields: Json


def choose(view: Callable[[int], Json]) -> list[Move]:
    """Moves that are legal together, in any order."""
    shared = view(0)
    seats, board = shared["players"], shared["board"]

    def able(action: str) -> list[int]:
        return [seat for seat, player in enumerate(seats) if action in player["actions"]]

    if composers := able("compose"):
        return [compose(seat, view(seat)) for seat in composers]
    if not (holders := able("guess")):
        return []
    ids, sentence = [player["id"] for player in seats], board["sentence"]
    meant = view(ids.index(sentence["author"]))["you"]["emotion"]
    voters = [s for s in able("vote") if s not in holders and ids[s] not in sentence["votes"]]
    if voters:
        return [Move(seat, "vote", {"emotion": meant}) for seat in voters]
    # The race is kept level, so that each game is as long as its goals allow.
    wrong = next(emotion for emotion in board["emotions"] if emotion != meant)
    guess = meant if board["harmony"] <= board["discord"] else wrong
    return [Move(holders[0], "guess", {"emotion": guess})]


def compose(seat: int, view: Json) -> Move:
    hand = view["you"]["hand"]
    return Move(seat, "compose", {part: cards[0]["id"] for part, cards in hand.items()})
