"""The browser's storage holds the only copy of a host's token."""

import json

import pytest

from tests.dashboard.console.tab import Tab

DECK = {"id": "d", "token": "t", "game": "affinity", "language": "en", "name": "Ours"}


@pytest.mark.parametrize(
    "spoilt",
    [
        {"evenings": [{"kind": "league", "token": "precious"}]},
        {"evenings": ["precious", None]},
        {"decks": [DECK | {"name": ["precious"]}]},
        {"choices": {"aficionado": "precious"}},
        {"picks": "precious"},
        {"language": ["precious"]},
        {"leagues": ["precious"]},
    ],
)
def test_an_unreadable_entry_is_passed_over_and_kept_and_costs_no_other(api, open_tab, spoilt):
    table = api.table("affinity", start=False)
    stored = {
        "evenings": [{"kind": "game", "id": table.id, "token": table.host_token}],
        "decks": [DECK],
        "choices": {"affinity": {"options": {"family": True}}},
    }
    for name, bad in spoilt.items():
        good = stored.get(name, type(bad)())
        stored[name] = bad | good if isinstance(bad, dict) else bad + good
    tab = open_tab(f"game={table.id}", memory=stored)
    assert "Ours" in tab.tap("Change the rules").text("sheet")
    again = tab.tap("Close").tap("Gamenight").tap("Play Affinity").reloaded()
    assert again.session["options"]["family"]
    assert json.dumps(again.tap("FR, Français").memory).count("precious") == 1


@pytest.mark.parametrize("stored", [["precious"], {"evenings": "precious"}])
def test_storage_of_another_shape_is_kept_beside_new_games(open_tab, stored):
    tab = open_tab(memory=stored).tap("Play Affinity").reloaded()
    assert ("Scan to join" in tab.text(), "precious" in json.dumps(tab.memory)) == (True, True)


@pytest.mark.parametrize("status", [401, 403, 404, 422])
def test_a_proxy_s_refusal_makes_the_console_forget_nothing(api, hosting, monkeypatch, status):
    tab = hosting(api.table("affinity", start=False)).tap("Change the rules")
    tab.tap("Save", family=["yes"])
    tab.memory.update(decks=[DECK | {"warnings": [], "warning_count": 0, "card_count": 0}])
    tab.memory.update(create_key="open-sesame")
    before, send = json.dumps(tab.memory), Tab._call

    def by_proxy(self, method, tag=None, **request):
        refusal = {"status": status, "body": {"code": "unknown"}, "tag": tag}
        return send(self, method, tag=tag, **request) if method == "GET" else refusal

    monkeypatch.setattr(Tab, "_call", by_proxy)
    tab.tap("Delete the game").tap("Yes, delete it").tap("Cancel").tap("Gamenight")
    tab.tap("Play Affinity").tap("Manage decks").tap("Ours Affinity English")
    assert tab.tap("Delete the deck").tap("Yes, delete it").notice
    assert json.dumps(tab.memory) == before
