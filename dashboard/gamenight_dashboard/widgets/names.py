"""Players and teams, named so that nobody is taken for someone else."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.widgets.typography import (
    READABLE,
    Area,
    ems,
    listed,
    plain,
    shortened,
    type_size,
)
from gamenight_dashboard.words import Words

LEAST_OF_A_NAME = 2.2  # In ems: an ellipsis between two letters.


def labels(
    names: Mapping[str, str], left: Collection[str], words: Words, bots: Collection[str] = ()
) -> dict[str, str]:
    """By id. `bots` and those who `left` are marked, and any who still look alike are numbered."""

    def marked(someone: str, name: str) -> str:
        name = words("tv.a_bot", name=name) if someone in bots else name
        return words("tv.left", name=name) if someone in left else name

    found = {someone: marked(someone, name) for someone, name in names.items()}
    bearers: dict[str, list[str]] = {}
    for someone, label in found.items():
        bearers.setdefault(label, []).append(someone)
    for alike in bearers.values():
        if len(alike) > 1:
            found |= {one: marked(one, f"{names[one]} #{n}") for n, one in enumerate(alike, 1)}
    return found


def roll(names: Sequence[str], most: int, words: Words) -> Element:
    """Such as "Ana, Bo & Cléo". Past the first `most`, it says how many more there are."""
    pieces: list[Any] = listed(names[:most], ", ")
    if len(names) > most:
        pieces += [" ", words("tv.more", count=len(names) - most)]
    elif len(names) > 1:
        pieces[-2] = words("tv.and")
    return html.Span(pieces)


def roll_within(names: Sequence[str], area: Area, words: Words) -> Element:
    """As many as can be read in this area, and how many more there are."""
    # A line that ended within "Ana 2" would seem to name someone else.
    names = [name.replace(" ", "\u00a0") for name in names]
    short = [shortened(name, area.width / READABLE - 1) for name in names]
    for most in range(len(short), 0, -1):
        phrase = roll(short, most, words)
        if type_size(plain(phrase), area) >= READABLE:
            return phrase
    counted = ems(" " + words("tv.more", count=len(names) - 1)) if len(names) > 1 else 0
    room = area.width / READABLE
    if counted and room - counted < LEAST_OF_A_NAME:
        others = f" +{len(names) - 1}"
        return html.Span([html.Bdi(shortened(names[0], room - ems(others))), others])
    return roll([shortened(names[0], room - counted), *names[1:]], 1, words)


def alphabetical(name: str) -> str:
    """A key that sorts Émile with Emma."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
