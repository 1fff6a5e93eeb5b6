"""Hosting from another device, after rematches."""

import pytest


def link_of(tab):
    link = tab.tap("Host from another device").text("sheet").partition("/#")[2].split()[0]
    tab.tap("Close")
    return link


def rematch(tab, times):
    for _ in range(times):
        tab.tap("Start the game").tap("End the game").tap("Yes, end it").tap("Play again")
    return tab


def earlier(tab):
    (evening,) = tab.memory["evenings"]
    return evening["earlier"]


@pytest.fixture
def first(api, hosting):
    return hosting(api.table("aficionado", start=False))


def test_the_earlier_games_come_too_in_a_link_that_stays_short(first, open_tab):
    link = link_of(rematch(first, 4))
    assert len(link_of(rematch(first, 4))) == len(link)
    assert earlier(open_tab("", link_of(first))) == earlier(first)
    stale = open_tab("", link)
    assert earlier(stale) == earlier(first)
    assert earlier(open_tab("", link, memory=stale.memory)) == earlier(first)
    assert "Your own decks don’t" in first.tap("Host from another device").text("sheet")


def test_a_game_that_has_expired_does_not_hide_those_after_it(first, open_tab, api):
    expired, *others = earlier(rematch(first, 3))
    api.send("DELETE", f"/sessions/{expired['id']}", token=first.stores["follow"]["token"])
    assert earlier(open_tab("", link_of(first))) == others


def test_a_device_that_had_the_first_game_does_not_list_the_evening_twice(first, open_tab):
    second = open_tab("", link_of(first))
    assert earlier(open_tab("", link_of(rematch(first, 2)), memory=second.memory)) == earlier(first)


def test_the_other_device_goes_back_to_a_game_with_its_last_rules(first, open_tab):
    first.tap("Change the rules").tap("Save", target="3").tap("Start the game")
    first.tap("End the game").tap("Yes, end it").tap("Switch to Affinity")
    assert open_tab("", link_of(first)).tap("Aficionado").session["options"]["target"] == 3
