"""Affinity's deck files: a card a row, or a column a part."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from gamenight.games.affinity import deck_marks
from gamenight.games.affinity.cards import Part, SentenceCard
from gamenight.games.affinity.deck_review import blanks, review
from gamenight.games.deck_format import (
    Columns,
    DeckFormat,
    Entry,
    Layout,
    Note,
    Row,
    excerpt,
    meanings,
    remark,
)
from gamenight.games.spelling import letters
from gamenight.languages import spellings

MIN_CARDS_A_PART = 12

_PARTS = meanings(Part) | {str(place): part for place, part in enumerate(Part, start=1)}


class AffinityFormat:
    """Reads and checks sentence cards."""

    card_type = SentenceCard
    columns = Columns(
        layouts=(Layout(("part", "text")), Layout(tuple(part.value for part in Part))),
        spellings=spellings(("part", "text", *map(str, Part), *deck_marks.COLUMNS)),
        separable=tuple(part.value for part in Part),
    )

    def read_row(self, row: Row) -> Iterator[Entry[SentenceCard] | Note]:
        if "text" not in row.cells:
            for part in Part:
                if row[part]:
                    yield Entry(SentenceCard("", part, row[part]), row, part.value)
            return
        yield from row.gaps(("part", "text"))
        if row.origin and row.number:
            # To leave a bad mark out would wipe the stored one.
            yield from deck_marks.bad_values([row])
        named = _PARTS.get(letters(row["part"]))
        if row["part"] and not named:
            said = "“{text}” is not a part. Write beginning, middle or end."
            yield row.note("part", remark("not_a_part", said, text=excerpt(row["part"])))
        if named and row["text"]:
            card = SentenceCard("", Part(named), row["text"], **deck_marks.read(row))
            yield Entry(card, row, "text")

    def cells(self, card: SentenceCard) -> dict[str, str]:
        return {"part": card.part.value, "text": card.text, **deck_marks.cells(card)}

    def identity(self, card: SentenceCard) -> Hashable:
        return card.part, card.text.casefold()

    def shortages(self, entries: Sequence[Entry[SentenceCard]]) -> Iterator[Note]:
        for part, count in self.counts([entry.card for entry in entries]).items():
            if count < MIN_CARDS_A_PART:
                yield remark(
                    "too_few_of_a_part",
                    "A deck needs at least {least} different {column} cards, "
                    "and this one has {found}.",
                    least=MIN_CARDS_A_PART,
                    column=part,
                    found=count,
                ).at()
                above, below = blanks(entries, Part(part))
                for row in above + below[: max(MIN_CARDS_A_PART - count - len(above), 0)]:
                    yield from row.gaps([part])

    def review(self, entries: Sequence[Entry[SentenceCard]]) -> Iterator[Note]:
        yield from review(entries)
        yield from deck_marks.review(entries)

    def counts(self, cards: Sequence[SentenceCard]) -> dict[str, int]:
        found = Counter(card.part for card in cards)
        return {part.value: found[part] for part in Part}


FORMAT: DeckFormat[SentenceCard] = AffinityFormat()
