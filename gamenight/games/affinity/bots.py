"""How a bot plays: from what its own seat is shown, and from the cards' feelings."""

from collections.abc import Collection, Iterator

from gamenight.games.affinity import feelings, moves
from gamenight.games.affinity.cards import Cards
from gamenight.games.affinity.rules import leading
from gamenight.games.affinity.views import AffinityBoard, AffinityYou
from gamenight.games.game import WakeUp
from gamenight.games.views import PlayerId

PATIENCE_SECONDS = 20
# Of its pace, so that the other bots have voted by the time that one guesses.
VOTING_SHARE = 0.7


def plans(
    board: AffinityBoard, you: AffinityYou, people: Collection[PlayerId], pace: float, deck: Cards
) -> Iterator[WakeUp]:
    """`people` are those in this round who are not bots. It leaves the jokers to them."""
    assert you.player
    if "compose" in you.actions and you.hand and you.emotion:
        cards = feelings.best_sentence(you.hand, you.emotion, board.emotions, deck.feelings)
        yield WakeUp(you.player, moves.Compose(*(card.id for card in cards)), pace)
    if "vote" not in you.actions or not (sentence := board.sentence):
        return
    own = feelings.reading(sentence.cards, board.emotions, deck.evidence)
    # Bots read alike, so a vote on another's sentence would give it away.
    if sentence.author in people and you.player not in sentence.votes:
        yield WakeUp(you.player, moves.Vote(own), pace * VOTING_SHARE)
    if "guess" in you.actions:
        voters = [person for person in people if person != sentence.author]
        votes = [sentence.votes[voter] for voter in voters if voter in sentence.votes]
        guess, heard_all = moves.Guess(leading(votes) or own), len(votes) == len(voters)
        if voters:
            yield WakeUp(you.player, guess, PATIENCE_SECONDS, impatient=not heard_all)
        if heard_all:
            yield WakeUp(you.player, guess, pace)
