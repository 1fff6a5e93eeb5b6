"""Builders for Affinity's tests."""

from itertools import cycle

from gamenight.games.affinity.cards import Part, SentenceCard
from gamenight.games.affinity.views import Emotion
from tests.games.tabletop import Tabletop


def small_deck(size):
    """Each card leans to one emotion, in turn."""
    return [
        SentenceCard(f"{part}-{n}", part, f"<{part} {n}>", **{emotion.value: 1 + n % 3})
        for part in Part
        for n, emotion in zip(range(size), cycle(Emotion))
    ]


class AffinityTable(Tabletop):
    def hand(self, player):
        hand = self.you(player).hand
        return [card.id for part in Part for card in getattr(hand, part)]

    def compose(self, *players):
        for player in players:
            hand = self.you(player).hand
            self.send(player, "compose", **{part.value: getattr(hand, part)[0].id for part in Part})
        return self

    def all_compose(self):
        return self.compose(*(seat.id for seat in self.players if "compose" in seat.actions))

    @property
    def meant(self):
        return self.you(self.board.sentence.author).emotion

    @property
    def not_meant(self):
        return next(emotion for emotion in self.board.emotions if emotion != self.meant)

    def guess_right(self):
        return self.send(self.board.totem, "guess", emotion=self.meant)

    def guess_wrong(self):
        return self.send(self.board.totem, "guess", emotion=self.not_meant)

    def play_round(self, guesses):
        """`guesses` has an `r` or a `w` for each sentence. It stops before the reshuffle."""
        self.all_compose()
        for guess in guesses:
            self.guess_right() if guess == "r" else self.guess_wrong()
        return self


def affinity(players=3, **options):
    """A game that has started, and whose reveals take no time unless the test says so."""
    return AffinityTable("affinity", players, **{"reveal_seconds": 0} | options).start()
