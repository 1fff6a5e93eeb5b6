"""The operator's page at work, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from gamenight_cli.bots.client import Refused
from tests.harness.browser import assert_accessible
from tests.harness.console import SMALL_PHONE
from tests.harness.night import HostedNight
from tests.harness.operator import KEY, Operator, upload
from tests.harness.processes import installation_in

CREATION_KEY = "the-key-that-creates"
NAMES = ["Ana", "Bo", "Cy"]


@pytest.fixture(scope="module")
def stack(shared_launcher, redis_url):
    env = installation_in(redis_url) | {
        "GAMENIGHT_OPERATOR_KEY": KEY,
        "GAMENIGHT_CREATE_KEY": CREATION_KEY,
    }
    server = shared_launcher.role("serve", env=env)
    yield server
    server.kill()


@pytest.fixture
def visit(pages, stack):
    return lambda **options: Operator.open(pages, f"{stack.url}/operator", **options)


def names_at(table):
    return [player["name"] for player in table.view()["players"]]


def test_an_operator_deletes_the_largest_deck_and_erases_a_name(api, visit):
    sizes = {"Small": 5, "Large": 200, "Middling": 40}
    decks = {name: upload(api, name, riddles, KEY) for name, riddles in sizes.items()}
    table = api.table("affinity", ["Ana", "Zoë Quill", "Bo"], key=KEY, name="Kitchen")
    api.table("affinity", NAMES, key=KEY, name="Porch")
    operator = visit().enter(KEY)
    expect(operator.row("Porch")).to_be_visible()
    assert_accessible(operator.page)

    operator.tab("Decks").click()
    expect(operator.titles).to_have_text(["Large", "Middling", "Small"])
    operator.row("Large").get_by_role("button").press("Enter")
    expect(operator.dialog).to_contain_text(re.compile(r"Delete Large\?.*200 cards"))
    for key in ("Tab", "Tab", "Enter"):
        operator.page.keyboard.press(key)
    expect(operator.row("Large")).to_contain_text("Deleted")
    expect(operator.row("Large")).to_be_focused()
    expect(operator.titles).to_have_text(["Large", "Middling", "Small"])
    left = api.get("/decks?uploaded=true", KEY)["items"]
    assert {deck["id"] for deck in left} == {decks["Small"], decks["Middling"]}

    operator.tab("Games").click()
    operator.search("zoe q")
    expect(operator.titles).to_have_text(["Kitchen"])
    operator.choose("Erase a name", "Kitchen").click("Zoë Quill")
    expect(operator.dialog).to_contain_text(re.compile(r"Erase the name Zoë Quill\?Kitchen"))
    assert_accessible(operator.page)
    operator.click("Yes, erase it")
    expect(operator.notice).to_contain_text("Zoë Quill is erased from Kitchen")
    expect(operator.row("Kitchen")).not_to_contain_text("Zoë")
    assert names_at(table) == ["Ana", "Player 2", "Bo"]
    assert "Zoë" not in str(table.events())


def test_no_other_token_opens_the_page_or_its_data(api, pages, visit):
    pages.allow("status of 40[13]")
    night = HostedNight(api, key=KEY)
    table = api.table("affinity", NAMES, key=KEY)
    tokens = (table.host_token, table.tokens["p1"], night.token)
    refusals = {
        "a-wrong-guess": "isn’t the operator key",
        CREATION_KEY: "That is the creation key",
        **dict.fromkeys(tokens, "a host’s or a player’s token"),
    }
    operator = visit()
    for token, refusal in refusals.items():
        with operator.page.expect_response("**/server"):
            operator.enter(token)
        expect(operator.alert).to_contain_text(refusal)
        expect(operator.page.locator(".tiles, .listing")).to_have_count(0)
        for path in ("/server", "/sessions", "/nights", "/decks?uploaded=true"):
            with pytest.raises(Refused, match="operator key"):
                api.get(path, token)
    expect(operator.enter("clé à ✂").alert).to_contain_text("isn’t the operator key")
    assert operator.page.evaluate("localStorage.length") == 0


def test_the_key_is_asked_for_once_goes_only_to_the_api_and_is_forgotten_in_every_tab(stack, visit):
    operator, sent = visit(), []
    device = operator.page.context
    device.on("request", lambda request: sent.append(request))
    expect(operator.enter(KEY).tile("Redis")).to_be_visible()
    other = Operator(device.new_page())
    other.page.goto(f"{stack.url}/operator")
    expect(other.tile("Redis")).to_be_visible()

    assert not [each.url for each in sent if KEY in each.url + (each.post_data or "")]
    bearers = [each for each in sent if KEY in str(each.headers)]
    assert {each.url.split("/")[3] for each in bearers} == {"api"}
    assert KEY not in stack.log
    # The console and the phone each read a name of their own.
    assert other.page.evaluate("({...localStorage})") == {"gamenight-operator /api/v1": KEY}
    other.click("Forget the key")
    expect(operator.field("Operator key")).to_be_visible()
    expect(operator.tile("Redis")).to_have_count(0)
    assert KEY not in str(device.storage_state())


def test_the_page_says_that_a_name_is_still_there_and_that_a_lobby_has_started(api, visit):
    lobby = api.table("affinity", ["Ana", "Bo", "Dupla"], start=False, key=KEY, name="Larder")
    api.send("DELETE", f"{lobby.path}/players/p3", token=lobby.host_token)
    lobby.join("Dupla"), lobby.join("Cy")
    operator = visit().enter(KEY)
    operator.search("larder")
    operator.choose("Erase a name", "Larder").click("Dupla Left", "Yes, erase it")
    expect(operator.notice).to_contain_text("but it has another")
    lobby.control("start")
    expect(operator.choose("Delete", "Larder").dialog).to_contain_text("Playing")


def test_a_search_outlasts_a_reload_but_not_the_key(api, visit):
    HostedNight(api, "Gala", KEY), HostedNight(api, "Fair", KEY)
    operator = visit().enter(KEY)
    operator.tab("Nights").click()
    operator.search("gala")
    operator.page.reload()
    expect(operator.page.get_by_role("searchbox")).to_have_value("gala")
    expect(operator.titles).to_have_text(["Gala"])
    operator.click("Forget the key")
    assert "gala" not in operator.page.url + str(operator.page.evaluate("({...sessionStorage})"))


def test_erasing_a_player_warns_that_their_game_may_pause(api, visit):
    table = api.table("affinity", NAMES, key=KEY, name="Pantry")
    operator = visit().enter(KEY)
    operator.search("pantry")
    operator.choose("Erase a name", "Pantry").click("Cy")
    expect(operator.dialog).to_contain_text("too few players pauses")
    expect(operator.click("Yes, erase it").notice).to_contain_text("Cy is erased")
    assert table.view()["pause_reason"] == "too_few_players"


def test_a_name_is_erased_from_a_whole_night_or_from_the_log_of_a_lobby(api, visit):
    night = HostedNight(api, "Quiz night", KEY)
    for name in ("Ximena", "Xavi", *NAMES):
        night.arrive(name)
    night.seat("affinity", table_size=5)
    lobby = api.table("affinity", ["Ana", "Xan"], start=False, key=KEY, name="Attic")
    api.send("DELETE", f"{lobby.path}/players/p2", token=lobby.host_token)
    operator = visit().enter(KEY)

    operator.choose("Erase a name", "Attic").click("Xan Left", "Yes, erase it")
    expect(operator.notice).to_contain_text("Xan is erased")
    assert "Xan" not in str(lobby.events())

    operator.search("xavi")
    operator.choose("Erase a name", "Table 1").click("Xavi")
    expect(operator.dialog).to_contain_text("Erase Xavi from the whole night?Quiz night")
    operator.click("Yes, erase them")
    expect(operator.notice).to_contain_text("Xavi is erased from Quiz night")
    operator.search("ximena")
    expect(operator.tab("Nights")).to_have_text("Nights 1")
    operator.tab("Nights").click()
    operator.choose("Erase a name", "Quiz night").click("Ximena", "Yes, erase them")
    expect(operator.row("Quiz night")).to_contain_text("3 guests")
    assert [guest["name"] for guest in night.overview()["guests"]] == NAMES

    operator.choose("Delete", "Quiz night").click("Yes, delete it")
    expect(operator.notice).to_contain_text("is deleted")
    assert api.get("/nights?q=quiz", KEY)["total"] == 0


def test_a_question_outlasts_a_refresh_acts_once_and_meets_what_another_has_done(api, pages, visit):
    pages.allow("status of 404")
    cellar, garden = (api.table("affinity", NAMES, key=KEY, name=n) for n in ("Cellar", "Garden"))
    operator, sent = visit().enter(KEY), []
    page = operator.page
    expect(operator.row("Cellar").get_by_role("link")).to_have_attribute("href", f"/tv/{cellar.id}")
    expect(page.locator(".tabs")).not_to_contain_text("…")
    page.on("request", lambda request: sent.append((request.method, request.url.split("/")[-1])))

    operator.choose("End", "Cellar")
    operator.refresh()
    # As the second click of a double one, whose first opened the question.
    operator.button("Yes, end it").dispatch_event("click", {"detail": 2})
    assert not page.get_by_text("One moment…").count()
    assert cellar.view()["status"] == "playing"
    operator.button("Yes, end it").evaluate("yes => (yes.click(), yes.click())")
    expect(operator.row("Cellar")).to_contain_text("Finished")
    assert sent.count(("POST", "controls")) == 1

    operator.choose("Delete", "Garden")
    api.send("DELETE", garden.path, token=garden.host_token)
    operator.click("Yes, delete it")
    expect(operator.notice).to_contain_text("was already deleted")
    expect(operator.row("Garden").get_by_role("button")).to_have_count(0)
    assert not [asked for _, asked in sent if "order=" in asked], "A costly list was read again."


def test_games_are_paged_and_filtered_and_any_name_is_text_that_fits_a_phone(api, visit):
    odd = ["<img src=x>", "W" * 24, "🎉" * 24, "عبد الرحمن"]
    api.table("affinity", odd, key=KEY, name="<b>Paged</b> " + "W" * 47).control("pause")
    for number in range(21):
        api.table("affinity", [], start=False, key=KEY, name=f"Paged {number}")
    operator = visit(device=SMALL_PHONE, locale="de-DE").enter(KEY)
    operator.search("paged")
    expect(operator.titles.first).to_contain_text("<b>Paged</b>")
    expect(operator.rows.first.locator(".names li")).to_have_text(odd)
    assert operator.page.evaluate("document.documentElement.scrollWidth") == 360

    first = operator.titles.all_inner_texts()
    operator.click("Nächste Seite")
    expect(operator.page.locator(".pager")).to_contain_text("21 bis 22 von 22")
    assert len({*first, *operator.titles.all_inner_texts()}) == 22
    operator.page.locator(".filters").get_by_text("Pause").click()
    expect(operator.titles).to_have_text(first[:1])
