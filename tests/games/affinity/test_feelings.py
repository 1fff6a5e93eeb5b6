"""How a bot composes a sentence, and reads one."""

from collections import Counter

from gamenight.games.affinity.cards import Cards, Part, SentenceCard
from gamenight.games.affinity.feelings import best_sentence, reading
from gamenight.games.affinity.views import Card, Emotion, Hand

ALL = tuple(Emotion)
FAMILY = (Emotion.BEAUTIFUL, Emotion.FUN, Emotion.SAD)
RATED = {
    "rose": {"beautiful": 2, "sad": 1},
    "wilted": {"beautiful": 1, "sad": 2},
    "tear": {"sad": 1},
    "grave": {"creepy": 3, "sad": 3},
    "ghoul": {"creepy": 3, "sad": 1},
    "clown": {"fun": 2},
    "stone": {},
}


def cards(words):
    return tuple(Card(word, word) for word in words.split())


def composed(*parts, meant=Emotion.SAD, in_play=ALL):
    sentence = best_sentence(Hand(*map(cards, parts)), meant, in_play, RATED)
    return " ".join(card.text for card in sentence)


def test_a_sentence_is_read_by_the_sum_of_its_cards():
    assert reading(cards("ghoul wilted tear"), ALL, RATED) is Emotion.SAD


def test_a_faint_feeling_in_every_card_says_more_than_a_strong_one_in_a_single_card():
    leanings = [{"sad": 1}, {"fun": 3, "sad": 1}, {"fun": 3}, {"fun": 2}, {"sad": 3}, {}, {}, {}]
    deck = Cards(
        [SentenceCard(f"{p}{n}", p, "", **felt) for p in Part for n, felt in enumerate(leanings)]
    )
    sentence = cards("beginning0 middle0 end2")
    assert reading(sentence, ALL, deck.feelings) is Emotion.FUN
    assert reading(sentence, (Emotion.FUN, Emotion.SAD), deck.evidence) is Emotion.SAD


def test_an_emotion_that_is_out_of_play_is_never_read():
    assert reading(cards("ghoul stone stone"), ALL, RATED) is Emotion.CREEPY
    assert reading(cards("ghoul stone stone"), FAMILY, RATED) is Emotion.SAD


def test_a_tie_favours_no_emotion_and_is_always_broken_alike():
    rated = {str(n): {"fun": 1, "creepy": 1, "sad": 1} for n in range(300)}
    readings = [reading(cards(word), ALL, rated) for word in rated]
    assert readings == [reading(cards(word), ALL, rated) for word in rated]
    assert set(readings) == {"fun", "creepy", "sad"}
    assert min(Counter(readings).values()) > 75


def test_a_clear_card_is_chosen_over_a_strong_one_that_could_be_misread():
    assert composed("grave tear", "stone", "stone") == "tear stone stone"


def test_an_emotion_that_is_out_of_play_is_no_rival():
    assert composed("tear grave", "stone", "stone", in_play=FAMILY) == "grave stone stone"


def test_of_two_sentences_as_clear_the_stronger_is_chosen():
    assert composed("tear wilted", "stone", "stone") == "wilted stone stone"


def test_the_cards_are_chosen_together_so_that_no_rival_adds_up():
    assert composed("wilted grave", "grave", "tear") == "wilted grave tear"
    assert composed("wilted grave", "rose", "rose") == "grave rose rose"


def test_a_hand_with_nothing_of_the_emotion_misleads_as_little_as_it_can():
    sentence = composed("ghoul stone", "clown stone", "clown", meant=Emotion.BEAUTIFUL)
    assert sentence == "stone stone clown"
