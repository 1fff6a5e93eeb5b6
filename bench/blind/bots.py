"""Does a reader understand a bot's sentence, and a bot a writer's?"""

from msgspec import Struct

from bench.blind import decks, hands
from bench.blind.figure import Figure
from bench.blind.hands import Hand
from bench.blind.sheet import Sheet
from gamenight.games.affinity.feelings import best_sentence, reading
from gamenight.games.affinity.views import Emotion
from gamenight.languages import word

IN_PLAY = tuple(Emotion)


class Meant(Struct, frozen=True):
    """A bot's sentence, and the emotion that it was dealt."""

    emotion: str
    sentence: str


class Bot:
    """Plays as a bot does, in the words of a sheet."""

    def __init__(self, language: str) -> None:
        self._cards = decks.sentence_cards(language)
        self._by_text = {card.text: card for card in self._cards.faces.values()}
        self._words = [word(emotion, language) for emotion in IN_PLAY]

    def compose(self, hand: Hand) -> str:
        held = self._cards.hand(tuple(self._by_text[text].id for text in hand.cards))
        meant = IN_PLAY[self._words.index(hand.emotion)]
        sentence = best_sentence(held, meant, IN_PLAY, self._cards.feelings)
        return " ".join(card.text for card in sentence)

    def guess(self, texts: list[str]) -> str:
        sentence = [self._by_text[text] for text in texts]
        return self._words[IN_PLAY.index(reading(sentence, IN_PLAY, self._cards.evidence))]


def write_sentences(sheet: Sheet, seed: int) -> None:
    bot = Bot(sheet.language)
    dealt = hands.deal(sheet, decks.piles(sheet.language), seed)
    key = [Meant(hand.emotion, bot.compose(hand)) for hand in dealt]
    hands.ask_emotions(sheet, [entry.sentence for entry in key], key)


def score_sentences(sheet: Sheet) -> list[Figure]:
    rows = sheet.answered(list[Meant])
    misses = [
        hands.miss(number, entry.sentence, entry.emotion, guess)
        for number, entry, guess in rows
        if guess.casefold() != entry.emotion
    ]
    return [Figure("a bot's sentences understood", len(rows), misses, bar_percent=75)]


def score_hands(sheet: Sheet) -> list[Figure]:
    bot, misses = Bot(sheet.language), []
    rows = sheet.answered(list[Hand])
    for number, hand, choice in rows:
        texts = hand.chosen(choice)
        guess = bot.guess(texts) if texts else ""
        if guess != hand.emotion:
            misses.append(hands.miss(number, " ".join(texts), hand.emotion, guess))
    return [Figure("sentences understood by a bot", len(rows), misses, bar_percent=70)]
