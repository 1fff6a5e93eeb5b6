"""An edit goes through the checks of a file, and says which card is at fault."""

import csv
import io
from random import Random

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from gamenight.decks import edits, sandbox
from gamenight.decks.catalog import builtin_decks
from gamenight.decks.edits import CardEdit
from gamenight.decks.intake import read_deck
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.registry import DECK_FORMATS
from gamenight_api.spreadsheets import as_csv as download
from tests.decks.saving import RIDDLES, SENTENCES, as_csv, as_xlsx

AFFINITY, AFICIONADO = DECK_FORMATS["affinity"], DECK_FORMATS["aficionado"]
SMALL = read_deck(as_csv(SENTENCES), AFFINITY).cards
THREE = read_deck(as_csv(RIDDLES), AFICIONADO).cards
OURS = builtin_decks()["affinity-en"].cards
RIDDLE = {"part1": "One…", "part2": "Two…", "part3": "Three…", "solution": "Four five six."}


def edited(cards, fmt=AFFINITY, **edit):
    return edits.apply(cards, CardEdit(**edit), fmt)


def refusal(cards, fmt=AFFINITY, **edit):
    with pytest.raises(InvalidDeck) as caught:
        edited(cards, fmt, **edit)
    return [(e.code, e.card or e.row, e.column) for e in caught.value.errors]


def downloaded(cards, fmt):
    rows = [*map(fmt.cells, cards)]
    return download([*rows[0]], rows).encode("utf-8-sig")


def test_an_edit_adds_changes_and_removes_and_leaves_the_rest_as_it_was():
    first, second, *rest = OURS
    done = edited(
        OURS,
        remove=[first.id, "not-there"],
        change={second.id: {"text": "  A hedgehog,\u200b  tidied ", "fun": "", "family": "no"}},
        add=[{"part": "Fin", "text": "Grandpa's slippers", "fun": 2, "family": False}],
    )
    changed, *same, new = done.cards
    assert changed == replace(second, text="A hedgehog, tidied", fun=UNSET, family=False)
    assert same == rest
    assert (new.part, new.fun, new.family, done.added) == ("end", 2, False, [new.id])
    assert done.warnings == []


def test_a_card_that_takes_a_changed_one_s_old_words_gets_an_id_of_its_own():
    first = SMALL[0]
    done = edited(SMALL, change={first.id: {"text": "Other"}}, add=[AFFINITY.cells(first)])
    assert len({card.id for card in done.cards}) == len(SMALL) + 1
    assert done.cards[0].id == first.id


def test_every_fault_is_told_by_its_card_or_its_place_and_its_column():
    one, two, three = (card.id for card in SMALL[:3])
    change = {one: {"text": "x" * 201}, two: {"part": "", "text": None}, "gone": {"text": "x"}}
    add = [
        {"part": "end", "text": "fine"},
        {"part": "tail", "text": "x"},
        {},
        {"part": "end", "text": [1]},
    ]
    assert set(refusal(SMALL, change=change | {three: {"text": "a\x00b"}}, add=add)) == {
        ("too_long", one, "text"),
        ("empty_cell", two, "part"),
        ("empty_cell", two, "text"),
        ("unreadable", three, "text"),
        ("no_such_card", "gone", None),
        ("not_a_part", 2, "part"),
        ("empty_cell", 3, "part"),
        ("empty_cell", 3, "text"),
        ("not_a_text", 4, "text"),
        ("empty_cell", 4, "text"),
    }


def test_a_deck_cannot_be_left_too_small_unless_the_same_edit_makes_it_up():
    assert refusal(SMALL, remove=[SMALL[0].id]) == [("too_few_of_a_part", None, None)]
    assert refusal(THREE, AFICIONADO, remove=[THREE[0].id]) == [("too_few_riddles", None, None)]
    assert len(edited(THREE, AFICIONADO, remove=[THREE[0].id], add=[RIDDLE]).cards) == 3


@pytest.mark.parametrize(("changed", "other"), [(0, 3), (3, 0)])
def test_a_change_that_makes_two_cards_alike_is_refused_by_the_changed_one(changed, other):
    change = {SMALL[changed].id: {"text": SMALL[other].text.upper()}}
    assert refusal(SMALL, change=change) == [("would_repeat", SMALL[changed].id, "text")]


def test_a_repeat_is_dropped_and_a_warning_names_the_new_card():
    done = edited(SMALL, add=[AFFINITY.cells(SMALL[0]), {"part": "end", "text": "a sad hat"}])
    assert done.added == [None, done.cards[-1].id]
    assert [(w.code, w.row, w.card) for w in done.warnings] == [
        ("repeated", 1, UNSET),
        ("names_an_emotion", 2, done.added[1]),
    ]
    assert f"row 1 (“{SMALL[0].text}”)" in done.warnings[0].message


def test_a_bad_mark_cannot_wipe_a_stored_one_and_on_a_new_card_is_only_warned_of():
    card, bad = OURS[0].id, {"fun": 7, "family": "nope"}
    expected = [("not_a_feeling", card, "fun"), ("not_yes_or_no", card, "family")]
    assert refusal(OURS, change={card: bad}) == expected
    assert len(edited(OURS, add=[{"part": "end", "text": "a hat", **bad}]).warnings) == 2


