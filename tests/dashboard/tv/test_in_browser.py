import re

import pytest
from playwright.sync_api import expect

from tests.harness.browser import CUT_OFF, TV, assert_accessible
from tests.harness.casts import LONGEST, Cast, decks_of
from tests.harness.components import read
from tests.harness.moments import TOURS
from tests.harness.tv import STILL, Tv
from tests.harness.waiting import wait_for

HOSTILE = ("<b>Bo</b> &amp;", "<a href=x>**Al**</a>", "=1+1 $x$ %{y}", "👩‍👩‍👧 שלום 1")
MARKUP = "<img src=x> [a](b) =SUM(1) مرحبا 🎲"
QUICK = {"reveal_seconds": 0}
# The moments that also go through axe and onto a larger screen: one of each layout.
CLOSE_LOOKS = ("lobby", "guessing", "paused", "missed", "judging", "found", "ending", "five-tables")
CLOSE_LOOKS += ("arrivals", "seated", "announcement", "podium", "crowd")


def watch(pages, api, path, **options):
    """A TV that remembers whether it has been reloaded."""
    tv = Tv(pages, api, path, **(STILL | options)).caught_up()
    tv.page.evaluate("window.neverReloaded = true")
    return tv


def test_a_token_travels_without_a_reload(pages, api):
    table = api.table("affinity", options=QUICK)
    tv = watch(pages, api, table.path, reduced_motion="no-preference")
    token = tv.page.locator(".token.harmony").element_handle()
    start = token.bounding_box()["x"]
    table.play(until=lambda view: view["board"]["harmony"] == 1)
    # The very same element moves, which is what lets the style sheet animate it.
    wait_for(lambda: token.bounding_box()["x"] > start + 60, "the token to move")
    assert token.inner_text() == "1"
    assert tv.page.evaluate("window.neverReloaded")


