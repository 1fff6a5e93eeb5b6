"""Sends the browser only what changed: drawing elements is most of its work."""

from collections.abc import Sequence

from dash import NoUpdate, Patch, no_update

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.fingerprints import digest
from gamenight_dashboard.html import Element


def update(blocks: Sequence[Element], parts: Json, shown: Json) -> Json:
    """The `blocks` and `parts` that differ from those `shown`, and the new `shown`."""
    given = {name: part for name, part in parts.items() if not isinstance(part, NoUpdate)}
    prints = {name: digest(part) for name, part in given.items()}
    changed = {name: part for name, part in given.items() if prints[name] != shown.get(name)}
    wanted = [digest(block) for block in blocks]
    return (
        dict.fromkeys(parts, no_update)
        | changed
        | {
            "blocks": _patch(blocks, wanted, shown.get("blocks", [])),
            "shown": shown | prints | {"blocks": wanted},
        }
    )


def _patch(
    blocks: Sequence[Element], wanted: list[str], shown: list[str]
) -> Sequence[Element] | Patch | NoUpdate:
    if wanted == shown:
        return no_update
    if len(wanted) != len(shown):
        return blocks
    patch = Patch()
    for place, block in enumerate(blocks):
        if wanted[place] != shown[place]:
            patch[place] = block
    return patch
