"""The ways in which a request is refused. A refusal changes nothing."""

from collections.abc import Mapping
from typing import ClassVar

_known: dict[str, type["Refusal"]] = {}


class Refusal(Exception):
    """`code` is for programs, and the message tells a person what to do about it."""

    code: ClassVar[str]

    def __init_subclass__(cls, code: str) -> None:
        if code in _known:
            owner = _known[code].__module__
            raise TypeError(f"A code means one thing: import {code} from {owner}, or pick another.")
        cls.code = code
        _known[code] = cls


def known_refusals() -> Mapping[str, type[Refusal]]:
    """Every refusal by its code, each game's own included."""
    return _known


class Invalid(Refusal, code="invalid"):
    """A field of the request has a value that cannot be used."""

    def __init__(self, errors: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{field}: {message}" for field, message in errors.items()))
        self.errors = errors


class WrongPhase(Refusal, code="wrong_phase"):
    """The game is not at a point where this can be done."""


class NotYourTurn(Refusal, code="not_your_turn"):
    """Someone else has to do this."""


class DeckTooSmall(Refusal, code="deck_too_small"):
    """The deck cannot serve this table."""


class NoBots(Refusal, code="no_bots"):
    """The game has no bots, or too few of the deck's cards have the feelings that they go by."""


def require_phase(phase: str, *allowed: str) -> None:
    if phase not in allowed:
        raise WrongPhase(f"The phase is {phase}; wait for {' or '.join(allowed)}.")
