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
        ("the 4 bears spoil the broth in a china shop", BEARS),
        ("thyme really flies", "Time really flies"),
        ("le renard vole un taureau a l'arc-en-ciel", FOX),
    ],
)
def test_the_reader_rules_on_one_word_in_place_of_another_among_three_or_more(typed, solution):
    assert verdict(typed, solution) is Verdict.NEAR


@pytest.mark.parametrize(
    ("typed", "solution"),
    [
        ("our gray neighbor favors the color", "Our grey neighbour favours the colour."),
        ("zwoelf moewen hoeren floeten", "Zwölf Möwen hören Flöten."),
        ("the fireman feeds the ducks", "The fireman (or firewoman) feeds the ducks."),
        ("the three beers spoil the brot in a china shopp", BEARS),
        ("the three bears spoil the broth in china shop", BEARS),
        ("the bears three spoil the broth in a china shop", BEARS),
        (f"I think {BEARS}", BEARS),
        ("abcdefghi xyz", "abcdefghijkl"),
    ],
)
def test_the_reader_rules_on_letters_that_are_three_quarters_alike(typed, solution):
    assert verdict(typed, solution) is Verdict.NEAR


@pytest.mark.parametrize(
    ("typed", "solution"),
    [
        ("7000 crabs hum", "Seven thousand whales hum."),
        ("the 777 hen", "The seven hundred and seventy-seven hens"),
        ("they will not run", "They won't swim."),
    ],
)
def test_a_near_miss_is_near_however_its_numbers_and_contractions_are_spelt(typed, solution):
    assert verdict(typed, solution) is Verdict.NEAR


@pytest.mark.parametrize(
    ("typed", "solution"),
    [
        ("abcdefgh wxyz", "abcdefghijkl"),
        ("the three wolves spoil the soup at the market", BEARS),
        ("time crawls", "Time flies"),
        ("the three bears", BEARS),
        ("", BEARS),
        ("?!", BEARS),
        ("ﷺ 1" * 66, BEARS),
    ],
)
def test_anything_else_is_wrong(typed, solution):
    assert verdict(typed, solution) is Verdict.WRONG


NUMBERS = [
    ("3000 crabs hum", "Three thousand crabs hum."),
    ("3,000 crabs", "Three thousand crabs"),
    ("3 thousand crabs", "Three thousand crabs"),
    ("101 dogs and 1 cat", "A hundred and one dogs and one cat"),
    ("101 dogs and one cat", "One hundred and one dogs and 1 cat"),
    ("a 100 dogs", "A hundred dogs"),
    ("back in 1984", "Back in nineteen eighty-four"),
    ("the 21st crab", "The twenty-first crab"),
    ("1st come, 2nd served, 3rd fed", "First come, second served, third fed"),
    ("1, 2, 3", "One, two, three"),
    ("20, 1", "Twenty, one"),
    ("a 10 foot pole", "A ten-foot pole"),
    ("3.5 crabs", "Three point five crabs"),
    ("en 80 jours", "En quatre-vingts jours"),
    ("99 moutons", "quatre vingt dix neuf moutons"),
    ("les 1001 nuits", "Les Mille et Une Nuits"),
    ("20 000 lieues", "Vingt mille lieues"),
    ("7 millions d'amis", "Sept millions d’amis"),
    ("0 faute", "Zéro faute"),
    ("au 7e ciel", "Au septième ciel"),
    ("au 7ème ciel", "au septieme ciel"),
    ("au 7ème ciel", "Au 7e ciel"),
    ("le 1er et la 1re", "Le premier et la première"),
    ("la 2nde chance", "La seconde chance"),
    ("12 möwen, 55 flöten", "Zwölf Möwen, fünfundfünfzig Flöten"),
    ("22 gatos y 1000000 de ratones", "Veintidós gatos y un millón de ratones"),
]
CONTRACTIONS = [
    ("the cook will not bake", "The cook won’t bake."),
    ("the cook will not bake", "the cook wont bake"),
    ("I cannot, you can not", "I can't, you can't"),
    ("we shall not", "We shan't"),
    ("it does not and did not", "It doesn't and didnt"),
    ("it is not", "It ain't"),
    ("it isn't", "It's not"),
    ("the cat is out", "The cat's out"),
    ("who has eaten what is left", "Who's eaten what's left?"),
    ("she is the cat's aunt", "She's the cats aunt"),
    ("he's sure it has gone", "He is sure it's gone"),
    ("let us go", "Let's go"),
    ("she would go if he had gone", "She'd go if he'd gone"),
    ("I am sure you are, we have, they will", "I'm sure you're, we've, they'll"),
    ("I would have", "I'd've"),
    ("going to keep them coming until 5", "Gonna keep 'em comin' 'til five"),
]


@pytest.mark.parametrize(("one", "other"), NUMBERS + CONTRACTIONS)
def test_numbers_and_contractions_are_spelling(one, other):
    assert verdict(one, other) is verdict(other, one) is Verdict.RIGHT


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("300 crabs", "Three thousand crabs"),
        ("31000 crabs", "Three thousand crabs"),
        ("201 crabs", "Twenty-one crabs"),
        ("the 3 crab", "The third crab"),
        ("deux crabs", "Two crabs"),
        ("une tour", "Un tour"),
        ("some1 sings", "Someone sings"),
        ("he is eaten", "He has eaten"),
        ("he would", "He had"),
        ("the cat is", "The cats"),
        ("we are", "were"),
        ("the cook will bake", "The cook won't bake"),
        ("I can", "I can't"),
    ],
)
def test_another_number_or_another_verb_is_not_spelling(one, other):
    assert Verdict.RIGHT not in {verdict(one, other), verdict(other, one)}


@pytest.mark.parametrize(
    ("typed", "solution"),
    [("twentyone", "Twenty-one"), ("some one", "Someone"), ("the cats", "The cat's"), ("?", "?")],
)
def test_the_same_letters_are_right_whatever_else_they_could_spell(typed, solution):
    assert verdict(typed, solution) is Verdict.RIGHT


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
