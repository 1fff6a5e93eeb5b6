"""A receipt holds a hash of its request's body, so a retry across an upgrade must hash alike."""

import pytest
from msgspec import UNSET
from msgspec.structs import fields

from gamenight.games.registry import GAMES
from gamenight.sessions.controls import CONTROLS
from gamenight.sessions.lobby import Setup
from gamenight.sessions.seats import Join

# The fields that release 1.0 hashed even if they were left out.
HASHED = {
    "Setup": "night options",
    "Join": "name team_name child guest",
    "Start": "first",
    "Pause": "",
    "Resume": "",
    "Extend": "seconds wait",
    "Skip": "wait",
    "Lock": "",
    "Unlock": "",
    "End": "",
    "Rematch": "options",
    "Compose": "beginning middle end turn",
    "Vote": "emotion turn",
    "Guess": "emotion turn",
    "Joker": "cards turn",
    "Swap": "cards turn",
    "Ready": "turn",
    "Record": "emotion guess turn",
    "Choose": "riddle turn",
    "Read": "part turn",
    "Hint": "text turn",
    "Buzz": "turn",
    "Answer": "text turn",
    "Judge": "player correct turn",
    "Award": "player turn",
    "Pass": "turn",
    "GiveUp": "turn",
    "OverruleGuess": "emotion turn",
    "OverruleWinner": "player reads_next turn",
}
SHAPES = [game.shapes for game in GAMES.values()]
KINDS = {Setup, Join, *CONTROLS, *(kind for s in SHAPES for kind in (*s.moves, s.correction))}


@pytest.mark.parametrize("name", HASHED)
def test_a_field_that_has_been_added_is_unset_unless_it_is_sent(name):
    (kind,) = (kind for kind in KINDS if kind.__name__ == name)
    assert {field.name for field in fields(kind) if field.default is not UNSET} == {
        *HASHED[name].split()
    }
