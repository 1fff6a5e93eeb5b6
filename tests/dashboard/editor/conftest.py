import pytest

from tests.dashboard.editor.deck_page import Deck, DeckPage


@pytest.fixture
def deck(api, stack):
    return Deck(api, stack.url)


@pytest.fixture
def editor(pages, deck):
    return DeckPage.open(pages, deck.link).saved()
