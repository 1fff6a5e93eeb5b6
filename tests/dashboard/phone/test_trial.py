"""Try it now, off the happy path."""

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.harness.phone import Phone


def table_of(phone):
    return phone.body.get_attribute("data-table")


def test_a_reload_or_a_second_try_leads_to_the_same_table_which_a_friend_can_join(
    api, stack, pages
):
    pages.allow("ERR_FAILED")
    phone = Phone.open(pages, f"{stack.url}/play")
    made = []

    def lose_reply(route):
        made.append(route.fetch().json()["session"]["id"])
        route.abort()

    phone.page.route("**/bots", lose_reply)
    inspect(listen(phone), "code")
    with phone.page.expect_event("requestfailed"):
        phone.try_game("affinity")
    phone.page.goto("about:blank")
    phone.page.unroute_all(behavior="ignoreErrors")
    phone.page.go_back()
    phone.wait_for("compose")
    view = api.get(f"/sessions/{made[0]}")
    assert table_of(phone) == view["id"]
    assert [player["bot"] for player in view["players"]] == [False, True, True]

    phone.page.goto(f"{stack.url}/play/#try=affinity")
    phone.wait_for_table(view["id"])
    expect(phone.body).to_contain_text(f"join with the code {view['code']}")
    Phone.open(pages, phone.page.url).join("Bo").wait_for("late")

    phone.end()
    phone.page.goto(f"{stack.url}/play/?lang=fr#try=affinity")
    expect(phone.title).to_have_text("Composez votre phrase")
    assert api.get(f"/sessions/{table_of(phone)}")["deck"] == "affinity-fr"


def test_a_bot_that_was_removed_by_mistake_is_replaced_from_the_same_menu(stack, pages):
    phone = Phone.open(pages, f"{stack.url}/play/#try=affinity")
    phone.tap("open-menu")
    phone.remove_bot()
    expect(phone.button("remove-bot")).to_have_count(1)
    phone.add_bot()
    phone.tap("resume")
    phone.wait_for("compose")


def test_a_server_with_a_creation_key_asks_for_it_once(launcher, pages):
    pages.allow("status of 40[13]")
    key = "k" * 32
    server = launcher.role("serve", env={"GAMENIGHT_CREATE_KEY": key})
    phone = Phone.open(pages, f"{server.url}/play/#try=aficionado")
    phone.wait_for("key")
    inspect(listen(phone), "key")
    for wrong in ("clé", "not the key"):
        phone.write("key", wrong)
        phone.tap("use-key")
        expect(phone.alerts).to_contain_text("That isn’t the key")
    phone.write("key", key)
    phone.tap("use-key")
    phone.wait_for("narrated")
    phone.page.goto(f"{server.url}/play/#try=affinity")
    phone.wait_for("compose")


def test_a_link_to_no_game_and_no_table_leads_to_the_first_screen(stack, pages):
    pages.allow("status of 404")
    for link in ("try=chess", "try=affinity-box", "watch=nothing", "watch="):
        phone = Phone.open(pages, f"{stack.url}/play/#{link}")
        expect(phone.alerts).to_contain_text("That game isn’t here")
        assert phone.screen == "code"
