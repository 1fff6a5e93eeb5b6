"""Affinity's deck files: a card a row, or a column a part."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from gamenight.games.affinity.cards import Part, SentenceCard
from gamenight.games.deck_format import (
    Columns,
    DeckFormat,
    Entry,
    Layout,
    Note,
    Row,
    excerpt,
    remark,
)
from gamenight.games.spelling import fold, letters

MIN_CARDS_A_PART = 12

_PART_NAMES = {
    Part.BEGINNING: ("beginnings", "début", "débuts", "start"),
    Part.MIDDLE: ("middles", "milieu", "milieux"),
    Part.END: ("ends", "fin", "fins", "ending", "endings"),
}
_PARTS = {
    letters(name): part
    for place, part in enumerate(Part, start=1)
    for name in (part, str(place), *_PART_NAMES[part])
}
_EMOTION = re.compile(
    r"\b(beautiful(ly)?|fun(ny)?|creepy|sad(ly|ness)?|beaux?|belles?|glauques?|tristes?)(?![\w-])"
)


class AffinityFormat:
    """Reads and checks sentence cards."""

    card_type = SentenceCard
    columns = Columns(
        layouts=(Layout(("part", "text")), Layout(tuple(part.value for part in Part))),
        spellings={
            "part": ("partie", "parts", "parties"),
            "text": ("texte", "texts", "textes"),
            **{part.value: names for part, names in _PART_NAMES.items()},
        },
    )

    def read_row(self, row: Row) -> Iterator[Entry[SentenceCard] | Note]:
        if "text" not in row.cells:
            for part in Part:
                if row[part]:
                    yield Entry(SentenceCard("", part, row[part]), row, part.value)
            return
        yield from row.gaps(("part", "text"))
        named = _PARTS.get(letters(row["part"]))
        if row["part"] and not named:
            said = "“{text}” is not a part. Write beginning, middle or end."
            yield row.note("part", remark("not_a_part", said, text=excerpt(row["part"])))
        if named and row["text"]:
            yield Entry(SentenceCard("", named, row["text"]), row, "text")

    def identity(self, card: SentenceCard) -> Hashable:
        return card.part, card.text.casefold()

    def shortages(self, cards: Sequence[SentenceCard]) -> Iterator[Note]:
        for part, count in self.counts(cards).items():
            if count < MIN_CARDS_A_PART:
                yield remark(
                    "too_few_of_a_part",
                    "A deck needs at least {least} different {column} cards, "
                    "and this one has {found}.",
                    least=MIN_CARDS_A_PART,
                    column=part,
                    found=count,
                ).at()

    def review(self, entries: Sequence[Entry[SentenceCard]]) -> Iterator[Note]:
        first_with: dict[tuple[Part, str], Entry[SentenceCard]] = {}
        for entry in entries:
            text = entry.card.text
            first = first_with.setdefault((entry.card.part, letters(text) or text), entry)
            if first is not entry:
                said = "This card is almost the same as row {row}."
                yield entry.note(remark("almost_repeated", said, row=first.row.number))
            if emotion := _EMOTION.search(fold(text)):
                said = "“{text}” names an emotion, which gives it away."
                yield entry.note(remark("names_an_emotion", said, text=emotion[0]))

    def counts(self, cards: Sequence[SentenceCard]) -> dict[str, int]:
        found = Counter(card.part for card in cards)
        return {part.value: found[part] for part in Part}


FORMAT: DeckFormat[SentenceCard] = AffinityFormat()
