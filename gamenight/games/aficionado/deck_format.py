"""Aficionado's deck files: a riddle a row."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from gamenight.games.aficionado.cards import RIDDLES_A_CARD, Riddle, Side
from gamenight.games.aficionado.deck_review import ENDINGS, PARTS, review
from gamenight.games.deck_format import (
    LIST_SEPARATOR,
    Columns,
    DeckFormat,
    Entry,
    Layout,
    Note,
    Row,
    excerpt,
    meanings,
    remark,
    split_list,
)
from gamenight.games.spelling import letters
from gamenight.languages import spellings

_REQUIRED = (*PARTS, "solution")
_OPTIONAL = ("also_accept", "hint", "side", *ENDINGS, "by_sound")
_SIDES = {
    prefix + name: Side(side)
    for name, side in (meanings(Side) | {"1": "a", "2": "b"}).items()
    for prefix in ("", *meanings(["side"]))
}


class AficionadoFormat:
    """Reads and checks riddles."""

    card_type = Riddle
    columns = Columns(
        layouts=(Layout(_REQUIRED, _OPTIONAL),),
        spellings=spellings((*_REQUIRED, *_OPTIONAL)),
        lists=frozenset({"also_accept"}),
        groups={"parts": PARTS},
    )

    def read_row(self, row: Row) -> Iterator[Entry[Riddle] | Note]:
        gaps = row.gaps(_REQUIRED)
        yield from gaps
        side = _SIDES.get(letters(row["side"])) if row["side"] else Side.A
        if side is None:
            said = "“{text}” is not a side. Write a or b."
            yield row.note("side", remark("not_a_side", said, text=excerpt(row["side"])))
        elif not gaps:
            riddle = Riddle(
                id="",
                side=side,
                parts=tuple(row[part] for part in PARTS),
                solution=row["solution"],
                also_accept=split_list(row["also_accept"]),
                hint=row["hint"] or None,
            )
            yield Entry(riddle, row)

    def cells(self, card: Riddle) -> dict[str, str]:
        return {
            "side": card.side.value,
            **dict(zip(PARTS, card.parts, strict=True)),
            "solution": card.solution,
            "also_accept": LIST_SEPARATOR.join(card.also_accept),
            "hint": card.hint or "",
        }

    def identity(self, card: Riddle) -> Hashable:
        return card.side, *map(str.casefold, (*card.parts, card.solution))

    def shortages(self, entries: Sequence[Entry[Riddle]]) -> Iterator[Note]:
        if len(entries) < RIDDLES_A_CARD:
            said = "A deck needs at least {least} different riddles, and this one has {found}."
            yield remark("too_few_riddles", said, least=RIDDLES_A_CARD, found=len(entries)).at()

    def review(self, entries: Sequence[Entry[Riddle]]) -> Iterator[Note]:
        return review(entries)

    def counts(self, cards: Sequence[Riddle]) -> dict[str, int]:
        found = Counter(riddle.side for riddle in cards)
        return {side.value: found[side] for side in Side}


FORMAT: DeckFormat[Riddle] = AficionadoFormat()
