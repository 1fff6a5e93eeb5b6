"""A game with little or nothing in the dashboard."""

import re

import pytest

from gamenight.games.registry import GAMES
from gamenight_dashboard.console.panel import ConsolePanel
from gamenight_dashboard.console.parts.games import PANELS
from gamenight_dashboard.console.screens import home
from gamenight_dashboard.game_folders import exports


@pytest.fixture
def charades(monkeypatch):
    """It has rules and a deck format, but no folder, no words and no template."""
    monkeypatch.setitem(GAMES, "charades", GAMES["affinity"])
    monkeypatch.setitem(PANELS, "charades", ConsolePanel("charades"))
    monkeypatch.setattr(home, "OFFERED", ["charades"])


def test_only_the_games_that_have_a_module_are_found_in_it(charades):
    assert exports("tv", "Panel").keys() == GAMES.keys() - {"charades"}
    assert list(exports("board", "board")) == ["affinity"]


def test_a_game_with_no_folder_and_no_words_is_still_offered(charades, tab):
    assert "Play charades" in tab.buttons
    assert "charades" in tab.post({"name": "go", "args": {"decks": "all"}}).text("stage")


def test_a_game_s_styles_follow_the_tv_s_own_and_its_code_is_not_served(dashboard_app):
    client = dashboard_app.test_client()
    sheets = re.findall(r'href="/static/([\w/]*tv)\.css', client.get("/tv/abc").text)
    assert sheets[:2] == ["tv", "games/affinity/tv"]
    assert client.get("/static/games/affinity/icons/totem.svg").status_code == 200
    assert client.get("/static/games/affinity/tv.py").status_code == 404
