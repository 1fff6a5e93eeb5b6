"""A tab and a browser's storage that an earlier release left behind."""

import pytest

from gamenight_dashboard.console.callback import respond
from gamenight_dashboard.console.framework.calls import handler


def test_the_handlers_that_inbox_js_names_by_module_are_found(tab):
    tab.tap("Play Affinity").tap("Change the rules").post({"name": "intents.close"})
    assert (tab.text("sheet"), tab.notice) == ("", "")


def test_a_button_whose_handler_has_gone_costs_one_tap(tab):
    tab.tap("Play Affinity").tap("Change the rules")
    tab.post(tab.aim("Save") | {"name": "rules.save"})
    assert (bool(tab.notice), tab.text("sheet")) == (True, "")
    session = tab.tap("Change the rules").tap("Save", harmony_goal="4").session
    assert session["options"]["harmony_goal"] == 4


def test_two_handlers_cannot_share_a_name():
    def close(console):
        pass

    with pytest.raises(ValueError, match="Two handlers are named close"):
        handler(close)


def test_what_release_1_0_stored_still_opens(api, open_tab):
    table = api.table("affinity", start=False)
    evening = {"kind": "game", "id": table.id, "token": table.host_token}
    deck = {"id": "d", "token": "t", "game": "affinity", "language": "en", "name": "Ours"}
    tab = open_tab(f"game={table.id}", memory={"evenings": [evening], "decks": [deck]})
    assert "Start the game" in tab.buttons
    assert "Ours" in tab.tap("Change the rules").text("sheet")


def test_a_night_that_release_1_0_stored_still_opens_and_seats_a_round(party, open_tab):
    party.crowd(3)
    evening = {"kind": "night", "id": party.id, "token": party.token, "name": "Friday"}
    evening |= {"game": "", "code": "", "guests": ["Ana"], "earlier": []}
    tab = open_tab(f"night={party.id}", memory={"evenings": [evening]})
    assert "Round 1 is seated" in tab.tap("Seat round 1").text("stage")


def test_a_tab_that_still_holds_a_night_s_whole_view_waits_for_its_overview(party, tab, api):
    known = tab.stores["desk"], tab.memory, tab.page, api.get(party.path), "live"
    changes = respond({"round": 1, "events": []}, *known)
    assert "Loading" in str(changes["head"])
