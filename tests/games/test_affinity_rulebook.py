"""Each rule of the published game that a server can enforce."""

from collections import Counter

import pytest

from gamenight.games.affinity.views import Handicap
from tests.games.affinity_table import AffinityTable, affinity
from tests.games.tabletop import refused


def test_three_to_eight_people_play():
    with refused("too_few_players"):
        affinity(2)
    with refused("table_full"):
        affinity(8).join("Ninth")


def test_both_tokens_start_at_zero_beside_four_emotions_and_three_jokers():
    board = affinity().board
    assert (board.harmony, board.discord, board.jokers) == (0, 0, 3)
    assert board.emotions == ("beautiful", "fun", "creepy", "sad")


def test_each_player_draws_three_cards_of_each_part_and_an_emotion():
    game = affinity(8)
    for seat in game.players:
        you = game.you(seat.id)
        assert [len(you.hand.beginning), len(you.hand.middle), len(you.hand.end)] == [3, 3, 3]
        assert you.emotion in game.board.emotions
    assert len({card for seat in game.players for card in game.hand(seat.id)}) == 72


def test_emotions_come_from_a_shuffled_pile_with_as_many_of_each():
    games = [affinity(8, seed=seed) for seed in range(100)]
    dealt = Counter(game.you(seat.id).emotion for game in games for seat in game.players)
    assert len(dealt) == 4
    assert all(160 < count < 240 for count in dealt.values())


def test_one_player_starts_with_the_totem():
    assert affinity().all_compose().board.totem == "p1"
    assert AffinityTable("affinity").start(first="p3").all_compose().board.totem == "p3"


def test_everyone_composes_at_the_same_time_and_in_secret():
    game = affinity().compose("p3", "p1")
    assert (game.phase, game.board.composed, game.board.sentence) == (
        "composing",
        ("p1", "p3"),
        None,
    )
    with refused("already_composed"):
        game.compose("p1")
    assert game.compose("p2").phase == "guessing"


def test_a_sentence_takes_one_card_of_each_part_from_the_hand():
    game = affinity()
    beginning, other, _, middle, _, _, end, _, _ = game.hand("p1")
    with refused("card_not_in_hand"):
        game.send("p1", "compose", beginning=beginning, middle=other, end=end)
    with refused("card_not_in_hand"):
        game.send("p2", "compose", beginning=beginning, middle=middle, end=end)
    game.send("p1", "compose", beginning=beginning, middle=middle, end=end)
    assert len(game.hand("p1")) == 6
    assert not {beginning, middle, end} & set(game.hand("p1"))


def test_each_sentence_goes_to_the_right_and_the_totem_moves_on():
    game = affinity(4).play_round("rrrr")
    assert [(turn.author, turn.reader) for turn in game.turns.values()] == [
        ("p4", "p1"),
        ("p1", "p2"),
        ("p2", "p3"),
        ("p3", "p4"),
    ]


def test_everyone_can_read_the_sentence_at_the_totem():
    game = affinity().all_compose()
    composed = game.you("p3").sentence
    assert game.board.sentence.cards == composed
    assert game.board.sentence.text == " ".join(card.text for card in composed)


def test_the_players_discuss_but_the_author_stays_silent():
    game = affinity().all_compose().send("p2", "vote", emotion="sad")
    assert game.send("p2", "vote", emotion="fun").board.sentence.votes == {"p2": "fun"}
    for move in ("vote", "guess"):
        with refused("not_your_turn"):
            game.send("p3", move, emotion="sad")


def test_the_totem_holder_has_the_last_word():
    game = affinity().all_compose()
    game.send("p2", "vote", emotion=game.meant)
    with refused("not_your_turn"):
        game.send("p2", "guess", emotion=game.meant)
    assert not game.guess_wrong().board.last.correct


def test_the_author_shows_the_emotion_after_the_guess():
    game = affinity().all_compose()
    meant = game.meant
    assert game.board.last is None
    assert game.guess_wrong().board.last.emotion == meant


def test_a_right_guess_moves_harmony_and_a_wrong_one_discord():
    game = affinity().all_compose().guess_right()
    assert (game.board.harmony, game.board.discord) == (1, 0)
    game.guess_wrong()
    assert (game.board.harmony, game.board.discord) == (1, 1)


def test_a_new_round_brings_new_emotions_and_one_card_of_each_part():
    game = affinity(8)
    emotions = [game.you(seat.id).emotion for seat in game.players]
    kept = set(game.play_round("r" * 8).hand("p1"))
    assert game.phase == "reshuffling"
    game.time_out()
    assert (game.phase, game.board.round, game.board.composed) == ("composing", 2, ())
    assert len(set(game.hand("p1")) - kept) == 3
    assert len(game.hand("p1")) == 9
    assert [game.you(seat.id).emotion for seat in game.players] != emotions


def test_the_round_is_finished_even_after_harmony_reaches_its_goal():
    game = affinity(harmony_goal=1).play_round("rr")
    assert game.status == "playing"
    assert game.guess_right().status == "finished"
    assert (game.phase, game.board.harmony) == (None, 3)


@pytest.mark.parametrize(
    ("guesses", "outcome", "winners"),
    [("rrrw", "victory", ("p1", "p2", "p3", "p4")), ("rrww", "draw", ()), ("rwww", "defeat", ())],
)
def test_the_whole_team_shares_a_victory_a_draw_or_a_defeat(guesses, outcome, winners):
    result = affinity(4, harmony_goal=2, discord_goal=2).play_round(guesses).result
    assert (result.outcome, result.winners) == (outcome, winners)


def test_a_joker_replaces_as_many_cards_as_the_player_likes():
    game = affinity()
    before = game.hand("p1")
    game.send("p1", "joker", cards=before[:4])
    assert set(game.hand("p1")) & set(before) == set(before[4:])
    hand = game.you("p1").hand
    assert [len(hand.beginning), len(hand.middle), len(hand.end)] == [3, 3, 3]


def test_a_joker_is_played_at_any_time_and_the_team_has_three_for_the_whole_game():
    game = affinity(reveal_seconds=6).all_compose()
    game.send("p3", "joker", cards=game.hand("p3")[:1]).guess_right()
    assert game.send("p1", "joker", cards=game.hand("p1")[:1]).phase == "revealing"
    game.time_out().guess_right().time_out().guess_right().time_out()
    assert game.send("p2", "joker", cards=game.hand("p2")[:1]).phase == "reshuffling"
    with refused("no_jokers"):
        game.time_out().send("p1", "joker", cards=game.hand("p1")[:1])


def test_the_family_game_has_no_creepy_cards():
    games = [affinity(8, family=True, seed=seed) for seed in range(10)]
    dealt = {game.you(seat.id).emotion for game in games for seat in game.players}
    assert dealt == set(games[0].board.emotions) == {"beautiful", "fun", "sad"}
    with refused("invalid"):
        games[0].all_compose().send("p1", "guess", emotion="creepy")


@pytest.mark.parametrize(("family", "child"), [(True, False), (False, True), (True, True)])
def test_children_change_cards_for_free_in_the_family_game(family, child):
    game = AffinityTable("affinity", family=family).update("p1", child=child).start()
    card = game.hand("p1")[0]
    if family and child:
        assert card not in game.send("p1", "swap", cards=[card]).hand("p1")
        assert game.board.jokers == 3
    else:
        with refused("not_a_child"):
            game.send("p1", "swap", cards=[card])


@pytest.mark.parametrize("conditions", range(7))
def test_each_expert_condition_starts_discord_one_square_ahead(conditions):
    assert affinity(expert=list(Handicap)[:conditions]).board.discord == conditions
