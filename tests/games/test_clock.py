"""Timers, pauses and outages, which are the same in every game."""

import pytest

from gamenight.sessions import progress
from tests.games.affinity_table import affinity
from tests.games.aficionado_table import aficionado
from tests.games.tabletop import Tabletop, refused


def left(game):
    return (game.table.session.clock.deadline - game.now) / 1000


def test_a_pause_keeps_the_time_left_and_refuses_moves():
    game = affinity()
    wait = game.wait
    game.now += 20_500
    game.control("pause")
    assert (game.deadline, game.remaining_seconds, game.pause_reason) == (None, 99.5, "host")
    with refused("paused"):
        game.compose("p1")
    game.now += 600_000
    assert (left(game.control("resume")), game.wait, game.remaining_seconds) == (99.5, wait, None)


def test_extend_adds_time_to_a_timer_and_needs_one():
    assert left(affinity().control("extend", seconds=30)) == 150
    with refused("no_timer"):
        affinity(compose_seconds=None).control("extend", seconds=30)


def test_skip_ends_a_wait_that_has_no_timer():
    game = affinity(compose_seconds=None).compose("p1")
    assert (game.deadline, game.control("skip").phase) == (None, "guessing")


@pytest.mark.parametrize("control", [{"type": "skip"}, {"type": "extend", "seconds": 5}])
def test_a_doubled_tap_cannot_land_on_the_next_wait(control):
    game = affinity().compose("p1")
    wait = game.wait
    with refused("stale_wait"):
        game.control("skip", wait=wait).control(control.pop("type"), **control, wait=wait)


def test_a_late_move_cannot_land_on_the_next_turn_but_a_joker_can():
    game = affinity().all_compose()
    turn = game.turn
    game.guess_right().control("pause")
    with refused("stale_turn"):
        game.send("p2", "guess", emotion="sad", turn=turn)
    with refused("stale_turn"):
        game.control("overrule_guess", emotion="sad", turn=turn + 1)
    game.control("resume").send("p2", "joker", cards=game.hand("p2"), turn=turn)
    assert game.board.jokers == 2


def test_a_game_finishes_after_its_last_reveal():
    game = aficionado(target=1, reveal_seconds=6).won_by("p2")
    assert (game.status, game.phase, left(game)) == ("playing", "revealing", 6)
    assert (game.time_out().status, game.phase, game.deadline) == ("finished", None, None)
    assert [event["type"] for event in game.events[-4:]] == [
        *("judge", "turn_settled", "timeout", "finish")
    ]


@pytest.mark.parametrize(
    ("gap", "paused"),
    [((1_000, 6_001), True), ((1_000, 6_000), False), ((-60_000, 4_000), False)],
)
def test_a_timer_that_met_an_outage_pauses_the_game_instead_of_firing(gap, paused):
    game = affinity().all_compose()
    game.gaps, wait = (tuple(game.now + edge for edge in gap),), game.wait
    assert (game.time_out().pause_reason == "outage", game.board.discord) == (paused, not paused)
    if paused:
        assert (left(game.send("p1", "resume")), game.wait) == (180, wait + 1)
        assert game.time_out().board.discord == 1


def test_a_reveal_and_a_reshuffle_complete_in_an_outage():
    game = affinity(reveal_seconds=6).compose("p1").control("skip").guess_right()
    game.gaps = ((game.now, game.now + 3_600_000),)
    assert (game.time_out().time_out().status, game.board.round) == ("playing", 2)


def test_below_the_minimum_the_game_pauses_until_someone_joins_and_it_is_resumed():
    game = affinity().leave("p3")
    assert game.pause_reason == "too_few_players"
    with refused("too_few_players"):
        game.control("resume")
    game.join("Cléo")
    assert game.status == "paused"
    assert game.send("p1", "resume").status == "playing"


def test_a_player_resumes_only_a_pause_that_the_host_did_not_ask_for():
    with refused("forbidden"):
        affinity().control("pause").send("p1", "resume")
    with refused("forbidden"):
        affinity().send("p1", "pause")
    assert (
        affinity(shared_controls=True).send("p1", "pause").send("p2", "resume").status == "playing"
    )


def test_overruling_works_while_paused_but_not_on_a_stopped_game():
    game = aficionado().won_by("p2").control("pause").control("overrule_winner", player="p3")
    assert (game.status, game.points["p3"]) == ("paused", 1)
    with refused("wrong_phase"):
        game.control("end").control("overrule_winner", player="p2")


def test_a_session_at_its_limit_of_changes_can_still_be_ended():
    game = affinity()
    game.table = game.table.having(version=50_000)
    with refused("session_full"):
        game.compose("p1")
    assert (game.controls, game.you("p1").actions) == (("end",), ())
    assert game.control("end").controls == ("rematch",)


def test_a_timer_that_was_set_before_the_time_stepped_back_starts_over():
    game = affinity()
    game.now += 5_000
    assert progress.realign(game.table, game.now) is None
    game.now -= 1_800_000
    assert game.fork().control("pause").remaining_seconds == 120
    wait = game.wait
    assert (left(game.apply(progress.realign(game.table, game.now))), game.wait) == (120, wait)
    assert progress.realign(game.table, game.now) is None


def test_a_bot_does_not_wait_out_a_step_back_in_a_wait_with_no_timer():
    game = Tabletop("affinity", 2, compose_seconds=None)
    game.add_bot(pace_seconds=2)
    delay = game.start().due - game.now
    game.now -= 1_800_000
    assert game.apply(progress.realign(game.table, game.now)).due == game.now + delay
