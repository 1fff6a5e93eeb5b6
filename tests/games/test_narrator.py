"""Aficionado with a narrator: our own variant, for one player and up."""

import msgspec
import pytest

from gamenight.games.aficionado.answers import judge_kindly
from gamenight.games.aficionado.cards import Riddle, Side
from gamenight.sessions.history import History
from gamenight.sessions.table import HOST, SPECTATOR, Viewer
from tests.games.aficionado_table import AficionadoTable, in_teams, small_deck
from tests.games.tabletop import Tabletop, refused


class Narrated(AficionadoTable):
    @property
    def solution(self):
        return self.table.cards.by_id[self.table.session.state.reading.riddle].solution

    @property
    def near(self):
        return self.solution.replace("solution", "answer")

    def open(self):
        while self.phase != "open":
            self.time_out()
        return self

    def type(self, player, text):
        return self.send(player, "answer", text=text)

    def everything_shown_to(self, viewer):
        return msgspec.json.encode([self.view(viewer), self.events, self.recap()]).decode()


def narrated(players=2, riddles=30, **options):
    return Narrated(
        "aficionado", players, cards=small_deck(riddles), narrator=True, **options
    ).start()


def two_teams():
    game = in_teams("AB", "CD", narrator=True, cards=small_deck(30)).start()
    game.__class__ = Narrated
    return game.open()


def test_one_player_can_play_for_points_and_answers_are_typed_whatever_was_asked():
    game = narrated(1, answers="spoken", target=2)
    assert (game.options.answers, game.reader) == ("typed", "narrator")
    for _ in range(2):
        game.open().type("p1", game.solution).time_out()
    assert (game.result.outcome, game.result.winners) == ("won", ("p1",))
    assert {turn.reader for turn in game.turns.values()} == {"narrator"}


def test_the_parts_come_part_seconds_apart_and_never_show_as_a_deadline():
    game = narrated(part_seconds=4)
    for seconds, parts in (0, 1), (3.9, 1), (0.1, 2), (3.9, 2):
        assert len(game.pass_time(seconds).board.parts) == parts
        assert (game.phase, game.deadline) == ("reading", None)
        with refused("too_early"):
            game.type("p1", game.solution)
    assert (len(game.pass_time(0.1).board.parts), game.phase) == (3, "open")
    assert [(e["type"], e["player"]) for e in game.events[-3:]] == [("read", None)] * 3


@pytest.mark.parametrize(("buzz_seconds", "after"), [(40, 20), (None, 30)])
def test_the_hint_comes_once_halfway_and_does_not_move_the_deadline(buzz_seconds, after):
    game = narrated(buzz_seconds=buzz_seconds).open()
    deadline = game.deadline
    assert game.pass_time(after - 5).type("p1", "No").pass_time(4.9).board.hints == ()
    assert len(game.pass_time(0.1).board.hints) == 1
    assert (len(game.pass_time(after - 1).board.hints), game.deadline) == (1, deadline)


def test_a_pause_holds_the_hint_back_for_as_long_as_it_lasts():
    game = narrated().open().pass_time(20).control("pause").pass_time(600).control("resume")
    assert game.pass_time(9.9).board.hints == ()
    assert game.pass_time(0.1).board.hints


def test_a_riddle_with_no_hint_gets_none():
    cards = [msgspec.structs.replace(riddle, hint=None) for riddle in small_deck(3)]
    game = Narrated("aficionado", 1, cards=cards, narrator=True).start().open()
    assert game.time_out().phase == "revealing"


def test_skipping_the_reading_shows_the_rest_of_it():
    game = narrated().pass_time(0).control("skip")
    assert (game.phase, len(game.board.parts)) == ("open", 3)


def test_there_is_no_buzzer_and_no_player_does_the_reader_s_part():
    game = narrated().open()
    with refused("wrong_phase"):
        game.send("p1", "buzz")
    with refused("not_your_turn"):
        game.send("p1", "award", player="p1")


def test_a_wrong_answer_is_public_and_locks_out_and_the_others_go_on():
    game = narrated().open().type("p1", "No idea")
    assert [(tried.player, tried.text) for tried in game.board.attempts] == [("p1", "No idea")]
    assert game.you("p1").tries_left == 0
    with refused("locked_out"):
        game.type("p1", game.solution)
    game.type("p2", game.solution.replace("solution", "salutian"))
    assert game.points == {"p1": 0, "p2": 1}
    counts = [(p.buzzes, p.right_answers, p.wrong_answers) for p in game.recap().players]
    assert counts == [(0, 0, 1), (0, 1, 0)]
    told = History(game.table, [*game.turns.values()])
    assert [told.rows(language)[0]["reader"] for language in (None, "fr")] == [
        "narrator",
        "narrateur",
    ]


