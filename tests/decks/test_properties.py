"""Any deck reads back the same in any format; any bytes give a deck or a clear error."""

import unicodedata

import msgspec
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gamenight.decks.refusal import InvalidDeck
from tests.decks.saving import RIDDLES, SENTENCES, WRITERS, as_ods, as_xlsx, read, unzipped, zipped

# Shrinking a deck through every format takes minutes, and the decks are small as they are.
seeded = settings(
    phases=[Phase.generate],
    report_multiple_bugs=False,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=HealthCheck,
)

letters = st.characters(categories=["L", "N", "P", "S"], exclude_characters="|\ufffd")
words = st.text(letters | st.sampled_from("\",;'\\<&=é"), min_size=1, max_size=8)
texts = (
    st.lists(words, min_size=1, max_size=3)
    .map(lambda some: unicodedata.normalize("NFC", " ".join(some)))
    .filter(lambda text: not text.startswith('="'))
)
riddles = st.tuples(
    texts, texts, texts, texts, st.lists(texts, max_size=2).map("|".join), st.just("") | texts
)


def read_back(rows, game):
    """The cards, once every format has given the same ones."""
    first, *others = (read(save(rows), game) for save in WRITERS.values())
    for reading in [*others, read(msgspec.json.encode(first), game)]:
        assert reading.cards == first.cards
    return first.cards


@settings(seeded, max_examples=40)
@given(
    st.lists(riddles, min_size=3, max_size=6, unique_by=lambda row: row[0].casefold()), st.data()
)
def test_any_riddles_read_back_the_same(drawn, data):
    rows = [[*row, data.draw(st.sampled_from("ab"))] for row in drawn]
    cards = read_back([[*RIDDLES[0], "side"], *rows], "aficionado")
    assert rows == [
        [*card.parts, card.solution, "|".join(card.also_accept), card.hint or "", card.side]
        for card in cards
    ]


@settings(seeded, max_examples=20)
@given(st.lists(texts, min_size=12, max_size=15, unique_by=str.casefold))
def test_any_sentence_cards_read_back_the_same(drawn):
    rows = [[part, text] for text in drawn for part in SENTENCES[0]]
    cards = read_back([["part", "text"], *rows], "affinity")
    assert [[card.part, card.text] for card in cards] == rows


@st.composite
def damaged(draw, data):
    scraps = st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b",", b"[", b"null", b"\\ud800"])
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(scraps) + data[at + draw(st.integers(0, 12)) :]
    return data


def damaged_inside(workbook, part):
    parts = unzipped(workbook)
    return damaged(parts[part]).map(lambda content: zipped(parts | {part: content}))


GOOD_FILES = [save(rows) for save in WRITERS.values() for rows in (RIDDLES, SENTENCES)]
GOOD_FILES.append(msgspec.json.encode(read(GOOD_FILES[0])))


@settings(seeded, max_examples=600)
@given(
    st.binary()
    | st.sampled_from(GOOD_FILES).flatmap(damaged)
    | damaged_inside(as_xlsx(RIDDLES), "xl/worksheets/sheet1.xml")
    | damaged_inside(as_ods(RIDDLES), "content.xml")
)
def test_any_bytes_give_a_deck_or_a_clear_error(data):
    for game in ("affinity", "aficionado"):
        try:
            outcome = read(data, game).cards
        except InvalidDeck as refusal:
            outcome = [error.message for error in refusal.errors]
            assert all(message.endswith(".") for message in outcome)
        assert outcome
        assert msgspec.json.encode(outcome)
