"""Aficionado's deck files: a riddle a row."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from gamenight.games.aficionado.cards import RIDDLES_A_CARD, Riddle, Side
from gamenight.games.aficionado.deck_review import ENDINGS, PARTS, review
from gamenight.games.deck_format import (
    Columns,
    DeckFormat,
    Entry,
    Layout,
    Note,
    Row,
    excerpt,
    remark,
    split_list,
)
from gamenight.games.spelling import letters

_REQUIRED = (*PARTS, "solution")
_SIDE_NAMES = {Side.A: ("a", "1", "recto"), Side.B: ("b", "2", "verso")}
_SIDES = {
    prefix + name: side
    for side, names in _SIDE_NAMES.items()
    for name in names
    for prefix in ("", "side", "face", "cote")
}


class AficionadoFormat:
    """Reads and checks riddles."""

    card_type = Riddle
    columns = Columns(
        layouts=(Layout(_REQUIRED, ("also_accept", "hint", "side", *ENDINGS, "by_sound")),),
        spellings={
            **{name: (f"partie {n}", f"cue {n}") for n, name in enumerate(PARTS, start=1)},
            **{name: (f"fin {n}",) for n, name in enumerate(ENDINGS, start=1)},
            "solution": ("solutions", "answer", "réponse"),
            "also_accept": (
                "also accepted",
                "accepter aussi",
                "aussi accepté",
                "aussi acceptées",
                "accepté aussi",
                "autres réponses",
                "other answers",
                "variantes",
                "variants",
                "alternative answers",
            ),
            "hint": ("indice", "hints", "indices", "clue"),
            "side": ("face", "côté", "side a/b", "face a/b"),
            "by_sound": ("à l'oreille",),
        },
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
