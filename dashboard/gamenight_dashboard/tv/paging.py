"""What does not fit on the TV, as pages that `assets/paging.js` turns with no call to the server.

The browser keeps every page, but draws one a slot. A page is built only if the browser lacks it.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec

from gamenight_dashboard import html
from gamenight_dashboard.fingerprints import digest
from gamenight_dashboard.html import Element
from gamenight_dashboard.words import Words

FOOTER = 2.6  # In rem, as paging.css has it.

T = TypeVar("T")


class Leaf(NamedTuple):
    """One page. Its `content` depends on nothing but its arguments, which are its fingerprint."""

    content: partial[Element]
    folio: str | None

    def draw(self) -> list[Element]:
        # With a key of its own, a page is not taken for a change to the page before it.
        key = f"{self.content.func.__name__} {self.folio}"
        shown: list[Element] = [html.Div(self.content(), className="leaf", key=key)]
        return [*shown, html.Button(self.folio, className="folio")] if self.folio else shown

    @property
    def fingerprint(self) -> str:
        return digest([self.content.func.__name__, self.content.args, self.folio])


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """At least one, so that an empty list has a page to say so on."""
    return [items[start : start + size] for start in range(0, len(items) or 1, size)]


def numbered(contents: Sequence[partial[Element]], words: Words) -> list[Leaf]:
    total = len(contents)
    return [
        Leaf(content, words("tv.page", page=page, total=total) if total > 1 else None)
        for page, content in enumerate(contents, 1)
    ]


def blocks(
    pages: Mapping[str, Sequence[Leaf]], held: Mapping[str, Sequence[str]]
) -> tuple[list[Element], dict[str, list[str]]]:
    """The empty slots and a parcel of the pages that are not `held`; and what is held then."""
    if not pages:
        return [], {}
    order = {slot: [leaf.fingerprint for leaf in leaves] for slot, leaves in pages.items()}
    known = {fingerprint for slot in held.values() for fingerprint in slot}
    fresh = {
        fingerprint: leaf.draw()
        for slot, leaves in pages.items()
        for fingerprint, leaf in zip(order[slot], leaves, strict=True)
        if fingerprint not in known
    }
    parcel = msgspec.json.encode(fresh).decode()
    slots: list[Element] = [html.Div(id=f"slot-{slot}", className="slot") for slot in pages]
    return [*slots, html.Data(id="parcel", value=parcel, hidden=True)], order