def test_a_warning_quotes_a_changed_card_by_its_new_place_and_words():
    done = edited(OURS, remove=[OURS[0].id], change={OURS[2].id: {"text": "A hat."}})
    assert [warning.values["rows"] for warning in done.warnings] == ["2 (“A hat.”)"]


def test_a_typed_riddle_keeps_its_apostrophe_and_goes_on_side_a_with_no_warning():
    cards = builtin_decks()["aficionado-en"].cards
    done = edited(cards, AFICIONADO, add=[RIDDLE | {"hint": "'=x"}])
    assert (done.cards[-1].side, done.cards[-1].hint, done.warnings) == ("a", "'=x", [])


def test_a_column_that_no_card_has_is_warned_of():
    done = edited(SMALL, change={SMALL[4].id: {"txet": "Other"}})
    assert [(w.code, w.card) for w in done.warnings] == [("unread_column", SMALL[4].id)]


@pytest.mark.parametrize("row", [{"middle": "pokes"}, {"part": 2, "text": "pokes", "id": "abcdef"}])
def test_a_row_may_have_either_of_a_file_s_forms(row):
    done = edited(SMALL, add=[row])
    assert (done.cards[-1].part, done.cards[-1].text, done.warnings) == ("middle", "pokes", [])


def test_a_riddle_may_be_changed_as_json_has_it():
    change = {THREE[0].id: {"parts": ["A…", "B…", "C…"], "also_accept": ["x", "y"], "side": "b"}}
    (changed, *_) = edited(THREE, AFICIONADO, change=change).cards
    assert changed == replace(THREE[0], parts=("A…", "B…", "C…"), also_accept=("x", "y"), side="b")


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_a_file_of_one_card_is_added_and_its_faults_are_told_by_row(save):
    rows = [["Teil", "Text"], ["Ende", "ein Hut"]]
    done = sandbox.edit_cards(SMALL, CardEdit(file=save(rows)), "affinity")
    assert (done.cards[:-1], done.cards[-1].text) == (SMALL, "ein Hut")
    assert done.added == [done.cards[-1].id]
    assert refusal(SMALL, file=save([*rows, ["", "x"]])) == [("empty_cell", 3, "part")]


def test_the_largest_deck_is_edited_in_the_sandbox_and_takes_no_more():
    rows = [RIDDLES[0], *([f"{n}", *RIDDLES[1][1:]] for n in range(5000))]
    cards = read_deck(as_csv(rows), AFICIONADO).cards
    done = sandbox.edit_cards(cards, CardEdit(remove=[cards[0].id], add=[RIDDLE]), "aficionado")
    assert done.cards[:-1] == cards[1:]
    assert refusal(cards, AFICIONADO, add=[RIDDLE]) == [("too_many_cards", None, None)]


def test_a_deck_grows_no_larger_than_an_upload_but_a_larger_one_may_shrink():
    answers = tuple(f"{n}{'x' * 190}" for n in range(20))
    cards = [replace(THREE[0], id=f"{n}", solution=f"{n}", also_accept=answers) for n in range(560)]
    assert refusal(cards, AFICIONADO, add=[RIDDLE]) == [("deck_too_large", None, None)]
    assert len(edited(cards, AFICIONADO, remove=["0"]).cards) == 559


@pytest.mark.parametrize("deck", builtin_decks().values(), ids=builtin_decks())
def test_a_built_in_deck_downloads_as_itself_and_an_empty_edit_changes_nothing(deck):
    fmt = DECK_FORMATS[deck.game]
    uploaded, same = read_deck(downloaded(deck.cards, fmt), fmt), edited(deck.cards, fmt)
    assert uploaded.cards == same.cards == [*deck.cards]
    assert uploaded.warnings == same.warnings == []


@pytest.mark.parametrize("save", [as_csv, as_xlsx, lambda rows: as_csv(rows).replace(b",", b", ")])
def test_a_download_that_was_saved_again_loses_only_the_apostrophes_that_we_added(save):
    rows = [["part", "text"], ["end", "'=1+1"], ["end", "'tis"], ["end", "''-ish"]]
    added = edited(SMALL, file=save(rows)).cards[len(SMALL) :]
    assert [card.text for card in added] == ["=1+1", "'tis", "'-ish"]


def test_any_texts_download_as_they_are_and_none_as_a_formula():
    random, pieces = Random(1), [*"=+-@'\",;|＝ 7é", "SUM(A1)", "x", "sep=", "#", "```", "\\"]

    def text():
        return "".join(random.choices(pieces, k=random.randint(0, 4))) + random.choice("az")

    names = (*RIDDLE, "also_accept", "hint")
    rows = [{name: text() for name in names} for _ in range(400)]
    cards = edited(THREE, AFICIONADO, add=rows).cards
    file = downloaded(cards, AFICIONADO)
    assert read_deck(file, AFICIONADO).cards == cards
    cells = [cell for row in csv.reader(io.StringIO(file.decode("utf-8-sig"))) for cell in row]
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "＝"))] == []
    assert sum(card.solution.startswith(("=", "'=")) for card in cards) > 5
