"""The words of an answer, apart from how they are spelt."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import regex

from gamenight.games.aficionado.respellings import respellings

WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
# Folding makes a whole phrase of some characters, and so a text far longer than any answer.
MAX_RESPELT = 400


class Wording:
    """A folded text, in which `word` finds what counts."""

    def __init__(self, text: str, word: regex.Pattern[str] = WORD) -> None:
        self.text = text
        self.word = word
        self.letters = self._letters(text)
        found = respellings(text) if len(text) <= MAX_RESPELT else ()
        self._respellings = sorted(found, key=lambda each: (each.start, -each.end))

    def says(self, other: "Wording") -> bool:
        """Whether the letters are the same, once some numbers or contractions are respelt."""
        if not self._respellings and not other._respellings:
            return self.letters == other.letters
        reached = {(0, 0)}
        ahead = [(0, 0)]
        while ahead:
            here, there = ahead.pop()
            steps = {*self._steps(here, other, there)}
            steps.update(step[::-1] for step in other._steps(there, self, here))
            ahead += steps - reached
            reached |= steps
        return (len(self.letters), len(other.letters)) in reached

    @cached_property
    def respelt(self) -> str:
        """The text with each number in digits, and each contraction as what it most often means."""
        pieces, position = [], 0
        for each in self._respellings:
            if each.start >= position:
                pieces += [self.text[position : each.start], each.forms[0]]
                position = each.end
        return "".join(pieces) + self.text[position:]

    def _steps(self, here: int, other: "Wording", there: int) -> Iterator[tuple[int, int]]:
        """How far each text is read, once our next letter or respelling is found in the other."""
        for end, form in ((here + 1, self.letters[here : here + 1]), *self._forms.get(here, ())):
            if form and other.letters.startswith(form, there):
                yield end, there + len(form)

    @cached_property
    def _forms(self) -> dict[int, set[tuple[int, str]]]:
        """For each place in the letters, where a respelling from there ends, and its letters."""
        forms: dict[int, set[tuple[int, str]]] = defaultdict(set)
        position = place = 0
        for each in self._respellings:
            place += len(self._letters(self.text[position : each.start]))
            position = each.start
            end = place + len(self._letters(self.text[each.start : each.end]))
            forms[place] |= {(end, form.replace(" ", "")) for form in each.forms}
        return forms

    def _letters(self, text: str) -> str:
        return "".join(self.word.findall(text))
