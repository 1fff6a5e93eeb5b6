"""A Family game deals only the cards that are fit for it."""

from msgspec.structs import replace

from tests.games.affinity_table import AffinityTable, small_deck
from tests.games.tabletop import refused


def marked(size, unfit):
    """The first few of each part are unfit."""
    return [
        replace(card, family=False) if int(card.id.partition("-")[2]) < unfit else card
        for card in small_deck(size)
    ]


def every_card_dealt(game):
    """A child swaps whole hands, through several reshuffles."""
    dealt = {card for player in game.players for card in game.hand(player.id)}
    for _ in range(30):
        dealt |= {*game.send("p1", "swap", cards=game.hand("p1")).hand("p1")}
    return dealt


def family_game(cards):
    return AffinityTable("affinity", cards=cards, family=True).update("p1", child=True)


def test_no_deal_swap_or_reshuffle_gives_an_unfit_card():
    cards = marked(20, 7)
    dealt = every_card_dealt(family_game(cards).start())
    assert dealt == {card.id for card in cards if card.family is not False}


def test_the_usual_game_deals_them_all():
    game = AffinityTable("affinity", cards=marked(12, 12)).start()
    assert len(game.hand("p1")) == 9
    assert game.table.oldest_format == 1


def test_only_the_fit_cards_count_towards_a_table_s_needs():
    with refused("deck_too_small") as caught:
        family_game(marked(20, 9)).start()
    assert "has 11 for the beginning in a Family game" in str(caught.value)
    with refused("deck_too_small"):
        family_game(marked(20, 8)).start().join("Dev")


def test_only_a_deal_that_leaves_cards_out_is_kept_from_release_1_0():
    for unfit, oldest in (0, 1), (1, 2):
        game = family_game(marked(20, unfit))
        assert (game.table.oldest_format, game.start().table.oldest_format) == (oldest, oldest)


def test_a_family_game_that_release_1_0_began_goes_on_with_all_its_cards():
    game = family_game(small_deck(20)).start()
    game.table = type(game.table)(game.table.session, game.table.game.arrange(marked(20, 7)))
    assert len(every_card_dealt(game)) == 60
    assert game.table.oldest_format == 1
