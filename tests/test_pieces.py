"""JSON in pieces."""

import msgspec
import pytest

from gamenight import pieces


class Story(msgspec.Struct, tag="story"):
    name: str
    turns: object
    inner: object = None


@pytest.mark.parametrize("count", [0, 1, 32, 33, 64, 100])
def test_the_pieces_join_into_what_is_encoded_whole(count):
    turns = [{"turn": number} for number in range(count)]
    whole = Story("\0", turns, Story("[]", [Story("", tuple(turns))] * count))
    lazy = Story("\0", iter(turns), Story("[]", iter(whole.inner.turns)))
    for story in (whole, lazy):
        assert b"".join(pieces.encoded(story)) == msgspec.json.encode(whole)
