"""Typed answers: the words are tested, not the typing."""

import pytest

from gamenight.games.aficionado.answers import Verdict, judge
from gamenight.games.aficionado.cards import Riddle, Side

BEARS = "The three bears spoil the broth in a china shop."
FOX = "Le renard vole un bœuf à l’arc-en-ciel."


def verdict(typed, solution, *also_accept):
    return judge(typed, Riddle("id", Side.A, ("a", "b", "c"), solution, also_accept, None))


@pytest.mark.parametrize(
    ("typed", "solution"),
    [
        (BEARS, BEARS),
        (BEARS.upper(), BEARS),
        ("  the three  bears, spoil the broth in a chinashop!! 🎉", BEARS),
        ("le renard vole un boeuf a l'arc en ciel", FOX),
        ("LE RENARD VOLE UN BŒUF A\u0300 L ARC–EN‑CIEL", FOX),
        ('"dont" stop', "« Don’t » stop"),
        ("salt & pepper", "Salt and pepper"),
        ("sel et poivre", "Sel & poivre"),
        ("salt&pepper and mustard", "Salt and pepper & mustard"),
        ("ﬁne strasse", "Fine Straße"),
        ("καλημερα κοσμοσ", "Καλημέρα, κόσμος"),
        ("ｻﾙも木から落ちる", "サルも木から落ちる。"),
    ],
)
def test_case_accents_ligatures_punctuation_spacing_and_ampersands_do_not_count(typed, solution):
    assert verdict(typed, solution) is Verdict.RIGHT


@pytest.mark.parametrize(
    ("typed", "solution"),
    [
        ("the three bears spoil the brot in a china shop", BEARS),
        ("the three beers spoil the broth in a china shopp", BEARS),
        ("le renar vole un beuf a l'arc-en-ciel", FOX),
        ("le renar vole un beuf a larc en ciel", FOX),
        ("tyme flys", "Time flys"),
        ("time fleis", "Time flies"),
    ],
)
def test_the_reader_rules_on_up_to_two_letters_changed_added_or_dropped(typed, solution):
    assert verdict(typed, solution) is Verdict.NEAR


@pytest.mark.parametrize(
    ("typed", "solution"),
    [
        ("the 3 bears spoil the broth in a china shop", BEARS),
        ("thyme really flies", "Time really flies"),
        ("le renard vole un taureau a l'arc-en-ciel", FOX),
    ],
)
def test_the_reader_rules_on_one_word_in_place_of_another_among_three_or_more(typed, solution):
    assert verdict(typed, solution) is Verdict.NEAR


@pytest.mark.parametrize(
    ("typed", "solution"),
    [
        ("the three beers spoil the brot in a china shopp", BEARS),
        ("the three wolves spoil the soup in a china shop", BEARS),
        ("time crawls", "Time flies"),
        ("the three bears spoil the broth in china shop", BEARS),
        ("the three bears spoil the broth in a a china shop", BEARS),
        ("the bears three spoil the broth in a china shop", BEARS),
        ("il y le a", "Il y a le"),
        ("the three bears", BEARS),
        (f"I think {BEARS}", BEARS),
        ("", BEARS),
        ("?!", BEARS),
    ],
)
def test_anything_else_is_wrong(typed, solution):
    assert verdict(typed, solution) is Verdict.WRONG


def test_another_accepted_answer_counts_as_the_solution_does():
    assert verdict("spilled milk", "Spilt milk", "Spilled milk") is Verdict.RIGHT
    assert verdict("spiled cream", "Spilt milk", "Spilled cream") is Verdict.NEAR


@pytest.mark.parametrize(
    ("typed", "solution"),
    [
        ("καλή νύχτα", "καλή μέρα"),
        ("猫に小判", "豚に真珠"),
        ("かき", "かぎ"),
        ("мои", "мой"),
        ("🐱", "🐶"),
    ],
)
def test_different_answers_in_any_script_never_match(typed, solution):
    assert verdict(typed, solution) is not Verdict.RIGHT
