"""Sends the browser only the blocks that changed: drawing them is most of a repaint's cost."""

import json
from collections.abc import Sequence
from hashlib import blake2s

from dash import Patch
from dash.development.base_component import Component


def fingerprint(block: Component) -> str:
    drawn = json.dumps(block, default=lambda component: component.to_plotly_json())
    return blake2s(drawn.encode(), digest_size=8).hexdigest()


def changes(
    blocks: Sequence[Component], shown: Sequence[str]
) -> tuple[Patch | Sequence[Component], list[str]]:
    """What turns the blocks with the `shown` fingerprints into these, and their fingerprints."""
    wanted = [fingerprint(block) for block in blocks]
    if len(wanted) != len(shown):
        return blocks, wanted
    patch = Patch()
    for place, block in enumerate(blocks):
        if wanted[place] != shown[place]:
            patch[place] = block
    return patch, wanted
