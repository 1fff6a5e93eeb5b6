"""What a server adds to Affinity: timers, leavers, latecomers and overruling."""

import pytest

from tests.games.affinity_table import AffinityTable, affinity, small_deck
from tests.games.tabletop import refused


def test_each_round_opens_one_seat_later():
    game = affinity().play_round("rrr").time_out().all_compose()
    assert (game.board.totem, game.board.sentence.author) == ("p2", "p1")


def test_a_turn_is_a_round_of_composing_or_a_sentence():
    game = affinity().play_round("rrr").time_out()
    assert (list(game.turns), game.turn) == ([2, 3, 4], 5)


def test_missing_sentences_are_skipped_and_score_nothing():
    game = affinity().compose("p1").time_out()
    assert (game.board.sentence.author, game.board.totem) == ("p1", "p2")
    game.guess_right()
    assert (game.phase, game.board.harmony, game.board.discord) == ("reshuffling", 1, 0)


def test_if_nobody_composes_the_game_pauses_and_resuming_deals_in_latecomers():
    game = affinity()
    late, hand = game.join("Late"), game.hand("p1")
    assert (game.time_out().pause_reason, game.remaining_seconds) == ("idle", 120)
    game.send("p2", "resume")
    assert (len(game.hand(late)), game.hand("p1"), game.turn) == (9, hand, 1)


@pytest.mark.parametrize(
    ("votes", "guess"),
    [(["sad"], "sad"), (["sad", "fun", "sad"], "sad"), (["sad", "fun"], None), ([], None)],
)
def test_the_guess_timer_takes_the_leading_vote(votes, guess):
    game = affinity(4).all_compose()
    for player, emotion in zip(("p1", "p2", "p3"), votes, strict=False):
        game.send(player, "vote", emotion=emotion)
    last = game.time_out().board.last
    assert (last.guess, game.board.discord) == (guess, last.emotion != guess)


def test_a_second_silent_guess_timer_pauses_instead_of_scoring():
    game = affinity(4).all_compose().send("p2", "vote", emotion="sad").time_out().time_out()
    assert (game.status, len(game.turns)) == ("playing", 2)
    assert (game.time_out().pause_reason, len(game.turns)) == ("idle", 2)


def test_skipping_guesses_never_counts_toward_idle():
    game = affinity(4).all_compose().control("skip").control("skip").time_out()
    assert (game.status, game.board.discord) == ("playing", 3)


def test_a_leaving_authors_sentence_is_dropped():
    game = affinity(4).all_compose().send("p2", "vote", emotion="sad").leave("p4")
    assert (game.board.sentence.author, game.board.sentence.votes, game.turns) == ("p1", {}, {})


def test_if_the_holder_leaves_the_next_seat_takes_the_totem():
    game = affinity(4).all_compose()
    turn = game.turn
    assert (game.leave("p1").board.totem, game.board.sentence.author, game.turn) == (
        "p2",
        "p4",
        turn,
    )


def test_a_leaver_is_not_waited_for():
    assert affinity(4).compose("p1", "p2", "p3").leave("p4").phase == "guessing"


def test_a_sentence_with_nobody_to_read_it_is_dropped_and_the_round_ends():
    game = affinity().all_compose()
    game.join("Late"), game.join("Later")
    assert (game.leave("p1").leave("p2").phase, game.status) == ("reshuffling", "playing")


def test_a_latecomer_waits_for_the_next_round():
    game = affinity()
    late = game.join("Late")
    assert (game.players[-1].state, game.players[-1].seat) == ("waiting", 4)
    assert (game.you(late).hand, game.you(late).actions) == (None, ())
    game.play_round("rrr").time_out()
    assert (game.players[-1].state, len(game.hand(late))) == ("playing", 9)


def test_a_deck_needs_four_cards_of_each_part_a_player():
    with refused("deck_too_small"):
        affinity(4, cards=small_deck(15))
    with refused("deck_too_small"):
        affinity(3, cards=small_deck(15)).join("Late")


