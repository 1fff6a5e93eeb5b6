"""What the TV says of ties, leavers, teams, votes and pauses, while a game goes on."""

import pytest

from gamenight_dashboard.tv import recap
from gamenight_dashboard.widgets.typography import plain
from gamenight_dashboard.words import Words
from tests.games.affinity_table import affinity
from tests.games.aficionado_table import aficionado, in_teams
from tests.games.tabletop import Tabletop
from tests.harness.components import bars, cells, figures, having, legend, texts
from tests.harness.tv import PAGE, as_json, night_at, recap_at, scene_at

pytestmark = pytest.mark.usefixtures("drawing")


def shown(game, classes):
    return texts(scene_at(game).blocks, classes)


def test_a_tie_is_named_as_one_at_the_ending():
    game = aficionado().won_by(*["p2", "p3"] * 3).control("end")
    assert scene_at(game).says == "The game was ended Bo & Cléo tie with 3"


def test_a_winner_is_still_named_when_the_others_have_gone_home():
    game = aficionado(target=1).won_by("p2").leave("p1").leave("p3")
    assert scene_at(game).says == "We have a winner! Bo"


def test_a_leaver_keeps_a_dimmed_lane_and_leads_at_the_ending():
    game = aficionado(4).won_by("p2", "p3", "p2").leave("p2")
    (lane,) = having(scene_at(game).blocks, "lane left")
    assert texts(lane, "who") + texts(lane, "points") == ["Bo (left)", "2"]
    assert lane.props["style"]["top"] == "0.00rem"
    assert texts(night_at(game), "meter left") == ["Bo (left)2/7"]
    assert scene_at(game.control("end")).says == "The game was ended Bo (left) leads with 2"
    race, answers = figures(recap_at(game))
    assert race.data[0].opacity < race.data[1].opacity
    assert answers.data[0].marker.opacity[0] < answers.data[0].marker.opacity[1]


def test_a_team_has_left_only_when_all_its_players_have():
    game = in_teams("AB", "CD", "EF").start().leave("p4").leave("p5").leave("p6")
    assert shown(game, "who") == ["ABA & B", "CDC & D (left)", "EF (left)E (left) & F (left)"]
    assert len(shown(game, "lane left")) == 1


def test_a_race_with_no_room_for_every_leaver_keeps_the_best_and_counts_the_rest():
    game = aficionado(12).won_by("p6", "p12")
    for number in range(2, 7):
        game.leave(f"p{number}").join(f"Guest {number}")
    assert shown(game, "lane left") == ["Bo (left)B0", "Cléo (left)C0", "Fay (left)F1"]
    assert shown(game, "more") == ["and 2 more who left"]


def test_the_table_s_vote_is_not_put_in_the_reader_s_mouth():
    game = affinity(4, reveal_seconds=None).all_compose()
    reader, author = game.board.totem, game.board.sentence.author
    meant, other = game.meant, game.not_meant
    for voter in set(game.table.ctx.present) - {author}:
        game.send(voter, "vote", emotion=meant if voter == reader else other)
    game.time_out()
    guess = texts(having(scene_at(game).blocks, "pair"), "card")[1]
    assert guess == f"The table guessed, by its vote{other.title()}"
    faces = [face.props["alt"] for face in having(having(scene_at(game).blocks, "seats"), "face")]
    assert sorted(faces) == sorted([meant.title(), other.title(), other.title()])
    assert f"The table’s guess: {other.title()}." in scene_at(game).says


def test_a_sentence_that_nobody_guessed_is_nobody_s_guess():
    game = affinity(reveal_seconds=None).all_compose().time_out()
    assert texts(having(scene_at(game).blocks, "pair"), "card")[1].startswith("Nobody guessed")


def test_votes_that_are_tied_are_not_taken_for_silence():
    game = affinity(reveal_seconds=None).all_compose()
    first, second, *_ = set(game.table.ctx.present) - {game.table.session.state.unread[0]}
    game.send(first, "vote", emotion=game.meant).send(second, "vote", emotion=game.not_meant)
    guess = texts(having(scene_at(game.time_out()).blocks, "pair"), "card")[1]
    assert guess.startswith("The votes were tied")


def test_a_typed_answer_is_its_typist_s_and_the_team_finds_the_riddle():
    game = in_teams("AB", "CD", "EF", answers="typed", reveal_seconds=None).start().read_out()
    game.send("p3", "buzz").send("p4", "answer", text="Ducks")
    assert shown(game, "asides") == ["D: Ducks"]
    game.send("p5", "buzz").send("p6", "answer", text=game.solution)
    assert shown(game, "call") == ["EF got it!Typed by F"]
    answers = dict(bars(figures(recap_at(game.control("end")))[1]))
    assert [answers[name] for name in "CDEF"] == ["0/0", "0/1", "0/0", "1/1"]


def test_wrong_answers_that_have_made_way_are_counted():
    game = aficionado(6, answers="typed").read_out()
    for player in ("p2", "p3", "p4"):
        game.send(player, "buzz").send(player, "answer", text="Ducks")
    asides = texts(having(scene_at(game).blocks, "asides"), "fit")
    assert asides == ["1 earlier answer", "Cléo: Ducks", "Dev: Ducks"]


def test_a_pause_says_whose_it_is_and_the_time_left():
    game = affinity(shared_controls=True)
    game.now += 45_500
    game.send("p2", "pause")
    assert shown(game, "curtain") == ["PausedBo paused the game.1:15 left on the clock"]


def test_a_token_at_its_goal_or_past_it_has_arrived():
    game = affinity(8, harmony_goal=4).play_round("rrrrrrr")
    (board,) = having(scene_at(game).blocks, "board")
    said = "Harmony has arrived, and is at step 7. Discord: step 0 of 10."
    assert board.props["aria-label"] == said
    assert [len(having(token, "icon-done")) for token in having(board, "token")] == [1, 0]
    meters = having(night_at(game), "meter")
    assert [plain(meter) for meter in meters] == ["Harmony7", "Discord0/10"]
    assert [len(having(meter, "icon-flag")) for meter in meters] == [1, 0]


def test_names_that_begin_alike_head_the_rows_whole_and_numbers_head_the_columns():
    game = affinity().update("p1", name="Jean-Baptiste").update("p2", name="Jean-Bernard")
    understanding = figures(recap_at(game.play_round("rrr").control("end")))[1]
    assert understanding.layout.xaxis.ticktext == ("[1]", "[2]", "[3]")
    assert cells(understanding)["Jean-Baptiste", "Jean-Bernard"] == "1/1"


def test_a_window_too_small_for_twelve_lines_says_how_many_it_leaves_out():
    game = aficionado(12).won_by("p2").control("end")
    race = having(recap_at(game, rem=10), "chart")[0]
    assert len(legend(figures(race)[0])) == 9
    assert plain(race) == "The race (3 more not shown)"


def test_the_recap_of_an_ending_that_was_taken_back_is_never_drawn():
    game = Tabletop("aficionado-box", target=1).start().control("award", player="p2")
    first = recap.ended(as_json(game.view()), Words())
    reply = {"tag": recap.ask(first)["tag"], "status": 200, "body": as_json(game.recap())}
    assert having(recap.draw(reply, first, None, PAGE, "en"), "chart")
    game.control("undo").control("award", player="p3")
    second = recap.ended(as_json(game.view()), Words())
    assert recap.draw(reply, second, None, PAGE, "en") is None
