"""What the people at a test's table do next."""

from gamenight_cli.bots import aficionado
from gamenight_cli.bots.aficionado import SKILL
from gamenight_cli.bots.players import Move


def either_game(table, view, random):
    strategy = {"affinity": _affinity, "aficionado": aficionado.next_move}[view["game"]]
    return strategy(table, view, random)


def _affinity(table, view, random):
    """To be right as often as people are, they ask the sentence's author."""
    if composers := table.able(view, "compose"):
        player = random.choice(composers)
        hand = table.view(player)["you"]["hand"]
        if hand and all(hand.values()):
            cards = {part: random.choice(cards)["id"] for part, cards in hand.items()}
            return Move(player, "compose", cards)
    elif sentence := view["board"]["sentence"]:
        holders = table.able(view, "guess")
        voters = set(table.able(view, "vote")) - {*holders, *sentence["votes"]}
        author = sentence["author"]
        meant = table.view(author)["you"]["emotion"] if author in table.tokens else None
        understood = meant and random.random() < SKILL
        emotion = {"emotion": meant if understood else random.choice(view["board"]["emotions"])}
        if voters:
            return Move(random.choice(sorted(voters)), "vote", emotion)
        if holders:
            return Move(holders[0], "guess", emotion)
    return None
