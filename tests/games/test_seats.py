"""Joining, leaving and names, which are the same in every game."""

import pytest

from gamenight.sessions.texts import tidy
from tests.games.aficionado_table import AficionadoTable, aficionado
from tests.games.tabletop import Tabletop, refused


def seats(game):
    return [(seat.seat, seat.name) for seat in game.players]


def test_leavers_in_the_lobby_are_erased_and_their_ids_are_not_given_again():
    game = Tabletop("affinity").leave("p1").leave("p3")
    assert (game.join("Ana"), seats(game)) == ("p4", [(1, "Bo"), (2, "Ana")])


def test_the_host_reorders_seats_in_the_lobby_only():
    game = Tabletop("affinity").update("p3", seat=1)
    assert seats(game) == [(1, "Cléo"), (2, "Ana"), (3, "Bo")]
    with refused("invalid"):
        game.update("p3", seat=4)
    with refused("wrong_phase"):
        game.start().update("p3", seat=2)


def test_a_later_leaver_stays_listed_but_frees_their_name_and_their_place():
    game = aficionado(12).leave("p2")
    game.join("Bo")
    assert [seat.state for seat in game.players if seat.name == "Bo"] == ["left", "playing"]
    with refused("name_taken") as refusal:
        game.readmit("p2")
    assert "rename or remove them" in str(refusal.value)


def test_a_readmitted_player_has_their_points():
    game = aficionado(4).won_by("p2").leave("p2").readmit("p2")
    assert (game.players[1].state, game.points["p2"]) == ("playing", 1)


@pytest.mark.parametrize("name", ["CLÉO", "Cle\u0301o", "Ｃｌéｏ", "Cl\u200béo"])
def test_a_name_is_taken_whatever_its_case_or_form(name):
    with refused("name_taken"):
        Tabletop("affinity").join(name)
    with refused("name_taken"):
        Tabletop("affinity").update("p1", name=name)


@pytest.mark.parametrize(
    "name", ["👨‍👩‍👧‍👦" * 24, "مريم", "美咲", "<b>=1</b>", "e\u0301" * 24, "می\u200cنا"]
)
def test_a_name_is_up_to_24_visible_characters_of_any_script_kept_as_typed(name):
    assert tidy(f"  {name}\n", 24) == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x" * 25, "24 characters"),
        (" \u200b\u3164", "visible"),
        ("A\nB", "control character U\\+000A"),
        ("\u202eAna", "direction-changing"),
        ("a" + "\u0301" * 40, "marks"),
    ],
)
def test_a_name_that_cannot_be_shown_is_refused_with_its_cause(name, cause):
    with pytest.raises(ValueError, match=cause):
        tidy(name, 24)


def test_a_locked_table_refuses_new_players():
    game = Tabletop("affinity").control("lock")
    with refused("locked"):
        game.join("Dev")
    assert game.control("unlock").join("Dev") == "p4"


def test_a_rematch_keeps_who_is_present_and_start_says_if_they_are_too_many():
    game = AficionadoTable("aficionado", 10).start().leave("p1").control("end").rematch("affinity")
    assert [seat.id for seat in game.players] == [f"p{n}" for n in range(2, 11)]
    with refused("too_many_players"):
        game.start()
