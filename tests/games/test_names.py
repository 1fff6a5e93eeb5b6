"""Names that two games, or a game and the table, could both want."""

import pytest

from gamenight.games.refusals import Refusal, known_refusals
from gamenight.games.registry import GAMES
from gamenight.sessions.controls import CONTROLS


def test_a_second_refusal_with_one_code_fails_as_it_is_defined():
    first = known_refusals()["too_early"]
    with pytest.raises(TypeError, match=f"import too_early from {first.__module__}"):

        class TooSoon(Refusal, code="too_early"):
            pass

    assert known_refusals()["too_early"] is first


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_two_of_a_tables_actions_share_a_name(game):
    names = [kind.name() for kind in (*CONTROLS, *game.shapes.moves, game.shapes.correction)]
    assert len(names) == len(set(names))
