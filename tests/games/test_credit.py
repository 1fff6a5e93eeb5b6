"""Who is said to have guessed, typed or paused."""

import pytest

from gamenight.languages import translations
from gamenight.sessions.history import History
from tests.games.affinity_table import affinity
from tests.games.aficionado_table import aficionado, in_teams, small_deck
from tests.games.tabletop import Tabletop


def history(game):
    return History(game.table, [*game.turns.values()])


def outvoted():
    """Ana holds the totem and votes right, but two others vote wrong, and the time runs out."""
    game = affinity(4).all_compose()
    game.send("p1", "vote", emotion=game.meant)
    return (
        game.send("p2", "vote", emotion=game.not_meant)
        .send("p3", "vote", emotion=game.not_meant)
        .time_out()
    )


def test_the_tables_vote_is_not_the_totem_holders_guess():
    game = outvoted()
    recap, (row,) = game.recap(), history(game).rows()
    assert (game.board.last.by_vote, game.board.last.correct) == (True, False)
    assert (recap.players[0].guesses, recap.players[0].right_guesses) == (1, 1)
    assert {pair.guesser: pair.right for pair in recap.understanding} == {"p1": 1, "p2": 0, "p3": 0}
    assert (row["reader"], row["guessed_by"], row["correct"]) == ("Ana", "the table", "no")


def test_an_overruled_vote_becomes_the_totem_holders_guess():
    last = (game := outvoted()).board.last
    assert game.control("overrule_guess", emotion=last.guess).board.last.by_vote
    assert not game.control("overrule_guess", emotion=last.emotion).board.last.by_vote


def test_a_totem_holder_who_says_nothing_has_made_no_guess():
    game = affinity().all_compose().time_out()
    assert (game.board.last.by_vote, game.recap().players[0].guesses) == (False, 0)
    assert [row["guessed_by"] for row in history(game.guess_right()).rows()] == ["", "Bo"]


def test_sentences_are_numbered_from_one_beside_their_turns():
    game = affinity().play_round("rrr").time_out().play_round("w")
    numbers = [(row["sentence"], row["turn"]) for row in history(game).rows()]
    assert numbers == [(1, 2), (2, 3), (3, 4), (4, 6)]
    assert history(game).columns()[:8] == [
        *("turn", "author", "reader", "emotion", "guess", "correct", "text", "votes")
    ]


def test_rows_in_french_leave_a_name_that_is_one_of_our_words_alone():
    game = outvoted().update("p1", name="sad")
    (row,), french, last = history(game).rows("fr-CA"), translations("fr"), game.board.last
    assert (row["reader"], row["guessed_by"], row["correct"]) == ("sad", "la table", "non")
    assert (row["emotion"], row["guess"]) == (french[last.emotion], french[last.guess])
    assert row["votes"].startswith(f"sad: {french[last.emotion]}; ")


@pytest.mark.parametrize("game", ["affinity", "aficionado", "affinity-box", "aficionado-box"])
def test_every_heading_has_a_french_word(game):
    assert set(history(Tabletop(game)).columns("fr")) <= set(translations("fr"))


@pytest.mark.parametrize("ending", ["exactly", "nearly", "far off, and not at all what was meant"])
def test_an_answer_says_which_teammate_typed_it(ending):
    game = in_teams("A", "EF", answers="typed", cards=small_deck(6))
    game.join("B", team_name="A")
    game.start().read_out().send("p2", "buzz")
    game.send("p3", "answer", text=(text := game.solution.replace("exactly", ending)))
    if game.phase == "judging":
        game.send("p1", "judge", player="p2", correct=True)
    if not game.board.last:
        game.send("p4", "buzz").send("p4", "answer", text=game.solution)
    first, *others = game.board.last.attempts
    assert (first.player, first.typed_by) == ("p2", "p3")
    assert not any(tried.typed_by for tried in others)
    buzzer, typist = game.recap().players[1:3]
    assert (buzzer.buzzes, buzzer.right_answers + buzzer.wrong_answers) == (1, 0)
    assert (typist.buzzes, typist.right_answers + typist.wrong_answers) == (0, 1)
    assert history(game).rows()[0]["attempts"].startswith(f"F: {text}")


def test_the_reader_awards_a_typed_answer_that_was_marked_wrong():
    game = aficionado(answers="typed").read_out().send("p2", "buzz").send("p2", "answer", text="No")
    assert game.send("p1", "award", player="p2").points["p2"] == 1


def test_a_pause_says_which_guest_asked_for_it():
    game = affinity(shared_controls=True).send("p2", "pause")
    assert (game.pause_reason, game.leave("p3").paused_by) == ("host", "p2")
    assert game.readmit("p3").control("resume").paused_by is None
    assert game.control("pause").paused_by is None
