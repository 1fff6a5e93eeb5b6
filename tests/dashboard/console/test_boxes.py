"""Keeping score for the printed boxes."""

import pytest

AFFINITY, AFICIONADO = "We have the box (Affinity)", "We have the box (Aficionado)"


@pytest.mark.parametrize("box", [AFFINITY, AFICIONADO])
def test_one_tap_seats_everyone_and_starts_a_table_that_can_run_itself(tab, box):
    session = tab.tap(box).tap("Start the game", names="Ana, Ben, Cy").session
    assert (session["status"], len(session["players"])) == ("playing", 3)
    assert session["shared_controls"]


def test_too_few_names_are_seated_and_the_game_waits_for_more(tab):
    assert "more players" in tab.tap(AFICIONADO).tap("Start the game", names="Ana, Ben").notice
    assert tab.tap("Start the game", names="Cy").session["status"] == "playing"


def test_a_sentence_takes_two_taps_and_the_next_starts_with_no_guess(tab):
    tab.tap(AFFINITY).tap("Start the game", names="Ana, Ben, Cy")
    # A label is the guess's button until a guess is picked, and then the card's.
    last = tab.tap("Fun").tap("Sad").session["board"]["last"]
    assert (last["guess"], last["emotion"]) == ("fun", "sad")
    assert tab.tap("Sad").session["board"]["last"] == last
    assert tab.tap("Spend a joker").session["board"]["jokers"] == 2


def test_a_guess_changed_just_before_the_second_tap_is_the_one_recorded(tab):
    tab.tap(AFFINITY).tap("Start the game", names="Ana, Ben, Cy")
    guess_sad = tab.aim("Sad")
    card_creepy = tab.tap("Fun").aim("Creepy")
    assert tab.post(guess_sad, card_creepy).session["board"]["last"]["guess"] == "sad"


def test_a_late_tap_does_not_score_the_next_riddle(tab):
    tab.tap(AFICIONADO).tap("Start the game", names="Ana, Ben, Cy")
    assert "Ana" not in tab.buttons
    late = tab.aim("Cy")
    assert "Too late" in tab.tap("Ben").post(late).notice
    assert [score["points"] for score in tab.session["board"]["scores"]] == [0, 1, 0]


def test_a_box_takes_a_language_but_no_deck(tab):
    tab.tap(AFFINITY).tap("Change the rules")
    session = tab.tap("Save", cards="fr ").session
    assert (session["language"], session["deck"]) == ("fr", None)


def test_after_a_mis_tap_the_true_finder_reads_and_the_other_can_score(tab):
    tab.tap(AFICIONADO).tap("Start the game", names="Ana, Ben, Cy")
    assert "Cy is reading" in tab.tap("Ben").tap("Correct the last turn").tap("Cy").text("stage")
    assert [score["points"] for score in tab.tap("Ben").session["board"]["scores"]] == [0, 1, 1]
