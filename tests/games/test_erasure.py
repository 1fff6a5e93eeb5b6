"""Coming back to a seat, and being erased from one."""

import msgspec
import pytest

from gamenight.sessions.history import History
from tests.games.affinity_table import affinity
from tests.games.aficionado_table import aficionado, in_teams, small_deck
from tests.games.tabletop import Tabletop, refused


def with_guest(**options):
    game = aficionado(**options)
    game.join("Rude", guest="phone")
    return game


def everything(game):
    rows = History(game.table, [*game.turns.values()]).rows()
    return msgspec.json.encode([game.table.session, game.events, game.recap(), rows]).decode()


def test_a_guest_who_left_gets_their_seat_back_with_its_points_and_its_lock_out():
    game = with_guest().won_by("p4", "p1").read_out().answer("p4", False).leave("p4")
    assert game.join("Polite", guest="phone") == "p4"
    assert [(seat.name, seat.state) for seat in game.players[3:]] == [("Polite", "playing")]
    assert (game.points["p4"], game.you("p4").actions) == (1, ())


def test_a_guest_comes_back_to_their_own_team():
    game = in_teams("AB", "CD").start()
    late = game.join("Late", guest="phone", team_name="CD")
    game.leave(late).join("Late", guest="phone", team_name="New")
    assert [team.players for team in game.teams] == [("p1", "p2"), ("p3", "p4", late)]


def test_coming_back_obeys_the_lock_the_size_of_the_table_and_its_names():
    game = with_guest().leave("p4")
    with refused("name_taken"):
        game.join("Ana", guest="phone")
    with refused("locked"):
        game.fork().control("lock").join("Rude", guest="phone")
    for number in range(9):
        game.join(f"Guest {number}")
    with refused("table_full"):
        game.join("Rude", guest="phone")


def test_neither_a_name_nor_a_seated_guest_wins_a_seat():
    assert with_guest().leave("p4").join("Rude") == "p5"
    assert with_guest().leave("p1").leave("p2").leave("p3").join("Cléo") == "p5"
    assert (game := with_guest()).join("Twin", guest="phone") == "p5"
    assert game.leave("p4").join("Triplet", guest="phone") == "p6"


def test_erasing_takes_a_name_its_hints_and_its_answers_and_leaves_everything_else():
    game = with_guest(answers="typed").update("p4", name="Ruder").read_out()
    game.send("p2", "buzz").send("p2", "answer", text="Same words")
    game.send("p4", "buzz").send("p4", "answer", text="Same words")
    game.send("p1", "hint", text="Kind hint").send("p1", "award", player="p4").read_out()
    game.send("p4", "hint", text="Rude hint").send("p2", "buzz").erase("p4")
    assert "Rude" not in everything(game)
    assert [tried.text for tried in game.board.last.attempts] == ["Same words", "(erased)", None]
    assert game.turns[1] == game.board.last
    told = [(e["player"], e["text"]) for e in game.events if e["type"] in ("hint", "answer")]
    assert told == [
        *(("p2", "Same words"), ("p4", "(erased)")),
        *(("p1", "Kind hint"), ("p4", "(erased)")),
    ]
    seat = game.players[3]
    assert (seat.name, seat.state, game.points["p4"]) == ("Player 4", "left", 1)
    assert [seat.erased for seat in game.leave("p3").players] == [False, False, False, True]


def test_the_hints_still_on_the_board_in_a_reveal_are_their_readers():
    game = aficionado(4, reveal_seconds=None).read_out().send("p1", "hint", text="Rude hint")
    game.send("p1", "award", player="p2")
    assert game.fork().erase("p2").board.hints == ("Rude hint",)
    assert game.erase("p1").board.hints == ("(erased)",)


@pytest.mark.parametrize("ruled", [False, True])
def test_a_near_miss_belongs_to_the_teammate_who_typed_it(ruled):
    game = in_teams("AB", "CDE", answers="typed", cards=small_deck(6)).start().read_out()
    game.send("p3", "buzz").send("p4", "answer", text=game.solution.replace("exactly", "Rude"))
    if ruled:
        game.send("p1", "judge", player="p3", correct=False)
    assert "Rude" in everything(game.fork().erase("p5"))
    assert "Rude" not in everything(game.erase("p4"))


def test_an_erased_guest_stays_out_also_of_the_rematch_until_the_host_readmits_them():
    game = with_guest().erase("p4")
    for table in (game, game.fork().control("end").rematch()):
        with refused("removed"):
            table.join("Sorry", guest="phone")
    assert game.readmit("p4").leave("p4").join("Sorry", guest="phone") == "p4"


def test_someone_who_left_the_lobby_is_erased_from_its_log_with_the_seat_that_they_took_next():
    game = Tabletop("affinity")
    game.leave(game.join("Rude", guest="phone")).join("Ruder", guest="phone")
    assert "Rude" not in everything(game.erase("p4"))
    assert [seat.name for seat in game.players] == ["Ana", "Bo", "Cléo"]
    with refused("removed"):
        game.join("Sorry", guest="phone")
    with refused("not_found"):
        game.erase("p6")


def test_of_two_who_sit_with_one_guest_only_the_one_named_is_erased():
    game = with_guest()
    game.erase(game.join("Twin", guest="phone"))
    assert [seat.name for seat in game.players[3:]] == ["Rude", "Player 5"]


def test_a_finished_game_keeps_its_result_and_erasing_twice_changes_no_more():
    game = affinity(harmony_goal=1).play_round("rrr")
    result, board = game.result, game.board
    players = game.erase("p2").players
    assert (game.erase("p2").players, game.result, game.board) == (players, result, board)
    assert '"Bo"' not in everything(game)


def test_a_team_that_is_named_after_them_gets_a_plain_name():
    game = Tabletop("aficionado-box", 0, teams=True)
    for name, team in (("Al", "AL & Bo"), ("Bo", "AL & Bo"), ("Cy", "Alps"), ("Di", "Alps")):
        game.join(name, team_name=team)
    game.start().update("p1", name="Alan").erase("p1")
    assert [team.name for team in game.teams] == ["Team 1", "Alps"]


def test_a_name_that_passed_to_someone_else_stays_theirs_in_a_teams_scores():
    game = in_teams("AB", "CD").start().update("p1", name="Rude").update("p1", name="Al")
    game.update("p2", name="Rude").erase("p1")
    members = [e["scores"][0]["members"] for e in game.events if e["type"] == "update"]
    assert members == [["Player 1", "B"], ["Player 1", "B"], ["Player 1", "Rude"]]


def test_a_team_that_broke_up_in_the_lobby_loses_their_name_too():
    game = Tabletop("aficionado", teams=True)
    game.update(game.join("Rude", team_name="Rude rules"), team_name="Owls").erase("p4")
    assert [event["team_name"] for event in game.events if "team_name" in event] == ["Team", "Owls"]


def test_a_start_that_release_1_0_logged_names_nobody_and_the_scores_after_it_are_still_cleaned():
    game = in_teams("AB", "CD").update("p1", name="Rude").start().won_by("p3")
    game.events = [
        {field: value for field, value in event.items() if field not in ("name", "players")}
        for event in game.events
    ]
    assert "Rude" not in everything(game.erase("p1"))


def test_the_neutral_words_are_in_the_tables_language():
    game = aficionado()
    game.table = game.table.having(language="fr-CA")
    assert game.erase("p2").players[1].name == "Joueur 2"
