from msgspec.structs import replace

from tests.games.aficionado_table import small_deck
from tests.games.conformance.kit import Hidden, Kit


def score_options(random):
    return {"target": random.choice([None, 1, 3, 7]), "teams": random.random() < 0.4}


def set_up(random):
    timers = ("read_seconds", "buzz_seconds", "answer_seconds")
    return score_options(random) | {
        "cards": small_deck(random.choice([3, 8, 30]), random.choice(["a", "ab"])),
        "answers": random.choice(["spoken", "typed"]),
        "reveal_seconds": random.choice([None, 0, 6]),
        "narrator": random.random() < 0.4,
        "part_seconds": random.choice([0, 3]),
        **{timer: random.choice([None, 30]) for timer in timers},
    }


def player_fields(game, kind, random):
    """Someone who can score: anyone present but the reader of the riddle in question."""
    state = game.table.session.state
    turn = state and (state.last if kind == "overrule_winner" else state)
    others = [p for p in game.table.ctx.present if not turn or p != turn.reader]
    return {
        "player": random.choice([*others, None] if kind == "overrule_winner" else others or ["p1"])
    }


def fields(game, player, kind, random):
    state = game.table.session.state
    reading = state and state.reading
    solution = game.table.cards.by_id[reading.riddle].solution if reading else "?"
    match kind:
        case "choose":
            seated = state and state.reader in game.table.ctx.present
            offered = seated and game.you(state.reader).riddles
            return {"riddle": random.choice(offered).id if offered else "?"}
        case "read":
            return {"part": reading.parts_read + 1 if reading else 1}
        case "hint":
            return {"text": "A hint"}
        case "answer":
            slip, near = (
                solution.replace("solution", word) for word in ("salution", f"of{player}")
            )
            return {"text": random.choice([solution, slip, near, near, "No"])}
        case "judge":
            return {"player": (reading and reading.floor) or "p1", "correct": random.random() < 0.6}
        case "award" | "overrule_winner":
            return player_fields(game, kind, random)
    return {}


def secrets(game):
    state, deck = game.table.session.state, game.table.cards
    reading, reader = state.reading, {state.reader}
    card = () if state.card is None else deck.by_side[state.side][state.card]
    said = {text for turn in game.turns.values() for text in turn.parts}
    said |= {event["text"] for event in game.events if event["type"] == "hint"}
    if reading:
        said |= {*deck.by_id[reading.riddle].parts[: reading.parts_read]}
    shown = {turn.solution for turn in game.turns.values()}
    hidden = {}
    for riddle in deck.by_id.values():
        if riddle.solution not in shown:
            chosen = reading and reading.riddle == riddle.id
            hidden |= dict.fromkeys([riddle.solution, riddle.hint], reader if chosen else set())
            hidden |= dict.fromkeys(
                [riddle.id, *riddle.parts], reader if riddle.id in card else set()
            )
    if reading and reading.near_miss:
        hidden[reading.near_miss] = reader
    for miss in reading.near_misses if reading else ():
        hidden[miss.text] = {miss.player}
    return {text: allowed for text, allowed in hidden.items() if text not in said}


def twins(game):
    state = game.table.session.state
    yield None, replace(state, pile=replace(state.pile, seed="x"))
    misses = state.reading.near_misses if state.reading else ()
    for miss in misses:
        retyped = tuple(replace(each, text="x") if each is miss else each for each in misses)
        yield miss.player, replace(state, reading=replace(state.reading, near_misses=retyped))


def count_cards(game):
    state = game.table.session.state
    cards = game.table.cards.by_side[state.side]
    piled = list(state.pile.draw(state.pile.left)[0])
    assert len({*piled, state.card}) == len(piled) + 1
    assert {*piled, *state.dealt} == set(range(len(cards)))
    assert all(len(state.dealt.get(card, ())) < len(cards[card]) for card in piled)
    assert len({turn.solution for turn in game.turns.values()}) == len(game.turns)


KIT = Kit(set_up, fields, Hidden(secrets, twins, count_cards))
