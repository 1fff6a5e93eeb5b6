"""A language is its files: the words that a deck file may use, and those that the server writes."""

from pathlib import Path

import pytest

import gamenight_dashboard
from gamenight.decks.catalog import builtin_decks
from gamenight.decks.intake import read_deck
from gamenight.games.aficionado.answers import Verdict, judge
from gamenight.games.aficionado.cards import Riddle, Side
from gamenight.games.registry import DECK_FORMATS
from gamenight.games.spelling import letters
from gamenight.languages import languages
from gamenight_dashboard import words
from tests.decks.saving import as_csv, as_json

TEMPLATES = Path(gamenight_dashboard.__file__).with_name("static") / "templates"
OTHERS = [code for code in languages() if code != "en"]


def with_cards(header, *rows):
    """Enough other cards follow to make a deck."""
    filler = ([part, f"card {n}"] for part in "123" for n in range(12))
    return read_deck(as_csv([header, *rows, *filler]), DECK_FORMATS["affinity"])


def test_the_server_the_screens_and_the_decks_have_the_same_languages():
    assert {*languages()} == {*words.languages()} == {d.language for d in builtin_decks().values()}


@pytest.mark.parametrize("code", OTHERS)
def test_a_language_has_every_word_that_the_server_writes(code):
    assert languages()[code].written.keys() == languages()["fr"].written.keys()


def test_a_word_of_a_file_means_one_thing_and_stands_for_a_name_that_is_read():
    known = {name for fmt in DECK_FORMATS.values() for name in fmt.columns.spellings}
    meanings = {}
    for language in languages().values():
        assert language.read.keys() <= known | {"a", "b", "yes", "no"}
        for name, others in language.read.items():
            for text in (name, *others):
                assert meanings.setdefault(letters(text), name) == name, text


@pytest.mark.parametrize("deck", builtin_decks())
def test_each_language_s_template_reads_with_no_warning(deck):
    fmt = DECK_FORMATS[builtin_decks()[deck].game]
    assert read_deck((TEMPLATES / f"{deck}.csv").read_bytes(), fmt).warnings == []


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("part,text,sad,family", "End,a cloud,3,FALSE"),
        ("partie,texte,triste,famille", "fin,a cloud,3,Non"),
        ("Parte,Texto,Triste,Familia", "final,a cloud,3,no"),
        ("Teil,Text,traurig,Familie", "Ende,a cloud,3,nein"),
    ],
)
def test_a_file_is_read_in_each_language(header, row):
    deck = with_cards(header.split(","), row.split(","))
    card = deck.cards[0]
    assert (card.part, card.text, card.sad, card.family) == ("end", "a cloud", 3, False)


@pytest.mark.parametrize("save", [as_csv, as_json])
def test_an_author_s_own_column_under_an_english_header_is_left_out_as_it_always_was(save):
    def read(header, extra):
        rows = ([f"a{n}", f"b{n}", f"c{n}", f"d{n}", extra] for n in range(3))
        return read_deck(save([header.split(","), *rows]), DECK_FORMATS["aficionado"])

    pages = read("part1,part2,part3,solution,Seite", "212")
    assert [warning.code for warning in pages.warnings] == ["unread_column"]
    assert {card.side for card in read("Teil 1,Teil 2,Teil 3,Lösung,Seite", "b").cards} == {"b"}


def test_a_family_mark_that_is_neither_yes_nor_no_is_warned_of_and_refuses_nothing():
    rows = (["end", f"thing {n}", mark] for n, mark in enumerate(["sí", "Smith", "", "✗"]))
    deck = with_cards(["part", "text", "family"], *rows)
    assert [card for card in deck.cards if card.family is False] == []
    assert [(w.code, w.values["rows"]) for w in deck.warnings] == [("not_yes_or_no", "3, 5")]


def test_an_emotion_is_given_away_in_each_language_but_not_by_a_word_that_looks_like_one():
    texts = ["ein schöner Tag", "un día bonito", "une belle rose", "schon wieder Montag"]
    deck = with_cards(["part", "text"], *(["end", text] for text in texts))
    assert [w.values["text"] for w in deck.warnings] == ["schöner", "bonito", "belle"]


@pytest.mark.parametrize("word", ["and", "et", "y", "und"])
def test_an_ampersand_stands_for_each_language_s_and(word):
    riddle = Riddle("r", Side.A, ("a", "b", "c"), f"Hansel {word} Gretel", (), None)
    assert judge("hansel & gretel", riddle) is Verdict.RIGHT
