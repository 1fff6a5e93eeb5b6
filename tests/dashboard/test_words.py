import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import gamenight
import gamenight_dashboard
from gamenight.games.registry import GAMES
from gamenight_dashboard import words
from gamenight_dashboard.widgets.typography import plain
from gamenight_dashboard.words import Words, best_language, languages, written

# English has no words for decks: the API's own remarks and column names are in English.
TRANSLATED = [language for language in languages() if language != "en"]


def placeholders(language):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name} - {"count"}
        for key, text in written(language).items()
    }


def test_each_folder_is_a_language_and_those_that_we_promise_are_there():
    assert {folder.name for folder in words.FOLDER.iterdir() if folder.is_dir()} == {*languages()}
    assert {"de", "en", "es", "fr"} <= {*languages()}


@pytest.mark.parametrize("language", languages())
def test_no_message_is_blank(language):
    assert [key for key, text in written(language).items() if not text.strip()] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_language_has_the_same_messages_with_the_same_placeholders(language):
    shared = {k: names for k, names in placeholders(language).items() if not k.startswith("deck_")}
    assert shared == placeholders("en")


@cache
def deck_remarks():
    """The code of each remark that the deck reader can make, with the names of its values."""
    return [*_remarks_in_the_source()]


def _remarks_in_the_source():
    for path in Path(gamenight.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.Call(
                    func=ast.Name(id="remark") | ast.Attribute(attr="because"),
                    args=[ast.Constant(value=code), *_],
                ):
                    yield f"deck_note.{code}", {keyword.arg for keyword in node.keywords}


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_language_has_every_remark_on_a_deck_and_asks_only_for_values_it_is_given(language):
    remarks, ours = deck_remarks(), placeholders(language)
    assert {key for key, _ in remarks} == {key for key in ours if key.startswith("deck_note.")}
    assert [key for key, given in remarks if not ours[key] <= given] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_language_has_every_word_for_decks_that_another_has(language):
    ours = placeholders(language)
    if language == "fr":
        ours.setdefault("deck_column.solution", set())  # The API's name is French too.
    for other in TRANSLATED:
        theirs = {k: names for k, names in placeholders(other).items() if k.startswith("deck_")}
        assert {key for key, names in theirs.items() if ours.get(key) != names} == set(), other


def test_every_message_that_the_code_names_is_written():
    named = set()
    for path in Path(gamenight_dashboard.__file__).parent.rglob("*.py"):
        source = path.read_text()
        if prefix := re.search(r'^KEY = "(.+)"', source, re.MULTILINE):
            source = source.replace(prefix[0], "").replace("{KEY}", prefix[1])
        named |= {*re.findall(r'"((?:tv|recap|console)\.(?!css)[a-z_.]+[a-z])"', source)}
    assert len(named) > 300
    tables = {key.rpartition(".")[0] for key in written("en")}
    assert named - written("en").keys() - tables == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_name_and_three_lines_for_its_lobby(game):
    keys = [f"game.{game}.name", f"game.{game}.tagline", *(f"tv.{game}.how.{n}" for n in "123")]
    assert [key for key in keys if key not in Words()] == []


@pytest.fixture
def only_messages(tmp_path, monkeypatch):
    def write(**by_language):
        for language, text in by_language.items():
            (tmp_path / language).mkdir()
            (tmp_path / language / "common.toml").write_text(text)

    monkeypatch.setattr(words, "FOLDER", tmp_path)
    monkeypatch.setattr(words, "languages", words.languages.__wrapped__)
    monkeypatch.setattr(words, "catalogue", words.catalogue.__wrapped__)
    return write


def test_a_new_language_is_one_more_folder(only_messages):
    only_messages(en='hello = "Hello"\nbye = "Bye"', nl='hello = "Hallo"')
    dutch = Words(best_language(["nl-BE", "en"]))
    assert (dutch("hello"), dutch("bye")) == ("Hallo", "Bye")


def test_the_first_language_that_we_speak_is_chosen():
    assert best_language([None, "tlh", "FR-ca", "en"]) == "fr"
    assert best_language(["tlh", "../fr"]) == "en"


def test_zero_is_singular_in_french_alone():
    assert Words("fr")("tv.affinity.jokers", count=0) == "0 joker"
    assert Words("en")("tv.affinity.jokers", count=0) == "0 jokers"


def test_a_plural_category_with_no_form_of_its_own_takes_the_other():
    assert Words("fr")("tv.affinity.jokers", count=1_000_000) == "1000000 jokers"


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("pl", "other one few other"),
        ("tlh", "other one other other"),
        ("x1", "other one other other"),
    ],
)
def test_a_new_language_has_its_own_plurals_or_else_english_ones(only_messages, language, forms):
    only_messages(en="", **{language: 'n = {one = "one", few = "few", other = "other"}'})
    assert [Words(language)("n", count=count) for count in (0, 1, 2, 5)] == forms.split()


def test_a_name_that_looks_like_a_placeholder_stays_as_typed():
    assert plain(Words().rich("tv.aficionado.found", name="{name} {0}")) == "{name} {0} got it!"


def test_an_error_code_that_we_do_not_know_still_has_words():
    assert Words().error("moon_is_full") == Words()("error.unknown")
