"""How much one session holds."""

import msgspec
import pytest

from gamenight.sessions import texts
from tests.games.affinity_table import affinity
from tests.games.tabletop import Tabletop, refused

FAMILY = "👨‍👩‍👧‍👦"


def test_a_game_takes_a_thousand_turns_and_can_then_be_ended_and_replaced():
    game = Tabletop("aficionado-box").start()
    for _ in range(1000):
        game.send(None, "give_up")
    with refused("session_full") as refusal:
        game.send(None, "give_up")
    assert "1,000 turns" in str(refusal.value)
    assert (game.host_moves, game.controls) == ((), ("end",))
    assert game.control("end").rematch().start().host_moves


def test_a_session_takes_four_megabytes_of_log():
    game = Tabletop("affinity")
    game.table = game.table.having(logged=4 * 1024 * 1024 - 10_000)
    game.events = []
    with refused("session_full") as refusal:
        for number in range(100):
            game.update("p1", name=f"{FAMILY * 11}{number}")
    assert "4 MB of log; open a new one" in str(refusal.value)
    assert 9_000 < len(msgspec.json.encode(game.events)) < 11_000


def test_any_number_may_pass_through_a_lobby_and_it_stays_small():
    game, sizes = Tabletop("affinity"), []
    for number in range(600):
        game.leave(game.join("Eve", guest=f"{number:022}"))
        sizes.append(len(msgspec.json.encode(game.table.session)))
    assert sizes[-1] < sizes[299] + 20
    game.join("Zoe")
    assert game.start().status == "playing"


def test_a_table_remembers_the_latest_two_hundred_that_it_erased():
    game = Tabletop("affinity")
    game.table = game.table.having(erased=tuple(map(str, range(200))))
    game.erase(game.join("Eve", guest="eve"))
    assert len(game.table.session.erased) == 200
    with refused("removed"):
        game.join("Eve", guest="eve")


def test_a_game_under_way_takes_a_hundred_seats_and_its_rematch_has_room():
    game = affinity()
    for _ in range(100 - len(game.players)):
        game.leave(game.join("Eve"))
    with refused("table_full"):
        game.join("Zoe")
    assert game.control("end").rematch().join("Zoe")


@pytest.mark.parametrize("name", ["श्री" * 24, "น้ำ" * 24, "🇫🇷" * 24, "👩🏽‍❤️‍💋‍👨🏿" * 24, "𠮷" * 24])
def test_a_long_name_in_any_script_fits(name):
    assert texts.tidy(name, texts.NAME_LENGTH) == name


def test_a_name_takes_840_bytes():
    name = ("e" + "\U000e0100" * 15) * 24
    with pytest.raises(ValueError, match="840 bytes"):
        texts.tidy(name, texts.NAME_LENGTH)
