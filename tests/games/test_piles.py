from gamenight.games.piles import Pile


def test_a_seed_gives_the_order_that_stored_games_were_dealt_in():
    assert list(Pile("seed", 10, without=(3,)).draw(9)[0]) == [6, 1, 4, 8, 0, 9, 7, 2, 5]


def test_the_least_seen_cards_are_on_top():
    cards, pile = Pile("seed", 4, wear=((0, 2), (2, 1))).draw(4)
    assert (set(cards[:2]), list(cards[2:]), pile.left) == ({1, 3}, [2, 0], 0)


def test_a_card_is_taken_from_any_depth_and_none_that_was_drawn_comes_back():
    drawn, pile = Pile("seed", 9, without=(4,)).draw(2)
    gone = [4, *drawn]
    for depth in (0, 3, 0, 1, 1, 0):
        gone.append(pile.cards()[depth])
        pile = pile.take(gone[-1])
        assert sorted([*gone, *pile.cards()]) == [*range(9)]
