"""What the audience may answer, how it is counted, and whom a game is waiting for."""

import pytest

from gamenight.games.game import CrowdAnswer
from gamenight.sessions import room
from tests.games.affinity_table import affinity
from tests.games.aficionado_table import aficionado
from tests.games.tabletop import Tabletop, refused


def mark(game, **answer):
    return room.mark(game.table, CrowdAnswer(game.turn, **answer))


def test_a_sentence_is_answered_only_while_it_is_discussed():
    game = affinity(family=True, reveal_seconds=None)
    with refused("wrong_phase"):
        mark(game, emotion="sad")
    game.all_compose()
    for answer in {}, {"emotion": "creepy"}, {"text": "sad"}, {"emotion": "sad", "text": "sad"}:
        with refused("invalid"):
            mark(game, **answer)
    with refused("stale_turn"):
        room.mark(game.table, CrowdAnswer(game.turn - 1, "sad"))
    with refused("paused"):
        mark(game.fork().control("pause"), emotion="sad")
    assert room.tally(game.table, {}) == (None, {})
    marks = {"a": mark(game, emotion=game.meant), "b": mark(game, emotion=game.not_meant)}
    tally, right = room.tally(game.guess_wrong().table, marks)
    assert (tally.answers, tally.right, right) == (2, 1, {"a": True, "b": False})
    assert sorted(tally.emotions.values()) == [0, 1, 1]


def test_a_riddle_is_answered_from_its_third_part_even_while_someone_has_the_floor():
    game = aficionado(reveal_seconds=None).read_out(parts=2)
    solution = game.solution
    with refused("too_early"):
        mark(game, text=solution)
    game.send("p1", "read", part=3).send("p2", "buzz")
    for answer in {}, {"emotion": "sad", "text": solution}:
        with refused("invalid"):
            mark(game, **answer)
    texts = {"exact": solution, "slip": f"x{solution}", "near": f"xyzw{solution}", "wrong": "No"}
    marks = {name: mark(game, text=text) for name, text in texts.items()}
    tally, right = room.tally(game.send("p1", "judge", player="p2", correct=True).table, marks)
    assert (tally.answers, tally.right, tally.emotions) == (4, 2, None)
    assert [name for name in right if right[name]] == ["exact", "slip"]
    with refused("wrong_phase"):
        mark(game, text=solution)


@pytest.mark.parametrize("game_id", ["affinity-box", "aficionado-box"])
def test_a_printed_box_takes_no_answers_and_waits_for_no_phone(game_id):
    game = Tabletop(game_id).start()
    with refused("wrong_phase"):
        mark(game, emotion="sad")
    assert room.held_up_by(game.table, ()) == ()


def test_affinity_is_held_up_by_who_has_yet_to_compose_or_to_guess_but_by_no_bot():
    game = affinity(reveal_seconds=None)
    assert room.held_up_by(game.compose("p1").table, {"p2"}) == ("Cléo",)
    assert room.held_up_by(game.fork().control("pause").table, ()) == ()
    assert room.held_up_by(game.all_compose().table, ()) == ("Ana",)
    assert room.held_up_by(game.guess_right().table, ()) == ()
    game = Tabletop("affinity", 2)
    game.add_bot()
    assert room.held_up_by(game.start().table, ()) == ("Ana", "Bo")


def test_aficionado_is_held_up_by_its_reader_or_its_typist_but_not_by_who_may_buzz():
    game = aficionado(answers="typed")
    assert room.held_up_by(game.table, ()) == ("Ana",)
    assert room.held_up_by(game.read_out().table, ()) == ()
    assert room.held_up_by(game.send("p3", "buzz").table, ()) == ("Cléo",)
    assert room.held_up_by(aficionado(narrator=True).pass_time(10).table, ()) == ()
