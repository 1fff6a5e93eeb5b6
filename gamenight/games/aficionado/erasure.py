"""Blanking a player's hints and typed answers. The log alone always says who typed each."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from gamenight.games.aficionado.state import State
from gamenight.games.aficionado.views import AficionadoTurn, Attempt
from gamenight.games.game import Transcript
from gamenight.games.views import PlayerId

Event = Mapping[str, Any]


def erase(kept: Transcript[State], player: PlayerId, blank: str) -> Transcript[State]:
    theirs = {event["seq"]: event for event in _typed_by(player, kept.events)}
    answers = {(e["turn"], e["answerer"]) for e in theirs.values() if "answerer" in e}

    def tries(turn: int, attempts: Iterable[Attempt]) -> tuple[Attempt, ...]:
        return tuple(
            replace(tried, text=blank) if tried.text and (turn, tried.player) in answers else tried
            for tried in attempts
        )

    def record(turn: AficionadoTurn) -> AficionadoTurn:
        return replace(turn, attempts=tries(turn.turn, turn.attempts))

    def logged(event: Event) -> Event:
        if event.get("record"):
            turn = record(msgspec.convert(event["record"], AficionadoTurn))
            event = {**event, "record": msgspec.json.decode(msgspec.json.encode(turn))}
        return {**event, "text": blank} if event["seq"] in theirs else event

    state, reading = kept.state, kept.state.reading
    if reading:
        misses = (replace(m, text=blank) if m.player == player else m for m in reading.near_misses)
        reading = replace(
            reading, attempts=tries(state.turn, reading.attempts), near_misses=(*misses,)
        )
        if any((e["type"], e["turn"]) == ("hint", state.turn) for e in theirs.values()):
            reading = replace(reading, hints=(blank,) * len(reading.hints))
        if reading.near_miss and _last_to_answer(kept.events) == player:
            reading = replace(reading, near_miss=blank)
    return Transcript(
        replace(state, reading=reading, last=record(state.last) if state.last else None),
        [*map(record, kept.turns)],
        [*map(logged, kept.events)],
    )


def _typed_by(player: PlayerId, events: Iterable[Event]) -> Iterator[Event]:
    """A near miss shows in whichever event rules on it, not in its `answer`."""
    typist = None
    for event in events:
        typist = event["player"] if event["type"] == "answer" else typist
        author = event["player"] if event["type"] == "hint" else "answerer" in event and typist
        if "text" in event and author == player:
            yield event


def _last_to_answer(events: Iterable[Event]) -> PlayerId:
    return [str(event["player"]) for event in events if event["type"] == "answer"][-1]
