from itertools import chain

from msgspec.structs import replace

from gamenight.games.affinity.cards import Part
from gamenight.games.affinity.views import Handicap
from tests.games.affinity_table import small_deck
from tests.games.conformance.kit import Hidden, Kit


def track_options(random):
    return {
        "harmony_goal": random.randint(1, 8),
        "discord_goal": random.randint(3, 12),
        "family": random.random() < 0.4,
        "expert": random.sample(list(Handicap), random.randint(0, 2)),
        "compose_seconds": random.choice([None, 30]),
    }


def set_up(random):
    return track_options(random) | {
        "cards": small_deck(random.choice([20, 32, 60])),
        "guess_seconds": random.choice([None, 30]),
        "reveal_seconds": random.choice([None, 0, 6]),
    }


def fields(game, player, kind, random):
    state, deck = game.table.session.state, game.table.cards
    hand = (state and state.hands.get(player)) or list(deck.by_id)
    if kind == "compose":
        return {p.value: random.choice([c for c in hand if deck.by_id[c].part is p]) for p in Part}
    if kind in ("joker", "swap"):
        return {"cards": random.sample(hand, random.randint(1, 6))}
    return {"emotion": random.choice(game.table.session.options.emotions)}


def secrets(game):
    state, deck = game.table.session.state, game.table.cards
    read = {state.unread[0]} if state.phase == "guessing" else set()
    if state.phase != "composing":
        read |= set(state.sentences) - set(state.unread)
    unread = {author: cards for author, cards in state.sentences.items() if author not in read}
    owners = {
        card: {player}
        for player, cards in chain(state.hands.items(), unread.items())
        for card in cards
    }
    # A card may come back to a hand while an earlier turn still shows it.
    shown = "".join(turn.text for turn in game.turns.values())
    return {
        text: owners.get(card.id, set())
        for card in deck.by_id.values()
        for text in (f'"{card.id}"', card.text)
        if card.text not in shown and not any(card.id in state.sentences[a] for a in read)
    }


def twins(game):
    state, deck = game.table.session.state, game.table.cards

    def others(cards):
        return tuple(deck.by_part[deck.by_id[card].part][deck.place[card] - 1] for card in cards)

    for player, emotion in state.emotions.items():
        other = "sad" if emotion == "fun" else "fun"
        hand, sentences = others(state.hands[player]), dict(state.sentences)
        if player in sentences and (state.phase == "composing" or player in state.unread[1:]):
            sentences[player] = others(sentences[player])
        emotions, hands = state.emotions | {player: other}, state.hands | {player: hand}
        yield player, replace(state, emotions=emotions, hands=hands, sentences=sentences)
    yield (
        None,
        replace(state, piles={p: replace(pile, seed="x") for p, pile in state.piles.items()}),
    )


def count_cards(game):
    state, deck = game.table.session.state, game.table.cards
    piled = [
        deck.by_part[part][place]
        for part, pile in state.piles.items()
        for place in pile.draw(pile.left)[0]
    ]
    placed = [*piled, *chain(*state.hands.values(), *state.sentences.values())]
    assert len(placed) == len(set(placed))
    assert set(state.hands) == set(state.emotions) == set(state.playing)
    for player, hand in state.hands.items():
        held = [deck.by_id[card].part for card in (*hand, *state.sentences.get(player, ()))]
        assert sorted(held) == sorted([*Part] * 3)


KIT = Kit(set_up, fields, Hidden(secrets, twins, count_cards))
