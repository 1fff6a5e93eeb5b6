"""No riddle is offered again while its side has an unplayed one, and cues do not echo."""

from random import Random

import pytest
from msgspec.structs import replace

from gamenight.decks.catalog import builtin_decks
from gamenight.games.spelling import letters
from gamenight.sessions import lobby
from tests.games.aficionado_table import AficionadoTable, aficionado, small_deck
from tests.games.tabletop import refused

RIDDLE_DECKS = [name for name in builtin_decks() if name.startswith("aficionado")]


def play(game, riddles, random):
    """Random choices, mostly won. Returns what was offered each time, and what was played."""
    offers, played = [], []
    for _ in range(riddles):
        game.pass_time(0)
        offers.append(game.card)
        played.append(random.choice(game.card))
        game.send(reader := game.reader, "choose", riddle=played[-1])
        for part in (1, 2, 3):
            game.send(reader, "read", part=part)
        if random.random() < 0.8:
            game.send(reader, "award", player="p1" if reader == "p2" else "p2")
        else:
            game.send(reader, "give_up")
    return offers, played


def again(game, cards, seed):
    return game.control("end").rematch(cards=cards, seed=seed).start()


@pytest.mark.parametrize("seed", range(3))
def test_a_riddle_comes_back_only_once_its_whole_side_is_played(seed):
    cards, random, heard = small_deck(25), Random(seed), []
    game = aficionado(cards=cards, seed=seed, target=None)
    for number in range(1, 8):
        for offer, riddle in zip(*play(game, 7, random), strict=True):
            assert set(offer).isdisjoint(heard[len(heard) // 25 * 25 :])
            heard.append(riddle)
        again(game, cards, number)
    assert len({*heard[:25]}) == 25


@pytest.mark.parametrize("side", ["a", "random"])
def test_six_games_of_twenty_in_a_night_repeat_no_riddle(side):
    tables, heard = [], []
    for seed in range(6):
        game = AficionadoTable("aficionado", seed=seed, side=side, target=None, reveal_seconds=0)
        game.table = lobby.remember(game.table, lobby.dealt_at(tables, {}))
        offers, played = play(game.start(), 20, Random(seed))
        assert {riddle for offer in offers for riddle in offer}.isdisjoint(heard)
        tables.append(game.table)
        heard += played
    assert len({*heard}) == 120


def test_what_was_played_is_remembered_through_an_edit_that_moves_every_riddle():
    cards = small_deck(9)
    game = aficionado(cards=cards, target=None)
    _, played = play(game, 6, Random(0))
    _, later = play(again(game, cards[::-1][1:] + cards[-1:], 1), 3, Random(0))
    assert {*played, *later} == {card.id for card in cards}


@pytest.mark.parametrize("seed", range(4))
def test_a_side_with_an_unplayed_riddle_is_fresher_than_one_that_was_played_less(seed):
    game = AficionadoTable("aficionado", cards=small_deck(3, "ab"), seed=seed)
    seen = {"<a0>": 5, "<a1>": 5, "<b0>": 1, "<b1>": 1, "<b2>": 1}
    game.table = lobby.remember(game.table, {"aficionado": seen})
    assert game.start().card == ["<a2>"]


@pytest.mark.parametrize("seed", range(4))
def test_the_cards_that_release_1_0_counted_as_seen_still_come_last(seed):
    game = AficionadoTable("aficionado", cards=small_deck(9), seed=seed)
    deck = replace(game.table.session.deck, cards="its-hash")
    game.table = game.table.having(deck=deck, seen={"its-hash": {"a0": 1, "a2": 1}})
    assert game.start().card == ["<a3>", "<a4>", "<a5>"]


@pytest.mark.parametrize("deck_id", RIDDLE_DECKS)
def test_no_game_of_twenty_riddles_repeats_a_cue(deck_id):
    cards = builtin_decks()[deck_id].cards
    by_id = {riddle.id: riddle for riddle in cards}
    for seed in range(15):
        offers, played = play(aficionado(cards=cards, seed=seed, target=None), 20, Random(seed))
        assert len({letters(cue) for riddle in played for cue in by_id[riddle].parts}) == 60
        assert len(offers[0]) == 3


def test_a_riddle_whose_cue_was_heard_is_withheld_until_there_is_no_other():
    first, second, third = small_deck(3)
    echoing = replace(second, parts=(first.parts[0].upper(), *second.parts[1:]))
    game = aficionado(cards=[first, echoing, third], target=None).unsolved()
    assert game.card == [third.id]
    with refused("not_on_card"):
        game.send(game.reader, "choose", riddle=echoing.id)
    assert game.unsolved().card == [echoing.id]


def test_the_narrator_reads_fresh_riddles_too():
    for seed in range(6):
        game = AficionadoTable("aficionado", 1, cards=small_deck(6), seed=seed, narrator=True)
        seen = dict.fromkeys(["<a0>", "<a1>", "<a2>", "<a3>", "<a5>"], 1)
        game.table = lobby.remember(game.table, {"aficionado": seen})
        assert game.start().table.session.state.reading.riddle == "<a4>"
