"""Opening games and nights, and finding them again."""

import pytest

from gamenight_dashboard.console.parts.games import PANELS
from tests.dashboard.console.tab import Tab


def test_a_game_starts_in_two_taps(tab, api):
    code = tab.tap("Play Affinity").session["code"]
    assert code in tab.text("stage")
    assert "Start the game" not in tab.buttons
    assert "3 to 8 players" in tab.text("side")
    for name in ("Ana", "Ben", "Cy"):
        api.post(f"/sessions/{tab.session['id']}/players", {"name": name})
    assert tab.settle().tap("Start the game").session["status"] == "playing"


def test_the_console_has_a_panel_for_each_game_and_a_field_for_each_option(api):
    offered = {game["id"]: game["options"].keys() - {"game"} for game in api.get("/games")["items"]}
    assert {game: {option.name for option in p.options} for game, p in PANELS.items()} == offered


def test_two_taps_before_the_first_reply_open_one_game(tab):
    play = tab.aim("Play Affinity")
    tab.post(play, play)
    assert [request["path"] for request in tab.sent] == ["/sessions"]


def test_a_french_console_deals_french_cards(open_tab):
    assert open_tab(language="fr-CA").tap("Jouer à Affinity").session["deck"] == "affinity-fr"


def test_a_language_in_the_address_outlasts_a_reload(open_tab):
    assert "Jouer à Affinity" in open_tab("lang=fr").reloaded().buttons


def test_a_reload_returns_to_the_same_game_and_home_lists_it(tab):
    code = tab.tap("Play Aficionado").session["code"]
    again = tab.reloaded()
    assert code in again.text("head")
    assert code in again.tap("Gamenight").tap(f"Aficionado {code}").text("head")


def test_another_browser_needs_the_private_link(tab, open_tab):
    session = tab.tap("Play Affinity").session
    assert "Another device hosts this" in open_tab(f"game={session['id']}").text()
    link = tab.tap("Host from another device").text("sheet").partition("/#")[2].split()[0]
    assert open_tab("", link).tap("Close to new players").session["locked"]


def test_a_wrong_link_never_replaces_a_token_that_works(tab, open_tab):
    link = f"game={tab.tap('Play Affinity').session['id']}&token=cut-short"
    again = open_tab("", link, memory=tab.memory)
    assert again.tap("Close to new players").session["locked"]


def test_a_right_link_replaces_a_token_that_was_refused(api, open_tab):
    table = api.table("affinity", start=False)
    refused = open_tab("", f"game={table.id}&token=cut-short")
    assert "This link doesn’t work" in refused.text()
    link = f"game={table.id}&token={table.host_token}"
    assert "Start the game" in open_tab("", link, memory=refused.memory).buttons


@pytest.mark.parametrize(
    "link", ["game=abc", "token=abc", "game=../decks&token=abc", "game=a&token=é"]
)
def test_a_broken_link_says_so_and_is_not_kept(open_tab, link):
    tab = open_tab("", link)
    assert "incomplete" in tab.notice
    assert not tab.memory


def test_a_game_deleted_elsewhere_can_be_taken_off_the_list(api, hosting):
    table = api.table("affinity")
    tab = hosting(table)
    api.send("DELETE", table.path, None, table.host_token)
    assert "This game is gone" in tab.settle().text()
    assert tab.tap("Take it off my list").memory["evenings"] == []


@pytest.mark.parametrize(
    ("origin", "warned"),
    [
        ("http://127.0.0.1:8000", True),
        ("http://localhost:8000", True),
        ("http://[::1]:8000", True),
        ("http://0.0.0.0:8000", True),
        ("http://192.168.1.20:8000", False),
        ("https://localhost.example.org", False),
    ],
)
def test_only_loopback_says_what_to_run_for_phones(tab, origin, warned):
    tab.page["origin"] = origin
    assert ("gamenight --lan" in tab.tap("Play Affinity").text()) is warned


def test_the_creation_key_is_asked_for_once(tab, launcher, connect):
    closed = launcher.role("api", env={"GAMENIGHT_CREATE_KEY": "open-sesame-open-sesame"})
    tab = Tab(connect(closed.url), closed.url).tap("Start a night", night="Friday")
    for wrong in ("guess", "clé"):
        assert "isn’t the key" in tab.tap("Continue", key=wrong).text("dialog-notice")
    assert "Friday" in tab.tap("Continue", key=" open-sesame-open-sesame ").text("head")
    assert tab.reloaded().tap("Gamenight").tap("Play Affinity").session["status"] == "lobby"
