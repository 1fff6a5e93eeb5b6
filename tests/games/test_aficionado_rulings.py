"""What a server adds to Aficionado: timers, typed answers, leavers, reshuffles and overruling."""

import pytest

from tests.games.aficionado_table import AficionadoTable, aficionado, in_teams, small_deck
from tests.games.tabletop import refused


def test_two_can_play_only_the_informal_game():
    with refused("too_few_players"):
        aficionado(2)
    with refused("table_full"):
        aficionado(12).join("Thirteenth")


def test_the_answer_timer_follows_the_kind_of_answers_until_it_is_set():
    assert aficionado().options.answer_seconds == 15
    assert aficionado(answers="typed").options.answer_seconds == 45
    assert aficionado(answers="typed", answer_seconds=None).options.answer_seconds is None


def test_an_empty_side_is_too_small_and_random_avoids_it():
    with refused("deck_too_small"):
        aficionado(cards=small_deck(3), side="b")
    assert {aficionado(cards=small_deck(3, "b"), seed=n).board.side for n in range(8)} == {"b"}


def test_the_read_timer_restarts_with_each_of_the_readers_steps():
    game = aficionado().choose()
    wait, deadline = game.wait, game.table.session.clock.deadline
    game.now += 5000
    game.send("p1", "read", part=1)
    assert (game.wait, game.table.session.clock.deadline) == (wait + 1, deadline + 5000)


def test_a_riddle_has_five_hints_at_most():
    game = aficionado().read_out()
    for _ in range(5):
        game.send("p1", "hint")
    with refused("too_many_hints"):
        game.send("p1", "hint")


def test_a_double_tap_on_wrong_cannot_fall_on_the_next_player():
    game = aficionado(4).read_out().answer("p2", False).send("p3", "buzz")
    with refused("not_on_floor"):
        game.send("p1", "judge", player="p2", correct=False)


def test_an_award_may_name_someone_locked_out_but_never_the_reader():
    game = aficionado().read_out().answer("p2", False)
    with refused("own_riddle"):
        game.send("p1", "award", player="p1")
    assert game.send("p1", "award", player="p2").points["p2"] == 1


def test_a_riddle_that_everyone_passes_on_or_that_times_out_is_shown():
    game = aficionado().read_out().send("p2", "pass").send("p3", "pass").read_out().time_out()
    assert [turn.winner for turn in game.turns.values()] == [None, None]


def test_only_the_reader_sees_a_near_miss_until_it_is_judged():
    game = aficionado(answers="typed", cards=small_deck(3)).read_out().send("p2", "buzz")
    slip = game.solution.replace("exactly", "exatcly")
    game.send("p2", "answer", text=slip)
    assert (game.phase, game.you("p1").near_miss) == ("judging", slip)
    assert slip not in repr([game.view(), game.you("p3"), game.events])
    game.send("p1", "judge", player="p2", correct=True)
    assert (game.board.last.attempts[0].text, game.points["p2"]) == (slip, 1)


def test_after_the_last_riddle_of_a_card_the_reader_draws_another():
    game = aficionado().unsolved(3)
    assert (game.reader, len(game.card), game.board.cards_left) == ("p1", 3, 43)


def test_if_the_reader_leaves_the_next_seat_reads_a_new_card():
    game = aficionado(4).read_out().send("p3", "buzz").leave("p1")
    assert (game.reader, game.phase, game.board.cards_left, game.turns) == (
        "p2",
        "choosing",
        43,
        {},
    )


def test_a_winner_who_leaves_during_the_reveal_passes_the_reading_on():
    game = aficionado(4, reveal_seconds=6).won_by("p3").leave("p3").time_out()
    assert (game.reader, game.phase, game.points["p3"]) == ("p4", "choosing", 1)


def test_if_the_floor_leaves_the_buzzers_reopen():
    game = aficionado(4).read_out().send("p3", "buzz").leave("p3")
    assert (game.phase, game.board.floor) == ("open", None)


def test_a_full_lap_of_absent_readers_pauses_the_game():
    game = aficionado().time_out().time_out()
    assert (game.status, game.reader) == ("playing", "p3")
    assert game.time_out().pause_reason == "idle"
    assert game.send("p2", "resume").time_out().status == "playing"


def test_skipping_readers_never_pauses():
    assert aficionado().control("skip").control("skip").control("skip").status == "playing"


def test_a_latecomer_plays_at_once():
    game = aficionado().read_out()
    assert game.answer(game.join("Late"), True).points["p4"] == 1


def test_the_pile_is_remade_until_no_riddle_is_left_and_the_highest_scores_share_the_win():
    game = aficionado(cards=small_deck(6)).won_by("p2", "p3")
    assert game.phase == "reshuffling"
    game.time_out().won_by("p2", "p3").time_out().unsolved(2)
    assert (game.result.outcome, game.result.winners) == ("exhausted", ("p2", "p3"))
    assert len({turn.solution for turn in game.turns.values()}) == 6


