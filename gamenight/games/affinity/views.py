"""Affinity's options, and what it shows."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from gamenight.games.views import (
    OVERRULING,
    Board,
    Details,
    Options,
    PlayerId,
    Recap,
    RevealSeconds,
    Seconds,
    Turn,
    You,
    about,
    told,
)

Goal = Annotated[int, Meta(ge=1, le=30, description="The length of that side's track.")]
_GUESSES = f"guess record {OVERRULING}"


class Emotion(StrEnum):
    """What a sentence is meant to express."""

    BEAUTIFUL = "beautiful"
    FUN = "fun"
    CREEPY = "creepy"
    SAD = "sad"


Votes = Annotated[dict[PlayerId, Emotion], about("Each voter's advice, by player id.")]


class Handicap(StrEnum):
    """A condition of the Expert variant."""

    KNOWN_5_YEARS = "known_5_years"
    PAIR_KNOWN_20_YEARS = "pair_known_20_years"
    COUPLE = "couple"
    SAME_FAMILY_OR_GENERATION = "same_family_or_generation"
    PLAYED_TOGETHER = "played_together"
    SPICE = "spice"


_FAMILY = "No creepy emotion, no card that the deck marks as unfit, and children may `swap`."


class TrackOptions(Options, frozen=True):
    """The options that do not depend on who deals the cards."""

    harmony_goal: Goal = 10
    discord_goal: Goal = 10
    family: Annotated[bool, about(_FAMILY)] = False
    expert: Annotated[
        tuple[Handicap, ...],
        about("Each starts Discord one step ahead. There must be fewer than `discord_goal`."),
    ] = ()
    compose_seconds: Annotated[Seconds | None, about("Null for no timer.")] = 120

    @property
    def emotions(self) -> tuple[Emotion, ...]:
        return _FAMILY_EMOTIONS if self.family else _EMOTIONS


class AffinityOptions(TrackOptions, frozen=True, tag="affinity"):
    """How a table plays Affinity."""

    guess_seconds: Annotated[Seconds | None, about("Null for no timer.")] = 180
    reveal_seconds: Annotated[RevealSeconds | None, about("Null waits for `skip`.")] = 6


class Card(Struct, frozen=True):
    """One third of a sentence."""

    id: str
    text: str


class Hand(Struct, frozen=True):
    """A player's cards, by their place in a sentence."""

    beginning: tuple[Card, ...]
    middle: tuple[Card, ...]
    end: tuple[Card, ...]


class Sentence(Struct, frozen=True):
    """The sentence under discussion."""

    author: PlayerId
    text: str
    cards: tuple[Card, ...]
    votes: Votes


class Guessed(Turn, frozen=True):
    """A sentence whose emotion has been shown."""

    author: PlayerId
    reader: PlayerId
    emotion: Emotion
    guess: Annotated[Emotion | None, about("Null if time ran out with no leading vote.")]
    correct: bool


class AffinityTurn(Guessed, frozen=True, tag="affinity"):
    """A sentence whose emotion has been shown."""

    text: str
    votes: Votes
    by_vote: Annotated[
        bool, about("The reader never guessed, so the table's leading vote was the guess.")
    ] = False


class Tracks(Board, frozen=True):
    """The board, without the cards."""

    round: int
    harmony: Annotated[int, about("Steps taken. It may pass its goal within a round.")]
    discord: int
    jokers: Annotated[int, about("How many the team has left.")]
    emotions: Annotated[tuple[Emotion, ...], about("Those in play.")]
    totem: Annotated[PlayerId | None, about("Who guesses; in `composing`, who will guess first.")]


class AffinityBoard(Tracks, frozen=True, tag="affinity"):
    """What everyone sees of Affinity."""

    composed: Annotated[tuple[PlayerId, ...], about("Who has composed in this round.")]
    sentence: Annotated[Sentence | None, about("Set in `guessing` and `revealing`.")]
    last: AffinityTurn | None


class AffinityYou(You, frozen=True, tag="affinity"):
    """An Affinity player's secrets. They are null for a caller who has not been dealt in."""

    emotion: Emotion | None = None
    hand: Hand | None = None
    sentence: Annotated[tuple[Card, ...] | None, about("What you composed in this round.")] = None


class AffinityDetails(Details, frozen=True):
    emotion: Annotated[
        Emotion | None, told("The one voted for or guessed.", f"vote {_GUESSES}", "timeout skip")
    ] = None
    count: Annotated[int | None, told("How many cards were replaced.", "swap", "joker")] = None
    correct: Annotated[
        bool | None, told("Whether the guess was right.", _GUESSES, "timeout skip")
    ] = None
    author: Annotated[PlayerId | None, told("Whose sentence is read.", sometimes="turn_opened")] = (
        None
    )
    text: Annotated[str | None, told("The sentence that is read.", sometimes="turn_opened")] = None


class AffinityPlayerRecap(Struct, frozen=True):
    """One player's counts. `guesses` are their own, with the totem: a guess, or else a vote."""

    id: PlayerId
    name: str
    sentences: int
    understood: int
    guesses: int
    right_guesses: int


class TracksAtTurn(Struct, frozen=True):
    """Both tokens after a turn."""

    turn: int
    harmony: int
    discord: int


class Understanding(Struct, frozen=True):
    """How often a player's guess, or else their vote, matched an author's emotion."""

    author: PlayerId
    guesser: PlayerId
    right: int
    total: int


class Confusion(Struct, frozen=True):
    """How often an emotion was guessed as another, or as itself."""

    emotion: Emotion
    guess: Emotion | None
    count: int


class TracksRecap(Recap, frozen=True):
    """The part of a recap that needs no cards."""

    players: tuple[AffinityPlayerRecap, ...]
    timeline: tuple[TracksAtTurn, ...]
    understanding: tuple[Understanding, ...]
    confusions: tuple[Confusion, ...]


class AffinityRecap(TracksRecap, frozen=True, tag="affinity"):
    """The story of an Affinity game so far."""

    turns: tuple[AffinityTurn, ...]


_EMOTIONS = tuple(Emotion)
_FAMILY_EMOTIONS = tuple(emotion for emotion in Emotion if emotion is not Emotion.CREEPY)
