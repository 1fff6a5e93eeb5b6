"""Seating bots, and what becomes of them."""

import pytest

from tests.dashboard.console.host import remove


def seated(tab):
    return [p["name"] for p in tab.session["players"] if p["state"] != "left"]


@pytest.fixture
def lobby(api, hosting):
    """Ana and two bots."""
    return hosting(api.table("affinity", ["Ana"], start=False)).tap("Fill up with 2 bots")


def test_one_click_lets_one_person_start(lobby):
    assert "1 Ana ↑ ↓ ⋯ Bolt Bot ↑ ↓ ⋯ Gizmo Bot" in lobby.text("stage")
    assert lobby.tap("Start the game").session["status"] == "playing"


def test_filling_an_empty_lobby_keeps_a_place_for_a_person(tab):
    tab.tap("Play Affinity").tap("Fill up with 2 bots")
    assert (seated(tab), "Fill up" in tab.text()) == (["Bolt", "Gizmo"], False)


def test_someone_who_has_just_joined_spares_a_bot(api, hosting):
    table = api.table("affinity", ["Ana"], start=False)
    tab = hosting(table)
    tap = tab.aim("Fill up with 2 bots")
    table.join("Ben")
    assert seated(tab.post(tap)) == ["Ana", "Ben", "Bolt"]


def test_a_bot_is_offered_only_where_it_could_sit(api, hosting):
    tab = hosting(api.table("affinity", 7)).tap("Add a bot")
    assert "Bolt Bot Next deal" in tab.text("side")
    ended = api.table("affinity")
    ended.control("end")
    for without in (tab, hosting(ended), hosting(api.table("aficionado"))):
        assert "Add a bot" not in without.buttons


def test_a_bot_has_no_phone_and_once_removed_its_name_is_free(lobby):
    lobby.tap("Start the game").tap("Edit Bolt")
    assert set(lobby.buttons) == {"Save", "Remove", "Close"}
    lobby.tap("Remove").tap("Yes, remove")
    assert (seated(lobby), "Edit Bolt" in lobby.buttons) == (["Ana", "Gizmo"], False)
    assert seated(lobby.tap("Add", names="Bolt")) == ["Ana", "Gizmo", "Bolt"]


def test_switching_a_lobby_s_game_says_that_the_bots_leave(lobby):
    assert "they leave the table" in lobby.tap("Aficionado").text("sheet")
    assert lobby.session["game"] == "affinity"
    lobby.tap("Yes, switch")
    assert (lobby.session["game"], seated(lobby), lobby.text("sheet")) == (
        "aficionado",
        ["Ana"],
        "",
    )


def test_bots_stay_for_the_same_game_and_a_rematch_as_another_asks_first(lobby):
    lobby.tap("Start the game").tap("End the game").tap("Yes, end it").tap("Play again")
    assert seated(lobby) == ["Ana", "Bolt", "Gizmo"]
    recap = str(lobby.tap("Affinity Recap 1").regions["lookup"])
    assert ("Erase name: Ana" in recap, "Erase name: Bolt" in recap) == (True, False)
    lobby.tap("Back to the game").tap("Start the game").tap("End the game").tap("Yes, end it")
    assert seated(lobby.tap("Switch to Aficionado").tap("Yes, switch")) == ["Ana"]


def test_cards_with_no_feelings_say_why_bots_cannot_play(api, hosting):
    table = api.table("affinity", ["Ana"], start=False)
    tab = hosting(table).tap("Fill up with 2 bots").tap("Gamenight").tap("Manage decks")
    rows = ["beginning,middle,end", *(f"Cat {n},eats {n},fish {n}" for n in range(12))]
    tab.upload("Upload an Affinity deck", "plain.csv", "\n".join(rows).encode())
    cards = f"en {tab.memory['decks'][0]['id']}"
    tab.post({"name": "go", "args": {"game": table.id}}).tap("Change the rules")
    assert "⋯ beside a bot removes it" in tab.tap("Save", cards=cards).text("dialog-notice")
    remove(table, "p2", "p3")
    assert "not with these cards" in tab.tap("Save", cards=cards).text("side")
    assert "Add a bot" not in tab.buttons


def test_a_recap_marks_the_bots_and_still_does_after_a_rematch(api, hosting):
    table = api.table("affinity", ["Ana"], start=False, options={"reveal_seconds": 0})
    table.add_bot(), table.add_bot()
    table.control("start")
    table.play(until=lambda view: view["board"]["last"])
    table.control("end")
    tab = hosting(table)
    assert "Bolt (bot)" in str(tab.regions["lookup"])
    assert "Bolt (bot)" in str(tab.tap("Play again").tap("Affinity Recap 1").regions["lookup"])


def test_a_night_s_card_names_a_guest_who_plays_with_bots(party):
    tab = party.tab.tap("Affinity", table="Den").tap("Add", names="Ana").tap("Fill up with 2 bots")
    assert "Ana Harmony 0 / 10" in tab.tap("Start the game").tap("Friday").text("stage")
