"""Matters of taste in a deck of riddles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from gamenight.games.aficionado.cards import RIDDLES_A_CARD, Riddle, Side
from gamenight.games.deck_format import YES_OR_NO, Entry, Note, Row, excerpt, remark
from gamenight.games.spelling import letters

PARTS = ("part1", "part2", "part3")
ENDINGS = ("ending1", "ending2", "ending3")
MAX_USES_A_SIDE = 2

_ELLIPSES = ("…", "...")


class _Cue(Struct, frozen=True):
    """One part of a riddle, folded for comparing."""

    row: Row
    column: str
    opening: str
    ending: str

    @property
    def text(self) -> str:
        return excerpt(self.row[self.column])


def review(entries: Sequence[Entry[Riddle]]) -> Iterator[Note]:
    """Warnings on riddles that give each other away, or that their endings do not spell."""
    riddles = [(entry.card.side, _cues(entry.row)) for entry in entries]
    yield from _twins([cues for _, cues in riddles])
    for side in Side:
        on_side = [cues for its_side, cues in riddles if its_side is side]
        yield from _overused([cue for cues in on_side for cue in cues])
        for first in range(0, len(on_side), RIDDLES_A_CARD):
            card = on_side[first : first + RIDDLES_A_CARD]
            yield from _twice_on_a_card([cue for cues in card for cue in cues])
    for _, cues in riddles:
        yield from _misjoined(cues)
    yield from _sideless(entries)
    for entry in entries:
        yield from _cue_for_a_solution(entry)
        yield from _answers_run_together(entry)


def _cues(row: Row) -> list[_Cue]:
    return [
        _Cue(row, part, letters(row[part]) or row[part], letters(row[ending]))
        for part, ending in zip(PARTS, ENDINGS, strict=True)
    ]


def _sideless(entries: Sequence[Entry[Riddle]]) -> Iterator[Note]:
    """A merged `b`, saved as CSV, is left in its first row alone."""
    for above, entry in pairwise(entries):
        if above.card.side is Side.B and not above.row.origin and not entry.row["side"]:
            said = "With no side, this riddle is on side a. Write b in every row of side b."
            yield entry.row.note("side", remark("no_side", said))


def _cue_for_a_solution(entry: Entry[Riddle]) -> Iterator[Note]:
    riddle = entry.card
    trailing_off = sum(part.endswith(_ELLIPSES) for part in riddle.parts)
    if riddle.solution.endswith(_ELLIPSES) and 0 < trailing_off < len(riddle.parts):
        said = "“{text}” looks like a cue. Check that this row's cells are under their headings."
        yield entry.row.note(
            "solution", remark("cue_for_a_solution", said, text=excerpt(riddle.solution))
        )


def _answers_run_together(entry: Entry[Riddle]) -> Iterator[Note]:
    solution = entry.card.solution
    for answer in entry.card.also_accept:
        has_divider = any(mark in answer and mark not in solution for mark in ";/")
        is_double = len(answer) > 1.7 * len(solution) and any(m in answer for m in (",", ". "))
        if has_divider or is_double:
            said = "“{text}” was read as one answer. Put | between answers, or a line break."
            yield entry.row.note("also_accept", remark("one_answer", said, text=excerpt(answer)))


def _twins(riddles: list[list[_Cue]]) -> Iterator[Note]:
    first_with: dict[tuple[str, ...], Row] = {}
    for cues in riddles:
        row = cues[0].row
        first = first_with.setdefault(tuple(cue.opening for cue in cues), row)
        if first is not row:
            said = "This riddle has the same three cues as row {row}."
            yield row.note(None, remark("same_cues", said, row=first.name))


def _overused(side: list[_Cue]) -> Iterator[Note]:
    uses: dict[str, list[_Cue]] = defaultdict(list)
    for cue in side:
        uses[cue.opening].append(cue)
    for same in uses.values():
        if len(same) > MAX_USES_A_SIDE:
            cue = same[MAX_USES_A_SIDE]
            overused = remark(
                "overused_cue",
                "“{text}” is used {times} times on this side, first in row {row}. "
                "More than twice gets easy.",
                text=cue.text,
                times=len(same),
                row=same[0].row.name,
            )
            yield cue.row.note(cue.column, overused)


def _twice_on_a_card(card: list[_Cue]) -> Iterator[Note]:
    first_with: dict[str, _Cue] = {}
    for cue in card:
        # One saying can be cut in two places, which gives two cues.
        forms = (cue.opening, cue.opening + cue.ending)
        if earlier := next((first_with[form] for form in forms if form in first_with), None):
            said = "“{text}” is a saying that this card already has, in row {row}."
            twice = remark("twice_on_a_card", said, text=cue.text, row=earlier.row.name)
            yield cue.row.note(cue.column, twice)
        else:
            first_with.update(dict.fromkeys(forms, cue))


def _misjoined(cues: list[_Cue]) -> Iterator[Note]:
    row = cues[0].row
    if not any(cue.ending for cue in cues):
        return
    if gaps := row.gaps(ENDINGS):
        yield from gaps
    elif YES_OR_NO.get(letters(row["by_sound"]) or "no") == "no" and (
        "".join(cue.ending for cue in cues) != letters(row["solution"])
    ):
        said = (
            "The solution is not the three endings joined. "
            "If it works by sound alone, write yes under by_sound."
        )
        yield row.note("solution", remark("not_joined", said))
