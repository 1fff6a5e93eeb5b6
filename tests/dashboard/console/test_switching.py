"""Another game at the same table."""

import pytest

from gamenight_dashboard.static_files import FOLDER

GAMES = {"Affinity", "Aficionado", "Affinity (box)", "Aficionado (box)"}


def test_only_the_games_that_seat_everyone_are_offered(api, hosting):
    table = api.table("aficionado", 8, start=False)
    tab = hosting(table)
    assert tab.buttons.keys() >= GAMES
    ninth = table.join("Ninth")
    assert tab.settle().buttons.keys() & GAMES == {"Aficionado", "Aficionado (box)"}
    table.control("start")
    table.control("end")
    assert "Switch to Affinity" not in tab.settle().buttons
    api.send("DELETE", f"{table.path}/players/{ninth}", token=table.host_token)
    assert "Switch to Affinity" in tab.settle().buttons


def there_and_back_in_the_lobby(tab):
    return tab.tap("Affinity").tap("Aficionado")


def there_and_back_by_rematches(tab):
    for game in ("Affinity", "Aficionado"):
        tab.tap("Start the game").tap("End the game").tap("Yes, end it").tap(f"Switch to {game}")
    return tab


@pytest.mark.parametrize("journey", [there_and_back_in_the_lobby, there_and_back_by_rematches])
def test_a_game_comes_back_with_the_table_s_last_rules_and_deck_not_the_browser_s(
    tab, api, journey
):
    template = (FOLDER / "templates" / "aficionado-en.csv").read_bytes()
    tab.tap("Manage decks").upload("Upload an Aficionado deck", "old.csv", template)
    tab.tap("Play with this deck").tap("Add", names="Ana, Ben, Cy")
    tab.tap("Change the rules").tap("Save", target="3")
    elsewhere = {"deck": None, "options": {"target": 5, "answers": "typed"}}
    path, token = f"/sessions/{tab.session['id']}", tab.stores["follow"]["token"]
    before = api.send("PATCH", path, elsewhere, token)
    after = journey(tab.settle()).session
    assert (after["options"], after["deck"]) == (before["options"], "aficionado-en")
    assert "First to 5 Typed answers Built-in cards" in tab.text("side")
    spoken = tab.tap("Change the rules").tap("Save", answers="spoken").session
    assert spoken["options"]["answer_seconds"] == 15


def test_what_players_chose_while_the_console_was_away_is_not_undone(api, hosting):
    table = api.table("aficionado", start=False, shared_controls=True, options={"target": 3})
    tab = hosting(table)
    for change in ({"options": {"target": 5}}, {"game": "affinity"}):
        api.send("PATCH", table.path, change, table.tokens["p1"])
    assert tab.settle().tap("Aficionado").session["options"]["target"] == 5


def test_rules_outlast_a_visit_to_a_box(api, hosting):
    tab = hosting(api.table("affinity", start=False, options={"family": True}))
    assert tab.tap("Affinity (box)").tap("Affinity").session["options"]["family"]


def test_each_table_of_a_night_keeps_its_own_rules(tab):
    tab.tap("Start a night").tap("Affinity", table="Children").tap("Add", names="Ana, Ben, Cy")
    tab.tap("Start the game").tap("End the game").tap("Yes, end it").tap("Play again")
    tab.tap("Change the rules").tap("Save", family=["yes"]).tap("Aficionado").tap("Game night")
    tab.tap("Affinity", table="Adults").tap("Change the rules").tap("Save", family=[])
    assert tab.tap("Game night").tap("Open Children").tap("Affinity").session["options"]["family"]


def test_a_game_that_is_new_to_the_table_takes_the_browser_s_last_choices(tab):
    tab.tap("Play Affinity").tap("Change the rules").tap("Save", family=["yes"]).tap("Gamenight")
    assert tab.tap("Play Aficionado").tap("Affinity").session["options"]["family"]


def test_a_last_deck_that_has_expired_does_not_stop_a_switch(open_tab):
    deck = {"id": "expired", "token": "t", "game": "affinity", "language": "en", "name": "Ours"}
    tab = open_tab(memory={"decks": [deck], "choices": {"affinity": {"deck": "expired"}}})
    assert tab.tap("Play Aficionado").tap("Affinity").session["deck"] == "affinity-en"