@pytest.mark.parametrize("seed", range(10))
def test_nobody_draws_back_a_card_in_the_draw_that_replaces_it(seed):
    game = affinity(cards=small_deck(12), seed=seed, harmony_goal=30)
    for _ in range(3):
        hand = game.hand("p1")
        assert not set(game.send("p1", "joker", cards=hand).hand("p1")) & set(hand)
        played = {card.id for card in game.play_round("rrr").you("p2").sentence}
        assert not played & set(game.time_out().hand("p2"))
        assert len(game.hand("p2")) == 9


@pytest.mark.parametrize("expert", [["spice", "couple"], ["spice", "spice"], ["pets"]])
def test_expert_conditions_are_known_distinct_and_fewer_than_discords_goal(expert):
    with refused("invalid") as caught:
        AffinityTable("affinity", expert=expert, discord_goal=2 if "couple" in expert else 9)
    assert list(caught.value.errors) == ["options.expert"]


def test_overruling_moves_the_step_to_the_other_track():
    game = affinity().all_compose().guess_wrong()
    game.control("overrule_guess", emotion=game.board.last.emotion)
    assert (game.board.harmony, game.board.discord, game.turns[2].correct) == (1, 0, True)
    assert game.board.totem == "p2"


def test_overruling_finishes_a_game_only_at_a_rounds_last_sentence():
    game = affinity(harmony_goal=1).play_round("w")
    assert game.control("overrule_guess", emotion=game.board.last.emotion).status == "playing"
    game = affinity(harmony_goal=1).play_round("www").time_out()
    assert (
        game.control("overrule_guess", emotion=game.board.last.emotion).result.outcome == "victory"
    )


def test_overruling_reopens_a_game_where_it_would_have_gone_on():
    game = affinity(discord_goal=1).play_round("rrw")
    assert game.result.outcome == "defeat"
    game.control("overrule_guess", emotion=game.board.last.emotion)
    assert (game.status, game.phase, game.result) == ("playing", "reshuffling", None)
    assert game.time_out().board.round == 2


def test_a_winner_who_leaves_after_the_end_has_still_won():
    assert "p1" in affinity(harmony_goal=1).play_round("rrr").leave("p1").result.winners


def test_a_leaver_during_the_last_reveal_does_not_keep_the_others_from_winning():
    game = affinity(harmony_goal=3, reveal_seconds=6).all_compose()
    game.guess_right().time_out().guess_right().time_out().guess_right().leave("p3")
    assert (game.status, game.result.winners) == ("finished", ("p1", "p2"))


def test_whoever_played_to_the_end_wins_when_a_defeat_is_overruled():
    game = affinity(4, harmony_goal=4, discord_goal=1).play_round("rrrw").leave("p1")
    game.control("overrule_guess", emotion=game.board.last.emotion)
    assert game.result.winners == ("p1", "p2", "p3", "p4")


def test_the_recap_counts_who_understood_whom():
    game = affinity(expert=["spice"]).all_compose()
    meant, mistaken = game.meant, game.not_meant
    recap = game.send("p2", "vote", emotion=meant).guess_wrong().guess_right().recap()
    assert [(step.harmony, step.discord) for step in recap.timeline] == [(0, 2), (1, 2)]
    assert [(p.sentences, p.understood, p.guesses, p.right_guesses) for p in recap.players] == [
        (1, 1, 1, 0),
        (0, 0, 1, 1),
        (1, 0, 0, 0),
    ]
    assert {(u.author, u.guesser, u.right, u.total) for u in recap.understanding} == {
        ("p3", "p2", 1, 1),
        ("p3", "p1", 0, 1),
        ("p1", "p2", 1, 1),
    }
    assert (meant, mistaken, 1) in [(c.emotion, c.guess, c.count) for c in recap.confusions]
