"""Moving a night's guests between its tables: by typing names, and out of a short lobby."""

import pytest

from tests.dashboard.console.tab import Tab

SEND = "Send its guests to the other tables"


def names(tab):
    return [player["name"] for player in tab.session["players"] if player["state"] != "left"]


def played_by(tab, token):
    view = tab.api.send("GET", f"/sessions/{tab.session['id']}", token=token)
    return next(each["name"] for each in view["players"] if each["id"] == view["you"]["player"])


def test_typed_names_seat_the_night_s_guests_with_their_own_phones(party, tab):
    zoe, *_ = party.arrive("Zoé", "Dan", "Eve")
    tab.tap("Add to the list", guests="Gran").tap("Seat round 1")
    tab.tap("Aficionado", table="Porch").tap("Add", names="ZOÉ, gran, New")
    assert names(tab) == ["Zoé", "Gran", "New"]
    assert list(party.guests) == ["Zoé", "Dan", "Eve", "Gran", "New"]
    assert played_by(tab, zoe) == "Zoé"
    assert [len(table["guests"]) for table in party.overview["tables"]] == [2, 3]


def test_a_namesake_is_seated_by_their_label(party, tab, api):
    party.arrive("Sam")
    api.post(f"/sessions/{tab.tap('Affinity').session['id']}/players", {"name": "Sam"})
    porch = tab.tap("Friday").tap("Affinity").tap("Add", names="sam 2").session["id"]
    seated = {label: guest["table"] for label, guest in party.guests.items()}
    assert (list(seated), seated["Sam"]) == (["Sam", "Sam 2"], None)
    rows = {table["id"]: table["guests"] for table in party.overview["tables"]}
    assert rows[porch] == [party.guests["Sam 2"]["id"]]


def test_a_guest_who_was_removed_gets_their_seat_back_on_their_own_phone(party, tab):
    (token,) = party.arrive("Zoé")
    party.crowd(3).tap("Seat round 1").tap("Start all tables").tap("Open Table 1")
    tab.tap("Edit Zoé").tap("Remove").tap("Yes, remove").tap("Add", names="Zoé")
    assert played_by(tab, token) == "Zoé"
    assert len(tab.session["players"]) == 4


def test_guests_who_get_no_seat_stay_in_the_field(party):
    tab = party.crowd(10).tap("Affinity").tap("Add", names="Guest1")
    assert "guest1 is already here" in tab.tap("Add", names="guest1, Guest2").notice
    assert tab.refills["names"] == "guest1, Guest2"
    tab.tap("Add", names=", ".join(f"Guest{number}" for number in range(2, 11)))
    assert ("no seat for Guest9" in tab.notice, tab.refills["names"]) == (True, "Guest9, Guest10")


def test_names_that_are_typed_while_the_last_are_on_their_way_are_seated_too(party):
    tab = party.crowd(2).tap("Affinity")
    for name in ("Guest1", "Guest2"):
        tab._queue(tap=tab.aim("Add"), fields={"names": name})
    assert names(tab.settle()) == ["Guest1", "Guest2"]


def test_names_stay_in_the_field_if_the_guest_list_cannot_be_read(party, monkeypatch):
    asked = []

    def unavailable(self, requests):
        asked.extend(requests)
        reply = {"status": 503, "body": {"code": "unavailable"}, "tag": requests[0]["tag"]}
        return reply | {"all": [reply]}

    tab = party.crowd(1).tap("Affinity")
    with monkeypatch.context() as outage:
        outage.setattr(Tab, "_send", unavailable)
        assert "busy" in tab.tap("Add", names="Guest1, New").notice
    assert tab.refills["names"] == "Guest1, New"
    # The browser repeats the read by itself.
    tab._queue(reply=tab._send(asked))
    assert names(tab.settle()) == []


@pytest.fixture
def short(party):
    """Of two tables of three, the first has lost a player."""
    tab = party.crowd(6).tap("Tables of 3").tap("Seat round 1")
    party.send("DELETE", f"/sessions/{party.overview['tables'][0]['id']}/players/p1")
    return tab.settle()


def test_a_short_lobby_advises_only_what_can_be_done(party, short):
    def advised(text):
        return text in short.text("stage"), SEND in short.buttons

    assert advised("or seat everyone again.") == (True, True)
    short.tap("Start all tables")
    assert advised("or send these to the other tables.") == (True, True)
    short.tap("Finish the night").tap("Yes, finish it")
    assert advised("Open the table, and invite some.") == (True, False)
    short.tap("Reopen the night").tap("End all games").tap("Yes, end them")
    assert advised("or seat the next round.") == (True, False)


def test_a_short_lobby_s_guests_are_sent_to_the_other_tables_after_a_question(party, short):
    short.tap("Start all tables").tap(SEND)
    assert len(party.overview["tables"]) == 2
    assert short.tap("Yes, send them").text("sheet") == ""
    assert [len(table["guests"]) for table in party.overview["tables"]] == [5]


def test_a_game_that_started_during_the_question_is_not_deleted(party, short):
    short.tap(SEND)
    party.arrive("Late")
    party.control(party.overview["tables"][0], "start")
    assert "moved on" in short.tap("Yes, send them").notice
    assert (len(party.overview["tables"]), short.text("sheet")) == (2, "")


def test_a_short_rematch_is_left_to_wait(party):
    tab = party.crowd(6).tap("Tables of 3").tap("Seat round 1").tap("Start all tables")
    tab.tap("Open Table 1").tap("End the game").tap("Yes, end it").tap("Play again")
    party.send("DELETE", f"/sessions/{tab.session['id']}/players/p1")
    assert "leave it until the next round" in tab.tap("Friday").text("stage")
    assert SEND not in tab.buttons
