"""Each rule of the published game that a server can enforce."""

import pytest

from gamenight.games.aficionado.cards import Riddle, Side
from tests.games.aficionado_table import AficionadoTable, aficionado, in_teams, small_deck
from tests.games.tabletop import refused


def test_the_pile_has_45_shuffled_cards_of_three_riddles_a_side():
    games = [aficionado(seed=seed, side=side) for seed in range(5) for side in "ab"]
    assert {(game.board.cards_left, len(game.card)) for game in games} == {(44, 3)}
    assert len({tuple(game.card) for game in games}) > 5


def test_the_informal_game_keeps_no_score_and_has_no_winner():
    game = aficionado(2, target=None).won_by(*["p2", "p1"] * 8)
    assert (game.status, game.board.scores) == ("playing", ())
    assert game.control("end").result.winners == ()


@pytest.mark.parametrize("side", ["a", "b", "random"])
def test_one_side_serves_the_whole_game(side):
    game = aficionado(cards=small_deck(12, "ab"), side=side).won_by("p2", "p1", "p2")
    assert {turn.solution.split()[3][0] for turn in game.turns.values()} == {game.board.side}
    assert side in ("random", game.board.side)


def test_whoever_last_turned_off_a_television_reads_first():
    assert AficionadoTable("aficionado").start(first="p3").reader == "p3"


def test_only_the_reader_sees_the_card():
    game = aficionado()
    assert len(game.you("p1").riddles) == 3
    assert (game.you("p2").riddles, game.choose().you("p2").riddle) == (None, None)


def test_the_reader_chooses_one_of_the_three_riddles_on_the_card():
    game = aficionado(cards=small_deck(6))
    elsewhere = next(riddle.id for riddle in small_deck(6) if riddle.id not in game.card)
    with refused("not_on_card"):
        game.send("p1", "choose", riddle=elsewhere)
    assert game.you("p1").riddle is None
    third = game.card[2]
    assert game.send("p1", "choose", riddle=third).you("p1").riddle.id == third


def test_the_three_parts_are_read_one_after_another_and_can_be_heard_again():
    game = aficionado().read_out(parts=1)
    parts = game.you("p1").riddle.parts
    for part in (1, 3):
        with refused("out_of_order"):
            game.send("p1", "read", part=part)
    assert game.board.parts == parts[:1]
    assert game.send("p1", "read", part=2).send("p1", "read", part=3).board.parts == parts


@pytest.mark.parametrize("parts", [0, 1, 2])
def test_nobody_speaks_before_the_third_part(parts):
    with refused("too_early"):
        aficionado().read_out(parts).send("p2", "buzz")


def test_the_first_hand_raised_gets_the_floor():
    game = aficionado().read_out().send("p3", "buzz")
    with refused("floor_taken"):
        game.send("p2", "buzz")
    assert game.board.floor == "p3"


def test_a_player_may_call_out_the_answer_with_no_buzzer():
    game = aficionado().read_out().send("p1", "award", player="p3")
    assert (game.points["p3"], game.reader) == (1, "p3")


def test_an_answer_must_be_exact():
    game = aficionado(answers="typed").read_out().send("p2", "buzz")
    game.send("p2", "answer", text=game.solution.rpartition(" ")[0])
    game.send("p1", "judge", player="p2", correct=False)
    assert (game.board.locked_out, game.points["p2"]) == (("p2",), 0)


def test_an_answer_must_come_with_no_hesitation():
    game = aficionado().read_out().send("p2", "buzz").time_out()
    assert (game.phase, game.board.locked_out) == ("open", ("p2",))


def test_a_right_answer_scores_a_point_takes_the_card_and_reads_next():
    game = aficionado()
    card = game.card
    game.won_by("p3")
    assert (game.points, game.reader) == ({"p1": 0, "p2": 0, "p3": 1}, "p3")
    assert (game.board.cards_left, set(game.card) & set(card)) == (43, set())


def test_after_a_wrong_answer_the_others_may_try():
    game = aficionado().read_out().answer("p2", False)
    with refused("locked_out"):
        game.send("p2", "buzz")
    assert game.answer("p3", True).points == {"p1": 0, "p2": 0, "p3": 1}


def test_the_reader_may_give_a_hint():
    game = aficionado().read_out().send("p1", "hint", text="A film").send("p1", "hint")
    assert game.board.hints == ("A film", game.you("p1").riddle.hint)


def test_if_nobody_finds_it_the_reader_gives_the_solution_and_stays_on_the_same_card():
    game = aficionado()
    card = game.card
    solution = game.read_out().solution
    game.answer("p2", False).answer("p3", False)
    assert (game.board.last.solution, game.board.last.winner) == (solution, None)
    assert (game.reader, game.card) == ("p1", card[1:])


def test_the_first_to_seven_points_wins():
    game = aficionado().won_by(*["p2", "p3"] * 6)
    assert game.status == "playing"
    assert (game.won_by("p2").result.outcome, game.result.winners) == ("won", ("p2",))


@pytest.mark.parametrize("teams", [["ABC"], ["AB", "C"], ["ABCD", "EF"], ["AB", "CD", "E"]])
def test_ole_takes_teams_of_two_or_three(teams):
    with refused("bad_teams"):
        in_teams(*teams).start()


def test_the_team_that_shouts_ole_gets_the_floor_and_any_member_answers():
    game = in_teams("AB", "CDE", answers="typed").start().read_out().send("p3", "buzz")
    with refused("not_your_turn"):
        game.send("p2", "answer", text=game.solution)
    game.send("p5", "answer", text=game.solution)
    assert (game.points, game.reader) == ({"t1": 0, "t2": 1}, "p3")


def test_a_french_riddle_plays_with_its_accents_intact():
    parts = ("Il pleut, il pleut…", "Petit à petit, l’oiseau…", "Obéir au doigt et…")
    solution = "Bergère fait son nid à l’œil."
    cards = [Riddle(f"r{n}", Side.A, parts, solution, (), None) for n in range(3)]
    game = aficionado(cards=cards, answers="typed").read_out()
    assert game.board.parts == parts
    game.send("p2", "buzz").send("p2", "answer", text="bergere fait son nid a l'oeil")
    assert (game.board.last.solution, game.board.last.winner.player) == (solution, "p2")
