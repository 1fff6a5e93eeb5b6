"""The links that lead to the other screens."""


def test_each_game_can_be_tried_in_the_page_s_language(tab):
    assert tab.links["Try it now (Affinity)"] == "/play/?lang=en#try=affinity"
    french = tab.tap("FR, Français").links
    assert french["Essayer tout de suite (Aficionado)"] == "/play/?lang=fr#try=aficionado"


def test_a_table_s_watchers_get_neither_its_code_nor_its_id(tab):
    view = tab.tap("Play Affinity").session
    players, _, watchers = tab.tap("Invite").text("sheet").partition("For watchers")
    assert f"{tab.url}/play/{view['code']}#id={view['id']} " in players
    assert f"{tab.url}/play/#watch={view['watch_id']} " in watchers
    assert f"{tab.url}/tv/{view['watch_id']} " in watchers
    assert (view["code"] in watchers, view["id"] in watchers) == (False, False)


def test_a_night_s_watchers_get_its_tv(party):
    night = party.overview
    guests, _, watchers = party.tab.tap("Invite").text("sheet").partition("For watchers")
    assert f"/play/{night['code']}#id={night['id']} " in guests
    assert f"/tv/{night['watch_id']} " in watchers


def test_only_a_table_with_our_cards_promises_that_watchers_play_along(api, hosting):
    for game, has_audience in (("affinity", True), ("affinity-box", False)):
        tab = hosting(api.table(game, 8)).tap("Invite")
        assert ("play along" in tab.text("sheet")) == has_audience
        assert ("the code leads to its audience" in tab.text("sheet")) == has_audience
