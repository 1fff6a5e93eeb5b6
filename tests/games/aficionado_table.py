"""Builders for Aficionado's tests."""

from gamenight.games.aficionado.cards import Riddle, Side
from tests.games.tabletop import Tabletop


def small_deck(riddles, sides="a"):
    return [
        Riddle(
            f"<{side}{n}>",
            Side(side),
            tuple(f"<part {part} of {side}{n}>" for part in (1, 2, 3)),
            f"The solution is {side}{n} exactly.",
            (),
            f"<hint {side}{n}>",
        )
        for side in sides
        for n in range(riddles)
    ]


class AficionadoTable(Tabletop):
    @property
    def reader(self):
        return self.board.reader

    @property
    def card(self):
        return [riddle.id for riddle in self.you(self.reader).riddles]

    @property
    def solution(self):
        return self.you(self.reader).riddle.solution

    @property
    def points(self):
        return {score.id: score.points for score in self.board.scores}

    def choose(self):
        return self.send(self.reader, "choose", riddle=self.card[0])

    def read_out(self, parts=3):
        self.choose()
        for part in range(1, parts + 1):
            self.send(self.reader, "read", part=part)
        return self

    def answer(self, player, correct):
        self.send(player, "buzz")
        return self.send(self.reader, "judge", player=player, correct=correct)

    def won_by(self, *players):
        for player in players:
            self.read_out().answer(player, True)
        return self

    def unsolved(self, riddles=1):
        for _ in range(riddles):
            self.read_out().send(self.reader, "give_up")
        return self


def aficionado(players=3, **options):
    """A game that has started, and whose reveals take no time unless the test says so."""
    return AficionadoTable("aficionado", players, **{"reveal_seconds": 0} | options).start()


def in_teams(*teams, **options):
    """Each team is a string of players' initials. Seats follow the order given."""
    game = AficionadoTable("aficionado", 0, **{"teams": True, "reveal_seconds": 0} | options)
    for team in teams:
        for initial in team:
            game.join(initial, team_name=team)
    return game
