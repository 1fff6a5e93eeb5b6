import re
from itertools import product

from playwright.sync_api import expect

from tests.harness.browser import TV, assert_accessible
from tests.harness.casts import LONGEST, crowd
from tests.harness.night import HostedNight
from tests.harness.overviews import guests, overview, race, round_, standings, table, tables, teams
from tests.harness.tv import Tv

STILL = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
# Pages turn when the test says that their time is up, and at no other time.
HOLD_THE_TIMER = """
const every = window.setInterval;
window.setInterval = (task, ms) => (ms === 8000 ? void (window.turnPages = task) : every(task, ms));
"""


def test_the_tv_follows_a_night_from_its_arrivals_to_its_podium(pages, api):
    pages.allow("status of 404")
    night = HostedNight(api)
    tv = Tv(pages, api, night.path, **STILL).caught_up()
    names = ["<b>Bo</b>", *(f"Guest {letter}" for letter in "ABCDEFGHIJK")]
    night.arrive(names[0])
    first = tv.caught_up().page.locator(".guest").element_handle()
    for name in names[1:]:
        night.arrive(name)
    assert tv.caught_up().night.guests() == names
    # Drawn afresh, everyone would pop up again whenever someone came.
    assert first.evaluate("guest => guest.isConnected")

    seated = night.seat("aficionado-box", table_size=4, minutes=10, options={"target": 1})
    places = {row["id"]: row["name"] for row in seated["tables"]}
    assert tv.caught_up().night.seating() == {
        g["label"]: places[g["table"]] for g in seated["guests"]
    }

    night.control("start")
    night.control("announce", text="Pizza!")
    expect(tv.night.announcement).to_have_text("Pizza!")
    expect(tv.night.clock.get_by_role("timer")).to_have_text(re.compile(r"^[89]:\d\d$"))
    second = night.tables()[1]
    winner = second.view()["players"][1]
    second.move(winner["id"], "award", player=winner["id"])
    expect(tv.night.tile("Table 2").locator(".winners")).to_have_text(winner["name"])
    ranked = [
        (r["rank"], r["label"], r["wins"], r["points"]) for r in night.overview()["standings"]
    ]
    assert tv.caught_up().night.standings() == ranked

    night.control("finish")
    assert tv.caught_up().night.podium() == {1: [winner["name"]]}
    assert tv.night.standings() == ranked[1:]
    api.send("DELETE", night.path, None, night.token)
    expect(tv.page.get_by_text("This game isn’t here")).to_be_visible()


def test_pages_turn_and_time_runs_out_with_no_call_to_the_server(pages, api):
    tv = Tv(pages, api, HostedNight(api).path, **STILL).caught_up()
    tv.page.add_init_script(HOLD_THE_TIMER)
    tv.page.reload()
    timed = round_(deadline="2999-01-01T00:00:00Z")
    tv.caught_up().pretend(overview(rows=tables([], 30), round=timed))
    folio, time_up = tv.page.locator(".folio"), tv.page.get_by_text("Time’s up!")
    expect(folio).to_have_text("Page 1 of 3")
    expect(tv.page.get_by_role("timer")).to_be_visible()
    expect(time_up).to_be_hidden()
    expect(tv.page.locator("#slot-main .leaf")).to_have_css("animation-name", "none")

    calls = []
    tv.page.on("request", lambda request: calls.append(request.url))
    for page, first in ((2, "Table 13"), (3, "Table 25"), (1, "Table 1")):
        tv.page.evaluate("turnPages()")
        expect(folio).to_have_text(f"Page {page} of 3")
        expect(tv.page.locator(".tile h2").first).to_have_text(first)
    # The keyboard's focus holds a page, so this is one turn and not two.
    tv.page.keyboard.press("Tab")
    tv.page.evaluate("turnPages()")
    tv.page.keyboard.press("Enter")
    expect(folio).to_have_text("Page 2 of 3")
    expect(folio).to_be_focused()
    later = "new CustomEvent('gamenight:view', { detail: { now: '2999-01-01T00:00:01Z' } })"
    tv.page.evaluate(f"document.dispatchEvent({later})")
    expect(time_up).to_be_visible()
    expect(tv.page.get_by_role("timer")).to_be_hidden()
    assert [call for call in calls if "_dash-update" in call] == []

    # A change leaves the page that is up where it is, and the others are not sent again.
    played = tables([], 30)
    played[12] = table(13, status="paused")
    tv.pretend(overview(rows=played, round=timed))
    expect(tv.night.tile("Table 13")).to_contain_text("Paused")
    tv.page.keyboard.press("Enter")
    expect(tv.night.tile("Table 25")).to_be_visible()


def test_the_fullest_nights_fit_the_screen_with_the_longest_texts(pages, api):
    tv = Tv(pages, api, HostedNight(api).path, "?lang=de", **STILL).caught_up()
    everyone = guests(crowd(LONGEST, 400))
    ranked = standings(everyone, [(9, 99), (9, 98)] + [(9, 97)] * 398)
    full = {"name": LONGEST.title, "standings": ranked, "league": ranked}
    twelve = everyone[:12]
    won = {"outcome": "exhausted", "sides": ["p1"], "winners": twelve}
    odd = [
        table(0, twelve, scores=race(twelve, *[7] * 12), **won),
        table(-1, twelve[:8], "paused", name=LONGEST.title),
        table(-2, twelve, "lobby", game="aficionado", name=LONGEST.title, start_refusal="x"),
    ]
    moments = {
        "arrivals": {},
        "seated": {
            "rows": tables(everyone, 133, "lobby"),
            "round": round_("seated", remaining=7200),
        },
        "playing": {"rows": [*odd, *tables(everyone, 147)], "round": round_(remaining=7199)},
        "podium": {"rows": odd, "finished": True},
    }
    in_teams = [
        table(n, twelve, status, scores=teams(twelve, sides))
        for n, (sides, status) in enumerate(product((3, 6, 4) * 3, ("playing", "paused")))
    ]
    moments |= {f"{n} in teams": {"rows": in_teams[:n]} for n in (2, 8, 18)}
    for name, moment in moments.items():
        for announcement in (None, LONGEST.announcement):
            tv.pretend(overview(everyone, announcement=announcement, **full, **moment))
            assert tv.spills() == [], (name, announcement)
        if name == "seated":
            assert_accessible(tv.page)
    tv.page.set_viewport_size(TV["viewport"])
    assert tv.spills() == []
