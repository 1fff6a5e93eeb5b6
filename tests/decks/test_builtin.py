"""The built-in decks are held to what is only a warning for an upload."""

import csv
from random import Random

import pytest

from gamenight.decks.catalog import FOLDER, builtin_decks
from gamenight.decks.intake import read_deck
from gamenight.games.affinity.cards import Cards
from gamenight.games.affinity.dealing import CARDS_A_PLAYER
from gamenight.games.affinity.feelings import best_sentence
from gamenight.games.affinity.views import Emotion
from gamenight.games.aficionado.deck_review import ENDINGS
from gamenight.games.registry import DECK_FORMATS
from gamenight.games.spelling import letters

BOXES = {
    "affinity": {"beginning": 60, "middle": 60, "end": 60},
    "aficionado": {"a": 135, "b": 135},
}
DECKS = [f"{game}-{language}" for game in BOXES for language in ("en", "de", "es", "fr")]
SENTENCE_DECKS = [deck for deck in DECKS if deck.startswith("affinity")]
RIDDLE_DECKS = [deck for deck in DECKS if deck.startswith("aficionado")]


def test_each_game_has_a_deck_in_each_language():
    assert [f"{deck.game}-{deck.language}" for deck in builtin_decks().values()] == DECKS
    assert list(builtin_decks()) == DECKS


@pytest.mark.parametrize("deck_id", DECKS)
def test_a_deck_is_the_size_of_the_box(deck_id):
    deck = builtin_decks()[deck_id]
    assert DECK_FORMATS[deck.game].counts(deck.cards) == BOXES[deck.game]


@pytest.mark.parametrize("deck_id", DECKS)
def test_a_deck_has_no_repeat_no_overused_cue_and_no_misjoined_solution(deck_id):
    fmt = DECK_FORMATS[builtin_decks()[deck_id].game]
    warnings = read_deck((FOLDER / f"{deck_id}.csv").read_bytes(), fmt).warnings
    assert not warnings, "\n".join(map(str, warnings))


@pytest.mark.parametrize("deck_id", SENTENCE_DECKS)
def test_every_sentence_card_is_rated_for_every_emotion(deck_id):
    cards = builtin_decks()[deck_id].cards
    assert [card.text for card in cards if set(card.feelings) != set(Emotion)] == []
    assert Cards(cards).suits_bots


@pytest.mark.parametrize("deck_id", SENTENCE_DECKS)
def test_each_part_has_cards_unfit_for_a_family_and_enough_others_for_eight_players(deck_id):
    fit = Cards(builtin_decks()[deck_id].cards).for_family
    assert all(8 * CARDS_A_PLAYER <= len(pile) < 60 for pile in fit.by_part.values())
    assert fit.suits_bots
    assert not {"a hand poking out of the soil", "une main qui sort de terre"} & {
        card.text for card in fit.by_id.values()
    }


def test_no_spanish_join_needs_a_contraction():
    cards = builtin_decks()["affinity-es"].cards
    assert [c.text for c in cards if c.part == "end" and c.text.startswith("el ")] == []


@pytest.mark.parametrize("emotion", Emotion)
@pytest.mark.parametrize("deck_id", SENTENCE_DECKS)
def test_two_hands_in_three_can_put_an_emotion_ahead_of_every_other(deck_id, emotion):
    cards, random = Cards(builtin_decks()[deck_id].cards), Random(1)
    clear = 0
    for _ in range(600):
        held = tuple(card for pile in cards.by_part.values() for card in random.sample(pile, 3))
        sentence = best_sentence(cards.hand(held), emotion, list(Emotion), cards.feelings)
        felt = {each: sum(cards.feelings[card.id][each] for card in sentence) for each in Emotion}
        clear += felt.pop(emotion) > max(felt.values())
    assert clear >= 400


@pytest.mark.parametrize("deck_id", RIDDLE_DECKS)
def test_every_riddle_records_its_endings_and_has_a_hint(deck_id):
    with (FOLDER / f"{deck_id}.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["solution"] for row in rows if not all(map(row.get, ("hint", *ENDINGS)))] == []


@pytest.mark.parametrize("deck_id", RIDDLE_DECKS)
def test_a_deck_of_riddles_has_at_least_250_different_cues(deck_id):
    cues = {letters(cue) for riddle in builtin_decks()[deck_id].cards for cue in riddle.parts}
    assert len(cues) >= 250
