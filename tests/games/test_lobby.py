"""Changing a session's set-up."""

import pytest

from gamenight.sessions import lobby
from gamenight.sessions.lobby import Setup
from gamenight.sessions.table import HOST, Viewer
from tests.games.tabletop import Tabletop, material, refused


def configure(game, to, viewer=HOST, **fields):
    lobby.require_right_to_configure(game.table, viewer, setup := Setup(**fields))
    return game.apply(lobby.configure(game.table, viewer, setup, material(to)))


def test_a_change_keeps_the_other_choices_and_another_game_drops_them():
    game = configure(Tabletop("affinity", family=True), "affinity", options={"harmony_goal": 3})
    assert (game.options.family, game.options.harmony_goal) == (True, 3)
    assert not configure(game, "affinity-box", name="Garden").options.family
    assert (game.name, game.events[-1]["type"]) == ("Garden", "update")


def test_with_no_host_each_game_comes_back_with_its_last_rules_in_a_lobby_or_a_rematch():
    game = Tabletop("affinity", shared_controls=True, family=True, harmony_goal=3)
    configure(game, "aficionado", options={"answers": "typed"})
    configure(game, "affinity", options={"harmony_goal": 4})
    assert (game.options.family, game.options.harmony_goal) == (True, 4)
    assert game.start().control("end").rematch("aficionado").options.answers == "typed"
    assert game.start().control("end").rematch("affinity").options.harmony_goal == 4


def test_back_at_the_usual_rules_a_typed_answer_has_its_longer_time_again():
    game = Tabletop("aficionado", answer_seconds=20, target=3)
    configure(game, "aficionado", reset_options=True)
    configure(game, "aficionado", options={"answers": "typed"})
    assert (game.options.target, game.options.answer_seconds) == (7, 45)


def test_outside_the_lobby_only_the_name_changes_and_only_the_host_changes_it():
    game = Tabletop("affinity", shared_controls=True).start()
    for fields in ({}, {"name": "Garden", "options": {"family": True}}):
        with refused("wrong_phase"):
            configure(game, "affinity", **fields)
    with refused("forbidden"):
        configure(game, "affinity", Viewer("p1"), name="Garden")
    board, deadline = game.board, game.deadline
    configure(game, "affinity", name="Garden")
    assert (game.name, game.board, game.deadline) == ("Garden", board, deadline)
    assert configure(game.control("end"), "affinity", name=None).name is None


def test_a_player_sets_up_a_hostless_lobby_but_cannot_take_the_controls_from_everyone():
    game = configure(Tabletop("affinity", shared_controls=True), "aficionado", Viewer("p2"))
    assert (game.game, game.events[-1]["player"]) == ("aficionado", "p2")
    with refused("forbidden"):
        configure(game, "aficionado", Viewer("p2"), shared_controls=False)
    with refused("forbidden"):
        configure(Tabletop("affinity"), "aficionado", Viewer("p2"))


@pytest.mark.parametrize(
    ("game", "players", "others"),
    [
        ("aficionado", 8, {"affinity"}),
        ("aficionado", 9, set()),
        ("aficionado-box", 8, {"affinity-box"}),
        ("aficionado-box", 9, set()),
    ],
)
def test_only_games_that_can_seat_everyone_are_offered(game, players, others):
    table = Tabletop(game, players)
    assert set(table.other_games) & {"affinity", "affinity-box"} == others
    assert table.start().other_games == ()
    assert set(table.control("end").other_games) & {"affinity", "affinity-box"} == others


@pytest.mark.parametrize(
    ("option", "value", "advice"),
    [("game", "chess", "make it affinity"), ("target", 3, "Unknown"), ("family", 3, "`bool`")],
)
def test_a_bad_option_is_named_with_its_cause(option, value, advice):
    with refused("invalid") as caught:
        configure(Tabletop("affinity"), "affinity", options={option: value})
    assert advice in caught.value.errors[f"options.{option}"]
