"""The story of an Affinity game, from its turns."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from gamenight.games.affinity.race import RaceContext
from gamenight.games.affinity.views import (
    AffinityPlayerRecap,
    AffinityTurn,
    Confusion,
    Emotion,
    Guessed,
    TracksAtTurn,
    Understanding,
)
from gamenight.games.views import PlayerId, Recap

COLUMNS = ("turn", "author", "reader", "emotion", "guess", "correct")


def story(kind: Callable[..., Recap], turns: Sequence[Guessed], ctx: RaceContext) -> Recap:
    """`kind` is a game's own `TracksRecap`."""
    confusions = Counter((turn.emotion, turn.guess) for turn in turns)
    return kind(
        tuple(_players(turns, ctx)),
        tuple(_timeline(turns, discord=len(ctx.options.expert))),
        _understanding(turns),
        tuple(Confusion(*pair, count) for pair, count in confusions.most_common()),
        tuple(turns),
    )


def row(turn: Guessed, names: Mapping[str, str]) -> dict[str, str | int]:
    said = {
        "emotion": turn.emotion,
        "guess": turn.guess or "",
        "correct": "yes" if turn.correct else "no",
    }
    return {
        "turn": turn.turn,
        "author": names[turn.author],
        "reader": names[turn.reader],
        **{column: names.get(word, word) for column, word in said.items()},
    }


def _players(turns: Sequence[Guessed], ctx: RaceContext) -> Iterator[AffinityPlayerRecap]:
    written: defaultdict[PlayerId, list[bool]] = defaultdict(list)
    read: defaultdict[PlayerId, list[bool]] = defaultdict(list)
    for turn in turns:
        written[turn.author].append(turn.correct)
        if own := _opinions(turn).get(turn.reader):
            read[turn.reader].append(own == turn.emotion)
    for seat in ctx.seats:
        wrote, held = written[seat.id], read[seat.id]
        yield AffinityPlayerRecap(seat.id, seat.name, len(wrote), sum(wrote), len(held), sum(held))


def _timeline(turns: Sequence[Guessed], discord: int) -> Iterator[TracksAtTurn]:
    harmony = 0
    for turn in turns:
        harmony += turn.correct
        discord += not turn.correct
        yield TracksAtTurn(turn.turn, harmony, discord)


def _understanding(turns: Sequence[Guessed]) -> tuple[Understanding, ...]:
    right: Counter[tuple[PlayerId, PlayerId]] = Counter()
    total: Counter[tuple[PlayerId, PlayerId]] = Counter()
    for turn in turns:
        for guesser, emotion in _opinions(turn).items():
            total[turn.author, guesser] += 1
            right[turn.author, guesser] += emotion == turn.emotion
    return tuple(Understanding(*pair, right[pair], count) for pair, count in total.items())


def _opinions(turn: Guessed) -> dict[PlayerId, Emotion]:
    votes, by_vote = (turn.votes, turn.by_vote) if isinstance(turn, AffinityTurn) else ({}, False)
    return votes | {turn.reader: turn.guess} if turn.guess and not by_vote else votes