def test_a_score_changes_then_the_tv_shows_the_recap_and_follows_the_rematch(pages, api):
    table = api.table("aficionado", options=QUICK | {"target": 2})
    tv = watch(pages, api, table.path)
    expect(tv.page.locator(".points")).to_have_text(["0", "0", "0"])
    view = table.play(until=lambda view: any(s["points"] for s in view["board"]["scores"]))
    points = [str(score["points"]) for score in view["board"]["scores"]]
    expect(tv.page.locator(".points")).to_have_text(points)
    table.play()
    expect(tv.caught_up().says).to_contain_text("We have a winner!")
    with tv.page.expect_download() as download:
        tv.page.get_by_role("link", name="Download CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("riddle,turn,")
    table.control("rematch", game="affinity")
    expect(tv.page.locator("h1")).to_have_text("Affinity")
    expect(tv.page.locator(".letters")).to_have_text(view["code"])
    expect(tv.page.locator(".recap")).to_have_count(0)
    assert tv.page.evaluate("window.neverReloaded")


def test_a_night_s_tv_follows_its_tables_and_by_watch_id_shows_no_code(pages, api):
    created = api.post("/nights", {"name": "Friday"})
    night, token = created["night"], created["token"]
    hosts = watch(pages, api, f"/nights/{night['id']}")
    public = watch(pages, api, f"/nights/{night['watch_id']}")
    table = api.table("affinity", night=night["id"], key=token, options=QUICK)
    table.play(until=lambda view: view["board"]["harmony"] == 1)
    for tv in (hosts, public):
        expect(tv.page.locator(".meter").first).to_contain_text("1/10")
        expect(tv.page.locator(".standings tbody tr")).to_have_count(3)
    assert night["code"] in hosts.page.content()
    for private in (night["code"], night["id"], table.view()["code"], table.id):
        assert private not in public.page.content()


def test_the_tv_says_when_it_is_offline_catches_up_and_says_when_its_game_is_gone(pages, api):
    pages.allow(f"{CUT_OFF}|status of 404")
    table = api.table("affinity", start=False)
    tv = watch(pages, api, table.path)
    offline = tv.page.get_by_text("Offline. Reconnecting…")
    expect(offline).to_be_hidden()
    tv.page.context.set_offline(True)
    expect(offline).to_be_visible()
    table.join("Latecomer")
    tv.page.context.set_offline(False)
    expect(tv.screen).to_contain_text("Latecomer")
    expect(offline).to_be_hidden()
    api.send("DELETE", table.path, None, table.host_token)
    expect(tv.page.get_by_text("This game isn’t here")).to_be_visible()


def test_a_recap_follows_the_window_and_a_new_ending_and_goes_with_its_game(pages, api):
    pages.allow("status of 404")
    table = api.table("aficionado-box", options={"target": 1})
    _, bo, cleo = table.tokens
    table.move(bo, "award", player=bo)
    tv = watch(pages, api, table.path)
    leader = tv.page.locator(".legendtext").first
    expect(leader).to_have_text(re.compile("^Bo.* 1$"))
    expect(leader).to_have_css("font-size", re.compile(r"^16\.6"))
    tv.page.set_viewport_size(TV["viewport"])
    expect(leader).to_have_css("font-size", "25px")
    table.control("undo")
    table.move(bo, "award", player=cleo)
    expect(leader).to_have_text(re.compile("^Cléo.* 1$"))
    table.control("overrule_winner", player=bo)
    expect(leader).to_have_text(re.compile("^Bo.* 1$"))
    api.send("DELETE", table.path, None, table.host_token)
    expect(tv.page.get_by_text("This game isn’t here")).to_be_visible()
    expect(tv.page.locator(".recap")).to_be_hidden()


def test_a_paint_that_fails_is_tried_again(pages, api):
    pages.allow(CUT_OFF)
    table = api.table("affinity", start=False)
    tv = watch(pages, api, table.path)
    tv.page.route(re.compile("_dash-update-component"), lambda route: route.abort(), times=1)
    with tv.page.expect_event("requestfailed"):
        table.join("Latecomer")
    expect(tv.screen).to_contain_text("Latecomer")


def test_the_countdown_ignores_the_tv_s_own_clock(pages, api):
    table = api.table("affinity", options={"compose_seconds": 600})
    tv = Tv(pages, api, table.path, **STILL)
    tv.page.clock.set_system_time("2001-01-01")
    tv.page.reload()
    expect(tv.page.get_by_role("timer")).to_have_text(re.compile(r"^[89]:\d\d$"))


def test_sounds_are_off_until_switched_on_by_keyboard(pages, api):
    table = api.table("aficionado", options={"answer_seconds": None})
    tv = watch(pages, api, table.path)
    tv.page.evaluate("() => { window.notes = 0; OscillatorNode.prototype.start = () => notes++; }")
    tv.page.evaluate("() => { OscillatorNode.prototype.stop = () => {}; }")
    floor = table.play(until=lambda view: view["board"]["floor"])["board"]
    assert tv.caught_up().page.evaluate("notes") == 0
    tv.page.keyboard.press("Tab")
    tv.page.keyboard.press("Enter")
    expect(tv.page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "true")
    switched_on = tv.page.evaluate("notes")
    table.move(floor["reader"], "judge", player=floor["floor"], correct=True)
    wait_for(lambda: tv.page.evaluate("notes") > switched_on, "the reveal's tune")


@pytest.mark.parametrize("game", ["affinity", "aficionado"])
def test_names_and_cards_show_as_typed_on_the_page_and_in_the_charts(pages, api, game):
    cast = Cast(HOSTILE, MARKUP, (), (), "", 60, decks=decks_of(lambda label: f"{label} {MARKUP}"))
    short = {"target": 2} if game == "aficionado" else {"harmony_goal": 1, "discord_goal": 1}
    settings = {"name": MARKUP, "options": QUICK | short, **cast.deck(api, game, "en")}
    table = api.table(game, HOSTILE, **settings)
    table.play(until=lambda view: view["phase"] in ("guessing", "open"))
    tv = watch(pages, api, table.path)
    assert {*HOSTILE, MARKUP} <= set(tv.page.locator(".fit").all_text_contents())
    expect(tv.page.locator(".paper").first).to_contain_text(MARKUP)
    table.play()
    labels = tv.caught_up().page.locator(".ytick").all_text_contents()
    assert set(HOSTILE) <= {re.sub(r" \[\d\]$", "", read(label)) for label in labels}
    if game == "aficionado":
        lines = tv.page.locator(".legendtext").all_text_contents()
        assert {read(line).rpartition(" · ")[0] for line in lines} == set(HOSTILE)
    expect(tv.page.locator("main b, main img[src=x], .plot a")).to_have_count(0)


@pytest.mark.parametrize("family", ["affinity", "aficionado", "night"])
def test_every_moment_fits_the_screen_with_the_longest_texts_and_passes_axe(pages, api, family):
    tv, close_looks = None, set(CLOSE_LOOKS)
    for tour in [name for name in TOURS if name.startswith(family)]:
        for moment in TOURS[tour](api, LONGEST, "de"):
            tv = tv or Tv(pages, api, moment.watched, "?lang=de", **STILL)
            assert tv.watch(moment.watched).caught_up().spills() == [], (tour, moment.name)
            if moment.name in close_looks:
                close_looks.remove(moment.name)
                assert_accessible(tv.page)
                tv.page.set_viewport_size(TV["viewport"])
                assert tv.spills() == [], (tour, moment.name, "at full size")
                tv.page.set_viewport_size(STILL["viewport"])
    expect(tv.page.locator("html")).to_have_attribute("lang", "de")


def test_a_window_that_changes_size_while_the_page_loads_breaks_nothing(pages, api):
    tv, held = Tv(pages, api, api.table("affinity", start=False).path).caught_up(), []
    tv.page.route("**/_dash-layout", lambda route: held.append(route))
    with tv.page.expect_request("**/_dash-layout"):
        tv.page.reload()
    # Timers run in order, so this one ends after the page's own.
    tv.page.evaluate("dispatchEvent(new Event('resize')), new Promise((go) => setTimeout(go, 300))")
    wait_for(lambda: tv.page.title() and held, lambda: "the layout's request")[0].continue_()
    tv.caught_up()
    assert pages.faults == []
