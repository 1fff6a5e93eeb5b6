"""Changing a session's set-up."""

import pytest

from gamenight.sessions import lobby
from gamenight.sessions.lobby import Setup
from tests.games.tabletop import Tabletop, material, refused


def configure(game, to, **fields):
    return game.apply(lobby.configure(game.table, Setup(**fields), material(to)))


def test_a_change_keeps_the_other_choices_and_another_game_drops_them():
    game = configure(Tabletop("affinity", family=True), "affinity", options={"harmony_goal": 3})
    assert (game.options.family, game.options.harmony_goal) == (True, 3)
    assert not configure(game, "affinity-box", name="Garden").options.family
    assert (game.name, game.events[-1]["type"]) == ("Garden", "update")


def test_only_a_lobby_is_set_up():
    with refused("wrong_phase"):
        configure(Tabletop("affinity").start(), "affinity", name="Garden")


@pytest.mark.parametrize(
    ("option", "value", "advice"),
    [("game", "chess", "make it affinity"), ("target", 3, "Unknown"), ("family", 3, "`bool`")],
)
def test_a_bad_option_is_named_with_its_cause(option, value, advice):
    with refused("invalid") as caught:
        configure(Tabletop("affinity"), "affinity", options={option: value})
    assert advice in caught.value.errors[f"options.{option}"]
