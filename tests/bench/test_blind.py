"""The blind tests, taken with made-up answers."""

import json

import pytest
from click.testing import CliRunner

from bench.blind import decks
from bench.blind.commands import main
from gamenight.games.aficionado.cards import Riddle, Side

RIDDLES = [
    Riddle(f"r{n}", Side.A, (f"Cue {n}…", "Two…", "Three…"), f"Ours is number {n}.", (), None)
    for n in range(80)
]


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


def test_a_missing_answer_is_a_miss(root):
    result = run("score", root)
    assert result.exit_code == 1
    for figure in ("exactly: 0/80", "funnier: 0/60", "sentences: 0/200", "guessed: 0/100"):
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


def test_an_answered_sheet_is_made_again_only_if_it_comes_out_the_same(root):
    key = root / "keys" / "en" / "grammar.json"
    before = json.loads(key.read_bytes())
    answer(root, "grammar", [(1, "yes")])
    assert run("sheets", root).exit_code == 0
    assert "answers another sheet" in run("sheets", root, "--seed", 2).output
    assert json.loads(key.read_bytes()) == before


@pytest.mark.parametrize(("second", "cause"), [(1, "repeated"), (201, "from 1 to 200")])
def test_a_bad_id_is_named_by_its_line(root, second, cause):
    answer(root, "grammar", [(1, "yes"), (second, "yes")])
    output = run("score", root).output
    assert "line 2" in output
    assert cause in output
