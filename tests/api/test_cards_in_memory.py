"""The cards that a process keeps of uploaded decks."""

import gc
import weakref

from bench.load import stock
from gamenight.service.records import cards
from gamenight.service.service import Service


def test_a_table_keeps_no_cards_alive_past_the_limit_and_gets_them_back(
    launcher, connect, settings, monkeypatch
):
    api = connect(launcher.role("api").url)
    deck = stock.deck(api, stock.sentences(600))
    copy = api.post(f"/decks/{deck.id}/copy", {"name": "Copy"}, deck.token)["deck"]["id"]
    lobbies = [api.table("affinity", 0, start=False, deck=each) for each in (deck.id, copy)]
    # Room for one of the two.
    monkeypatch.setattr(cards, "BYTES_IN_MEMORY", 1_000_000)
    one, other = Service(settings).sessions.load_many([lobby.id for lobby in lobbies])
    first = weakref.ref(one.cards.hand)
    assert one.cards.hand is first()
    assert len(other.cards.by_id) == 600
    gc.collect()
    assert first() is None
    assert one.cards.for_family is one.cards
    assert one.cards.by_id == other.cards.by_id
