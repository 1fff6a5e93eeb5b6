"""The blind tests, taken with made-up answers."""

import json
from collections import Counter

import pytest
from click.testing import CliRunner

from bench.blind import decks
from bench.blind.commands import main
from gamenight.games.affinity.cards import Cards, Part, SentenceCard
from gamenight.games.affinity.views import Emotion
from gamenight.games.aficionado.cards import Riddle, Side

RIDDLES = [
    Riddle(f"r{n}", Side.A, (f"Cue {n}…", "Two…", "Three…"), f"Ours is number {n}.", (), None)
    for n in range(80)
]
# Each card names its emotion, so that a test can read a sentence as a person would.
PLAIN_CARDS = Cards(
    [
        SentenceCard(f"{part}-{emotion}", part, f"{part}-{emotion}", **{emotion: 3})
        for part in Part
        for emotion in Emotion
    ]
)


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--language", "en"])


def rows(root, name):
    lines = (root / "en" / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[2:]]


def answer(root, name, answers):
    lines = "".join(f"{number}\t{text}\n" for number, text in answers)
    (root / "en" / f"{name}.answers.tsv").write_text(lines, encoding="utf-8")


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(decks, "riddles", lambda language: RIDDLES)
    crossed = tmp_path / "crossed.tsv"
    crossed.write_text("".join(f"a\tb\tc\tcrossed {n}\n" for n in range(60)))
    assert run("sheets", tmp_path, "--crossed", "en", crossed).exit_code == 0
    return tmp_path


@pytest.fixture
def plain_root(tmp_path, monkeypatch):
    monkeypatch.setattr(decks, "sentence_cards", lambda language: PLAIN_CARDS)
    assert run("sheets", tmp_path, "--test", "bot-sentences", "--test", "bot-hands").exit_code == 0
    return tmp_path


def key(root, name):
    return json.loads((root / "keys" / "en" / f"{name}.json").read_bytes())


def test_a_missing_answer_is_a_miss(root):
    result = run("score", root)
    assert result.exit_code == 1
    for figure in ("exactly: 0/80", "funnier: 0/60", "sentences: 0/200", "guessed: 0/100"):
        assert figure in result.output
    for figure in ("sentences understood: 0/100", "by a bot: 0/100"):
        assert figure in result.output


def test_a_nearly_right_solution_is_a_miss(root):
    answers = [(n, f"ours is number {cue[4:-1]}") for n, cue, *_ in rows(root, "riddles")]
    answers[0] = ("1", answers[0][1].replace("ours", "hours"))
    answer(root, "riddles", answers)
    result = run("score", root, "--test", "riddles")
    assert "79/80" in result.output
    assert "got: hours" in result.output
    assert result.exit_code == 0


def test_a_pair_is_won_by_the_riddle_and_not_by_its_side(root):
    pairs = rows(root, "pairs")
    answer(root, "pairs", [(row[0], "A" if "Ours" in row[2] else "B") for row in pairs])
    assert "funnier: 60/60" in run("score", root).output
    answer(root, "pairs", [(row[0], "A") for row in pairs])
    assert "funnier: 30/60" in run("score", root).output


def test_one_ungrammatical_sentence_misses_the_bar(root):
    answer(root, "grammar", [(n, "no" if n == 7 else "yes") for n in range(1, 201)])
    result = run("score", root, "--test", "grammar")
    assert "199/200" in result.output
    assert result.exit_code == 1


def test_family_hands_have_no_unfit_card_and_no_creepy_and_are_guessed_apart(root):
    hands, cards = rows(root, "family-hands"), decks.sentence_cards("en").by_id.values()
    assert Counter(row[1] for row in hands) == {"beautiful": 25, "fun": 25, "sad": 25}
    dealt = {cell[2:] for row in hands for cell in row[2:]}
    assert dealt <= {card.text for card in cards if card.family is not False}
    answer(root, "family-hands", [(row[0], "1 4 7") for row in hands])
    run("guesses", root)
    answer(root, "family-guesses", [(n, "fun") for n in range(1, 76)])
    assert "guessed: 25/75" in run("score", root, "--test", "family-hands").output


