"""Affinity's bots."""

from contextlib import nullcontext

import pytest

from gamenight.games.affinity import feelings
from gamenight.games.affinity.cards import SentenceCard
from gamenight.sessions import seats
from gamenight.sessions.table import Viewer
from tests.games.affinity_table import AffinityTable, small_deck
from tests.games.tabletop import Tabletop, refused


def seated(layout, pace=2, **options):
    """A lobby with a person for each `P` and a bot for each `b`."""
    game = AffinityTable("affinity", 0, **{"reveal_seconds": 0} | options)
    for number, kind in enumerate(layout):
        game.add_bot(pace) if kind == "b" else game.join(f"Person {number}")
    return game


def discussing(layout, author, **options):
    """At the instant when the sentence of `author` is read."""
    game = seated(layout, **options).start(first=f"p{int(author[1:]) % len(layout) + 1}")
    game.compose(*game.table.ctx.people)
    while game.phase == "composing":
        game.time_out()
    assert game.board.sentence.author == author
    return game


def own_reading(game):
    board = game.board
    return feelings.reading(board.sentence.cards, board.emotions, game.table.cards.evidence)


def others_than(emotion, game):
    return [other for other in game.board.emotions if other != emotion]


def test_a_bot_composes_its_best_sentence_at_its_pace_whatever_the_others_do():
    game = seated("PbP", pace=5).start()
    you, deadline = game.you("p2"), game.deadline
    assert game.pass_time(3).compose("p1").pass_time(1.9).board.composed == ("p1",)
    best = feelings.best_sentence(
        you.hand, you.emotion, game.board.emotions, game.table.cards.feelings
    )
    assert game.pass_time(0.1).you("p2").sentence == best
    assert (game.events[-1]["type"], game.events[-1]["player"]) == ("compose", "p2")
    assert game.deadline == deadline


def test_bots_vote_on_a_person_s_sentence_and_then_one_guesses():
    game = discussing("Pbb", "p1")
    own = own_reading(game)
    assert game.pass_time(1.9).board.sentence.votes == {"p2": own, "p3": own}
    assert (game.pass_time(0.1).board.last.guess, game.board.last.by_vote) == (own, False)


def test_no_bot_votes_on_a_bot_s_sentence():
    game = discussing("bPbb", "p1").pass_time(170)
    assert (game.board.totem, game.board.sentence.votes) == ("p2", {})


def test_with_the_totem_a_bot_waits_for_the_people_and_takes_their_leading_vote():
    game = discussing("bbPPP", "p1")
    leading, other, _ = others_than(own_reading(game), game)
    game.send("p3", "vote", emotion=other).send("p4", "vote", emotion=other).pass_time(10)
    game.send("p5", "vote", emotion=leading).pass_time(1).send("p4", "vote", emotion=leading)
    assert game.pass_time(0.9).board.last is None
    assert game.pass_time(0.1).board.last.guess == leading


def test_one_person_s_vote_outweighs_every_bot_s():
    game = discussing("PbbbP", "p1")
    theirs = others_than(own_reading(game), game)[0]
    assert (
        game.pass_time(5).send("p5", "vote", emotion=theirs).pass_time(2).board.last.guess == theirs
    )


@pytest.mark.parametrize("votes", [0, 1, 2])
def test_it_waits_20_seconds_at_most_and_with_no_leading_vote_reads_for_itself(votes):
    game = discussing("bbPPP", "p1")
    own = own_reading(game)
    cast = others_than(own, game)[:votes]
    for voter, emotion in zip(("p3", "p4"), cast, strict=False):
        game.pass_time(0).send(voter, "vote", emotion=emotion)
    assert game.pass_time(19.9).board.last is None
    assert game.pass_time(0.1).board.last.guess == (cast[0] if votes == 1 else own)


def test_a_slow_bot_acts_before_a_short_deadline():
    game = seated("bbb", pace=30, compose_seconds=1, guess_seconds=1).start()
    assert game.pass_time(0.5).phase == "guessing"
    assert game.pass_time(3600).result
    assert "timeout" not in {event["type"] for event in game.events}