def test_a_near_miss_is_told_to_its_author_alone_and_the_third_locks_them_out():
    game = narrated().open()
    near = game.near
    for left in 2, 1, 0:
        assert "answer" in game.you("p1").actions
        you = game.type("p1", near).you("p1")
        assert (you.near_miss, you.tries_left) == (near, left)
    assert (game.board.locked_out, game.board.attempts) == (("p1",), ())
    assert game.send("p2", "pass").phase == "revealing"
    for viewer in SPECTATOR, HOST, Viewer("p2"):
        assert near not in game.everything_shown_to(viewer)
    assert (game.open().you("p1").near_miss, game.you("p1").tries_left) == (None, 3)


def test_the_third_try_can_still_win():
    game = narrated(1).open()
    assert game.type("p1", game.near).type("p1", game.near).type("p1", game.solution).points["p1"]


def test_a_team_shares_its_tries_but_not_their_words():
    game = two_teams()
    game.type("p1", game.near).type("p1", game.near)
    assert (game.you("p2").tries_left, game.you("p2").near_miss) == (1, None)
    assert game.you("p3").tries_left == 3
    game.type("p2", game.near)
    with refused("locked_out"):
        game.type("p1", game.solution)
    assert game.type("p4", game.solution).points == {"t1": 0, "t2": 1}


def test_coming_back_gives_no_more_tries():
    game = narrated().open()
    assert game.type("p1", game.near).leave("p1").readmit("p1").you("p1").tries_left == 2


def test_erasing_a_player_erases_their_near_misses():
    game = narrated().open()
    near = game.near
    game.type("p1", near).erase("p1")
    assert near not in msgspec.json.encode(game.table.session).decode()


def test_three_riddles_in_a_row_with_no_move_pause_the_game():
    game = narrated()
    game.open().pass_time(61).open().send("p1", "pass").pass_time(3600)
    assert (game.pause_reason, len(game.turns), game.due) == ("idle", 5, None)
    assert len(game.control("resume").pass_time(3600).turns) == 8


def test_a_host_who_skips_is_no_absent_table():
    game = narrated()
    for _ in range(5):
        game.open().control("skip")
    assert game.status == "playing"


def test_the_narrator_reads_every_riddle_once_with_no_reshuffle():
    game = narrated(1, riddles=8, target=30)
    while not game.result:
        game.open().type("p1", game.solution).time_out()
    assert len({turn.solution for turn in game.turns.values()}) == len(game.turns) == 8
    assert game.result.outcome == "exhausted"
    assert "reshuffle" not in {event["type"] for event in game.events}


def test_the_narrator_stays_the_reader_through_leavers_latecomers_and_overrulings():
    game = narrated(1).open().leave("p1")
    assert game.pause_reason == "too_few_players"
    late = game.join("Zoe")
    game.control("resume").control("overrule_winner", player=late).open()
    assert (game.reader, game.points[late]) == ("narrator", 1)


def test_only_a_narrated_game_is_kept_from_release_1_0():
    game = narrated(3).control("end")
    assert game.table.oldest_format == 2
    assert game.rematch(narrator=False).table.oldest_format == 1
    assert game.options.answers == "spoken"


@pytest.mark.parametrize(
    ("solution", "typed", "verdict"),
    [
        ("The cat gathers no moss", "the cat gather no mos", "right"),
        ("The cat gathers no moss", "thecat gahters no moss", "right"),
        ("The cat gathers no moss", "the kat gather no mos", "near"),
        ("The cat gathers no moss", "the dog gathers no moss", "near"),
        ("The cat gathers no moss", "a dog barks", "wrong"),
        ("A stitch saves nine lives", "a stich saves 9 lives", "right"),
        ("A stitch saves nine lives", "a stitch saves 7 lives", "near"),
        ("A stitch saves nine lives", "a stitch saves seven lives", "near"),
        ("Cat", "cut", "near"),
    ],
)
def test_a_slip_of_up_to_two_letters_is_right(solution, typed, verdict):
    assert judge_kindly(typed, Riddle("r", Side.A, (), solution, (), None)) == verdict


def test_a_table_with_too_few_people_is_told_what_it_needs():
    with refused("no_bots") as refusal:
        Tabletop("aficionado").add_bot()
    assert "narrator" in str(refusal.value)
    with refused("too_few_players") as refusal:
        Tabletop("aficionado", players=0, narrator=True).control("start")
    assert "needs a player;" in str(refusal.value)
