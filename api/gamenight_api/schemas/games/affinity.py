"""Affinity's requests."""

from typing import Any

from marshmallow import fields, validate

from gamenight.games.affinity import moves
from gamenight.games.affinity.views import Emotion
from gamenight.sessions.controls import Skip
from gamenight_api.rehearsal import Rehearsal
from gamenight_api.schemas.actions import CorrectionSchema, MoveSchema
from gamenight_api.schemas.fields import Id, Several


def emotion(about: str) -> fields.Enum[Emotion]:
    return fields.Enum(Emotion, by_value=True, required=True, metadata={"description": about})


def _cards(about: str, **kwargs: Any) -> Several:
    card, some = Id("A card of `you.hand`."), validate.Length(1, 9)
    return Several(card, validate=some, metadata={"description": about}, **kwargs)


class ComposeSchema(MoveSchema):
    """Affinity: make a sentence that expresses `you.emotion`, once a round."""

    builds = moves.Compose
    example = {"beginning": "hxq4pn", "middle": "hmba3u", "end": "l7tkrx"}
    beginning = Id("A card of `you.hand.beginning`.", required=True)
    middle = Id("A card of `you.hand.middle`.", required=True)
    end = Id("A card of `you.hand.end`.", required=True)


class VoteSchema(MoveSchema):
    """Affinity: advise the totem holder. A vote is public, and may be changed."""

    builds = moves.Vote
    example = {"emotion": "sad"}
    emotion = emotion("One of `board.emotions`.")


class GuessSchema(MoveSchema):
    """Affinity: the totem holder's final word."""

    builds = moves.Guess
    example = {"emotion": "sad"}
    emotion = emotion("One of `board.emotions`.")


class JokerSchema(MoveSchema):
    """Affinity: spend one of the team's jokers, in any phase. It ignores `turn`."""

    builds = moves.Joker
    example = {"cards": ["mguacz", "2xrvaf"]}
    cards = _cards("The cards to replace. Required, in a game that deals cards.")


class SwapSchema(MoveSchema):
    """Affinity: a child in a family game replaces cards for free. It ignores `turn`."""

    builds = moves.Swap
    example = {"cards": ["7szlek"]}
    cards = _cards("The cards to replace.", required=True)


class OverruleGuessSchema(CorrectionSchema):
    """Affinity: correct the guess in `board.last`."""

    builds = moves.OverruleGuess
    example = {"emotion": "fun"}
    emotion = emotion("What the totem holder meant to guess.")


EXAMPLE_OPTIONS = {
    "harmony_goal": 3,
    "compose_seconds": None,
    "guess_seconds": None,
    "reveal_seconds": 0,
}


def rehearse(game: Rehearsal) -> None:
    for player in game.players:
        hand = game.you(player).hand
        cards = hand.beginning[0].id, hand.middle[0].id, hand.end[0].id
        game.send(player, moves.Compose(*cards))
    game.send("p1", moves.Guess(Emotion.CREEPY))
    game.send(None, Skip())
    game.send("p3", moves.Vote(Emotion.SAD))