def test_a_worker_that_comes_late_plays_the_bots_before_the_deadline():
    game = seated("PPbb").start().compose("p1")
    game.now += 600_000
    assert game.time_out().time_out().time_out().board.composed == ("p1", "p3", "p4")


def test_a_bot_does_not_give_up_on_people_who_could_not_vote():
    game = discussing("bbP", "p1")
    game.gaps = ((game.now, game.now + 20_000),)
    assert (game.time_out().pause_reason, game.board.last) == ("outage", None)


def test_a_round_in_which_no_person_composes_pauses_and_starts_over():
    game = seated("Pbb").start().pass_time(3600)
    assert (game.pause_reason, game.due, game.turns) == ("idle", None, {})
    game.control("resume")
    assert (game.board.composed, len(game.hand("p2"))) == ((), 9)
    assert game.compose("p1").pass_time(2).phase == "guessing"


def test_a_person_who_walks_away_in_mid_round_costs_that_round_and_no_more():
    game = seated("Pbb").start().compose("p1").pass_time(3600)
    assert (game.pause_reason, game.board.round, len(game.turns)) == ("idle", 2, 3)


def test_the_host_may_go_on_with_the_bots_sentences_alone():
    assert seated("Pbb").start().pass_time(5).control("skip").phase == "guessing"


def test_a_game_pauses_when_its_last_person_leaves_and_the_host_may_let_the_bots_play_on():
    game = seated("PPbbb").start().leave("p1")
    assert game.status == "playing"
    assert (game.leave("p2").pause_reason, game.due) == ("idle", None)
    assert game.control("resume").pass_time(3600).result


def test_a_bot_that_joins_late_comes_in_at_the_next_round():
    game = seated("PPP").start()
    bot = game.add_bot()
    assert game.pass_time(10).board.composed == ()
    assert game.play_round("rrr").pass_time(2).board.composed == (bot,)


def test_bots_stay_for_the_same_game_only_and_keep_it_from_release_1_0():
    game = seated("Pbb").start().control("end").rematch()
    assert [(seat.name, seat.bot) for seat in game.players][1:] == [("Bolt", True), ("Gizmo", True)]
    assert game.table.oldest_format == 2
    game.start().control("end").rematch("aficionado")
    assert ([seat.id for seat in game.players], game.table.oldest_format) == (["p1"], 1)


def test_a_bot_takes_no_name_that_the_table_has_had():
    game = seated("PPP").start().update("p1", name="bolt")
    for _ in range(10):
        game.leave(game.add_bot())
    assert len({seat.name.casefold() for seat in game.players}) == 13


@pytest.mark.parametrize("game_id", ["aficionado", "affinity-box", "aficionado-box"])
def test_other_games_have_no_bots(game_id):
    with refused("no_bots"):
        Tabletop(game_id).add_bot()


def test_bots_need_the_feelings_of_half_of_each_part():
    def deck(unrated):
        cards = small_deck(12)
        return [SentenceCard(c.id, c.part, c.text) for c in cards[:unrated]] + cards[unrated:]

    game = seated("Pbb", cards=deck(6)).start().control("end")
    with refused("no_bots"):
        game.rematch(cards=deck(7))
    with refused("no_bots"):
        seated("b", cards=deck(7))


@pytest.mark.parametrize("shared", [True, False])
def test_a_player_adds_and_removes_bots_only_with_shared_controls(shared):
    table = seated("PPb", shared_controls=shared).control("lock").table
    for ask in (
        lambda: seats.add_bot(table, Viewer("p1"), seats.NewBot()),
        lambda: seats.leave(table, Viewer("p1"), "p3"),
    ):
        with nullcontext() if shared else refused("forbidden"):
            ask()
    with refused("forbidden"):
        seats.leave(table, Viewer("p1"), "p2")


def test_a_bot_s_seat_takes_no_token():
    with refused("forbidden"):
        seated("b").readmit("p1")