def test_guesses_are_traced_back_to_their_hands_and_no_hand_is_discarded(root):
    hands = rows(root, "hands")
    answer(root, "hands", [(row[0], "1 2 3" if row[1] == "sad" else "2 4 9") for row in hands])
    run("guesses", root)
    meant = {" ".join(row[1 + n][2:] for n in (2, 4, 9)): row[1] for row in hands}
    guesses = rows(root, "guesses")
    assert [text for _, text in guesses] != [text for text in meant if meant[text] != "sad"]
    answer(root, "guesses", [(n, meant[text]) for n, text in guesses])
    result = run("score", root, "--test", "hands")
    for figure in ("guessed: 75/100", "fun: 25/25", "sad: 0/25"):
        assert figure in result.output
    assert result.exit_code == 1


def test_a_bots_sentences_show_no_emotion_even_by_their_order(root):
    meant = [entry["emotion"] for entry in key(root, "bot-sentences")]
    assert Counter(meant) == dict.fromkeys(Emotion, 25)
    assert meant[4:] != meant[:-4]
    assert meant != [row[1] for row in rows(root, "bot-hands")]
    assert {len(row) for row in rows(root, "bot-sentences")} == {2}


def test_a_bot_composes_for_the_emotion_that_it_was_dealt(plain_root):
    entries = key(plain_root, "bot-sentences")
    assert [text for _, text in rows(plain_root, "bot-sentences")] == [
        entry["sentence"] for entry in entries
    ]
    # Each part of a hand has three chances in four to hold the emotion.
    assert sum(entry["sentence"].count(entry["emotion"]) for entry in entries) > 200


@pytest.mark.parametrize(("right", "exit_code"), [(75, 0), (74, 1)])
def test_three_quarters_of_a_bots_sentences_must_be_understood(root, right, exit_code):
    meant = [entry["emotion"].title() for entry in key(root, "bot-sentences")]
    answer(root, "bot-sentences", enumerate(meant[:right] + ["bored"] * (100 - right), 1))
    result = run("score", root, "--test", "bot-sentences")
    assert f"understood: {right}/100" in result.output
    assert result.exit_code == exit_code


@pytest.mark.parametrize(("right", "exit_code"), [(70, 0), (69, 1)])
def test_a_bot_must_understand_seven_sentences_in_ten(plain_root, right, exit_code):
    answers, clear = [], 0
    for number, emotion, *cards in rows(plain_root, "bot-hands"):
        suits = clear < right and sum(emotion in card for card in cards) >= 2
        clear += suits
        parts = (cards[:3], cards[3:6], cards[6:])
        chosen = (max(part, key=lambda card: (emotion in card) == suits) for part in parts)
        answers.append((number, " ".join(card[0] for card in chosen)))
    answer(plain_root, "bot-hands", answers)
    result = run("score", plain_root, "--test", "bot-hands")
    assert f"by a bot: {right}/100" in result.output
    assert result.exit_code == exit_code


def test_an_answered_sheet_is_made_again_only_if_it_comes_out_the_same(root):
    before = key(root, "grammar")
    answer(root, "grammar", [(1, "yes")])
    assert run("sheets", root).exit_code == 0
    assert "answers another sheet" in run("sheets", root, "--seed", 2).output
    assert key(root, "grammar") == before


@pytest.mark.parametrize(("second", "cause"), [(1, "repeated"), (201, "from 1 to 200")])
def test_a_bad_id_is_named_by_its_line(root, second, cause):
    answer(root, "grammar", [(1, "yes"), (second, "yes")])
    output = run("score", root).output
    assert "line 2" in output
    assert cause in output
