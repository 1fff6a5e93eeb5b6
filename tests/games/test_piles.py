from gamenight.games.piles import Pile


def test_a_seed_gives_the_order_that_stored_games_were_dealt_in():
    assert list(Pile("seed", 10, without=(3,)).draw(9)[0]) == [6, 1, 4, 8, 0, 9, 7, 2, 5]


def test_the_least_seen_cards_are_on_top():
    cards, pile = Pile("seed", 4, wear=((0, 2), (2, 1))).draw(4)
    assert (set(cards[:2]), list(cards[2:]), pile.left) == ({1, 3}, [2, 0], 0)
