"""One test's files: the sheet that a reader gets, its key, and the reader's answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeVar

import msgspec
from click import ClickException

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Sheet:
    """Rows are numbered from 1, in the order of the key's entries."""

    root: Path
    language: str
    name: str

    @property
    def path(self) -> Path:
        return self.root / self.language / f"{self.name}.tsv"

    @property
    def answers_path(self) -> Path:
        return self.path.with_suffix(".answers.tsv")

    @property
    def key_path(self) -> Path:
        return self.root / "keys" / self.language / f"{self.name}.json"

    def sibling(self, name: str) -> "Sheet":
        return Sheet(self.root, self.language, name)

    def random(self, seed: int) -> Random:
        """Each sheet has its own stream, so that making one never changes another."""
        return Random(f"{seed}/{self.language}/{self.name}")

    def write(
        self, task: str, header: Sequence[str], rows: Sequence[Sequence[str]], key: Sequence[object]
    ) -> None:
        encoded = msgspec.json.encode(key)
        unchanged = self.key_path.exists() and self.key_path.read_bytes() == encoded
        if self.answers_path.exists() and not unchanged:
            raise ClickException(f"{self.answers_path} answers another sheet: move it away first.")
        lines = [
            f"# {task} Answer in {self.answers_path.name}, a line a row: id, a tab, your answer.",
            "\t".join(["id", *header]),
            *("\t".join([str(number), *row]) for number, row in enumerate(rows, 1)),
        ]
        for path in (self.path, self.key_path):
            path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        self.key_path.write_bytes(encoded)

    def answered(self, kind: type[list[Entry]]) -> list[tuple[int, Entry, str]]:
        """Each row's number, key entry and answer, which is empty when missing."""
        key = msgspec.json.decode(self.key_path.read_bytes(), type=kind)
        answers = self._answers(len(key))
        return [(number, entry, answers.get(number, "")) for number, entry in enumerate(key, 1)]

    def _answers(self, count: int) -> dict[int, str]:
        answers: dict[int, str] = {}
        if not self.answers_path.exists():
            return answers
        for line, cells in read_rows(self.answers_path, header="id"):
            number = int(cells[0]) if cells[0].isdecimal() else 0
            if not 1 <= number <= count:
                raise ClickException(
                    f"{self.answers_path}, line {line}: expected an id from 1 to {count}, "
                    f"then a tab; found {cells[0]!r}."
                )
            if number in answers:
                raise ClickException(f"{self.answers_path}, line {line}: id {number} is repeated.")
            answers[number] = cells[1] if len(cells) > 1 else ""
        return answers


def read_rows(path: Path, header: str) -> list[tuple[int, list[str]]]:
    """Line numbers and cells, less blank lines, comments and the row that starts with `header`."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise ClickException(f"{path} is not UTF-8.") from error
    rows = [[cell.strip() for cell in line.split("\t")] for line in lines]
    return [
        (number, cells)
        for number, cells in enumerate(rows, 1)
        if any(cells) and not cells[0].startswith("#") and cells[0].casefold() != header
    ]