@pytest.mark.parametrize("seed", range(5))
def test_a_rematch_deals_unseen_cards_first_from_the_fresher_side(seed):
    cards = small_deck(12, "ab")
    game = aficionado(cards=cards, seed=seed, target=1)
    side, seen = game.board.side, [game.card]
    assert game.won_by("p2").rematch(cards=cards).start().board.side != side
    game.won_by("p2").rematch("affinity").start().control("end")
    game.rematch("aficionado", cards=cards, side=side, reveal_seconds=0).start()
    for _ in range(3):
        assert game.card not in seen
        game.unsolved(3)
    assert [game.card] == [card[1:] for card in seen]


def test_overruling_moves_the_point_but_not_the_reading():
    game = aficionado().won_by("p2").control("overrule_winner", player="p3")
    assert (game.points, game.reader) == ({"p1": 0, "p2": 0, "p3": 1}, "p2")
    assert not game.turns[1].attempts[0].correct
    with refused("own_riddle"):
        game.control("overrule_winner", player="p1")


def test_overruling_can_finish_a_game_or_reopen_it():
    game = aficionado(target=1).won_by("p2").control("overrule_winner", player=None)
    assert (game.status, game.phase, game.reader, game.turn) == ("playing", "choosing", "p2", 2)
    assert game.control("overrule_winner", player="p3").result.winners == ("p3",)


def test_overruling_during_the_reveal_corrects_the_attempts_on_the_board_too():
    game = aficionado(reveal_seconds=6).won_by("p2").control("overrule_winner", player=None)
    assert [tried.correct for tried in game.board.attempts] == [False]


@pytest.mark.parametrize(
    ("players", "target", "status"), [(3, 1, "finished"), (3, 2, "paused"), (4, 1, "playing")]
)
def test_the_last_reveal_ends_rather_than_pause_for_want_of_players(players, target, status):
    game = aficionado(players, target=target, reveal_seconds=6).won_by("p2").leave("p3")
    assert (game.status, game.phase) == (status, None if status == "finished" else "revealing")


def test_leaving_after_the_end_settles_no_riddle_so_the_end_can_still_be_overruled():
    game = aficionado(4, target=1).unsolved().read_out().send("p2", "pass").send("p3", "pass")
    game.send("p4", "buzz").control("overrule_winner", player="p2").leave("p4")
    assert list(game.turns) == [1]
    game.control("overrule_winner", player=None, turn=1)
    assert (game.status, game.phase, list(game.turns)) == ("playing", "choosing", [1, 2])
    assert [event["type"] for event in game.events[-3:]] == [
        *("overrule_winner", "turn_settled", "turn_opened")
    ]


def test_a_reopened_game_does_not_wait_for_a_reader_who_left_after_the_end():
    game = aficionado(4, target=1).won_by("p2").leave("p2").control("overrule_winner", player=None)
    assert (game.status, game.phase, game.reader) == ("playing", "choosing", "p3")


@pytest.mark.parametrize("players", range(4, 13))
def test_players_with_no_team_are_dealt_into_teams(players):
    game = AficionadoTable("aficionado", players, teams=True).update("p1", team_name="Owls").start()
    assert {len(team.players) for team in game.teams} <= {2, 3}
    assert sum(len(team.players) for team in game.teams) == players


def test_a_lock_out_is_the_teams_and_the_readers_teammates_play_on():
    game = in_teams("AB", "CD").start().read_out().answer("p3", False)
    with refused("locked_out"):
        game.send("p4", "buzz")
    winner = game.answer("p2", True).board.last.winner
    assert (winner.player, winner.team, game.points) == ("p2", "t1", {"t1": 1, "t2": 0})


def test_a_team_with_only_the_reader_is_not_waited_for():
    game = in_teams("AB", "CD").start().leave("p2").read_out().send("p3", "pass")
    assert len(game.turns) == 1


def test_a_latecomer_joins_the_smallest_team():
    game = in_teams("ABC", "DE").start()
    game.join("Late")
    assert game.players[-1].team == "t2"


def test_one_team_is_too_few_until_someone_changes_sides():
    game = in_teams("ABC", "DE").start().leave("p4").leave("p5")
    assert game.pause_reason == "too_few_players"
    assert game.update("p3", team_name="de").control("resume").status == "playing"


def test_the_recap_counts_points_and_buzzes():
    game = aficionado().read_out().answer("p2", False).answer("p3", True)
    recap = game.read_out().send("p3", "award", player="p2").unsolved().recap()
    assert [(p.points, p.buzzes, p.right_answers, p.wrong_answers) for p in recap.players] == [
        (0, 0, 0, 0),
        (1, 1, 1, 1),
        (1, 1, 1, 0),
    ]
    assert [[s.points for s in at.scores] for at in recap.timeline] == [[0, 0, 1], *[[0, 1, 1]] * 2]
