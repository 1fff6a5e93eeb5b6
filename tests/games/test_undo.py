"""Taking moves back, in the printed boxes."""

from collections import Counter
from random import Random

import pytest

from tests.games.aficionado_table import aficionado
from tests.games.conformance.kit import kit_of
from tests.games.tabletop import Tabletop, refused

BOXES = ("affinity-box", "aficionado-box")


def shown(game):
    return game.status, game.turn, game.phase, game.board, game.result, {**game.turns}, game.recap()


@pytest.mark.parametrize("box", BOXES)
def test_any_moves_and_as_many_undos_give_back_the_game_that_they_started_from(box):
    kit, seen = kit_of(box), Counter()
    for seed in range(25):
        random = Random(f"{box}/{seed}")
        game = Tabletop(box, random.randint(4, 6), seed=seed, **kit.set_up(random)).start()
        correction, before = game.table.game.shapes.correction.name(), []
        for _ in range(60):
            kinds = [*game.host_moves * 3, *(c for c in game.controls if c in (correction, "skip"))]
            if before and random.random() < 0.2:
                seen["reopened"] += game.status == "finished"
                assert shown(game.control("undo")) == before.pop()
            else:
                before.append(shown(game))
                kind = random.choice(kinds)
                game.control(kind, **kit.fields(game, None, kind, random))
                seen[kind] += 1
                if game.deadline and random.random() < 0.3:
                    game.time_out()
        seen["deep"] += len(before) > 20
        while before:
            assert shown(game.control("undo")) == before.pop()
        assert "undo" not in game.controls
    moves = [kind.name() for kind in game.table.game.shapes.moves]
    assert [name for name in ("reopened", "deep", correction, *moves) if not seen[name]] == []


def test_a_mis_tap_that_made_the_wrong_side_win_is_taken_back_and_recorded_again():
    game = Tabletop("affinity-box", harmony_goal=3, discord_goal=1).start().send(None, "ready")
    for emotion in ("fun", "fun", "sad"):
        game.send(None, "record", emotion=emotion, guess="fun")
    assert game.result.outcome == "defeat"
    game.control("undo").send(None, "record", emotion="fun", guess="fun")
    assert (game.result.outcome, len(game.turns)) == ("victory", 3)
    assert [event["type"] for event in game.events[-5:]] == [
        *("undo", "turn_opened", "record", "turn_settled", "finish")
    ]


def test_two_people_who_undo_the_same_version_take_back_one_move():
    game = Tabletop("affinity-box").start().send(None, "joker").send(None, "joker")
    game.control("undo", version=(version := game.version))
    with refused("stale_turn"):
        game.control("undo", version=version)
    assert game.board.jokers == 2


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        (lambda game: game.join("Late"), False),
        (lambda game: game.leave("p4"), False),
        (lambda game: game.control("pause").update("p4", team_name="Owls"), False),
        (lambda game: game.control("end"), False),
        (lambda game: game.control("pause").update("p4", name="Devi").readmit("p2"), True),
    ],
)
def test_what_can_be_undone_is_cleared_by_a_change_of_players_or_teams_or_an_end(change, kept):
    change(game := Tabletop("aficionado-box", 4, teams=True).start().send(None, "give_up"))
    assert ("undo" in game.controls) is kept


def test_undo_leaves_a_paused_game_paused():
    game = Tabletop("affinity-box").start().send(None, "ready").control("pause").control("undo")
    assert (game.status, game.phase, game.remaining_seconds) == ("paused", "composing", 120)


def test_a_game_with_secrets_has_no_undo():
    with refused("wrong_phase") as caught:
        aficionado().won_by("p2").control("undo")
    assert "overrule" in str(caught.value)
