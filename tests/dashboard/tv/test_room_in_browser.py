"""Presence, the crowd, the narrator's voice and the hidden code, in Chromium."""

import re

from playwright.sync_api import expect

from tests.harness.browser import PHONE, assert_accessible
from tests.harness.night import HostedNight
from tests.harness.tv import STILL, FedTv, Tv

UNTIMED = {"compose_seconds": None, "guess_seconds": None, "reveal_seconds": None}
NARRATED = {"narrator": True, "part_seconds": 60, "buzz_seconds": 600, "reveal_seconds": None}


def voice(name, lang, local=True):
    return {"name": name, "lang": lang, "localService": local, "default": False}


def test_a_phone_that_closes_on_one_replica_is_away_on_another_s_tv(pages, launcher, connect):
    servers = [launcher.role("serve", wait=False) for _ in range(2)]
    for_tv, for_phones = (connect(server.ready().url) for server in servers)
    table = for_phones.table("affinity", options=UNTIMED)
    ana, bo, cleo = table.tokens
    table.stream(ana), table.stream(cleo)
    tv = Tv(pages, for_tv, table.path, **STILL)
    expect(tv.away).to_have_text(["Bo"])
    link = f"{for_phones.addresses[0]}/play/{table.view()['code']}#token={table.tokens[bo]}"
    phone = pages.open(link, **PHONE)
    expect(tv.away).to_have_count(0)
    phone.close()
    expect(tv.away).to_have_text(["Bo"])
    expect(tv.says).to_contain_text("Waiting for Bo, whose phone is away")


def test_the_crowd_is_counted_as_it_joins_and_its_answers_show_at_the_reveal(pages, api):
    table = api.table("affinity", options=UNTIMED)
    view = table.play(until=lambda view: view["phase"] == "guessing")
    watched = f"/sessions/{view['watch_id']}"
    tv = Tv(pages, api, watched, **STILL).caught_up()
    for emotion in ("fun", "fun", "fun", "sad"):
        table.answer_from_audience(table.join_audience(), view["turn"], emotion=emotion)
    expect(tv.audience).to_have_text("4 in the audience")
    expect(tv.ways_in).to_have_attribute("alt", re.compile(f"/play/#watch={view['watch_id']}$"))
    expect(tv.crowd).to_have_count(0)
    table.move(view["board"]["totem"], "guess", emotion="fun")
    expect(tv.crowd.get_by_role("listitem")).to_have_text(["0%", "75%", "0%", "25%"])
    assert_accessible(tv.page)


def test_a_room_is_painted_only_if_it_changes_the_picture(pages, api):
    table = api.table("affinity", options=UNTIMED)
    ana, bo, cleo = table.tokens
    dealt, hand = table.view(), table.view(ana)["you"]["hand"]
    table.move(ana, "compose", **{part: cards[0]["id"] for part, cards in hand.items()})
    view = table.view()
    tv = FedTv(pages, api, table.path, **STILL).feed_view(view)
    unrevealed = {"turn": 7, "answers": 2, "right": 1, "emotions": {"fun": 2}}
    tv.feed_room([ana, bo, cleo]).feed_room([bo, cleo]).feed_room([bo, cleo], last=unrevealed)
    tv.feed_room([cleo])
    expect(tv.away).to_have_text(["Bo"])
    assert tv.paints == 2
    tv.feed_view(dealt | {"version": 99})
    expect(tv.away).to_have_text(["Ana", "Bo"])


def test_a_room_outlives_neither_its_replica_nor_its_game(pages, api):
    table = api.table("affinity", options=UNTIMED)
    view, (_, *others) = table.view(), table.tokens
    tv = FedTv(pages, api, table.path, **STILL).feed_view(view).feed_room(others, audience=5)
    expect(tv.away).to_have_text(["Ana"])
    tv.cut().connected(2)
    tv.feed_view(view)
    expect(tv.away).to_have_count(0)
    tv.feed_room(others, audience=6)
    expect(tv.audience).to_have_text("6 in the audience")
    tv.feed_view(view | {"version": 98, "rematch": "s_next"})
    assert tv.connected(3).endswith("/sessions/s_next/stream?room=true")
    tv.feed_view(view | {"version": 99, "id": "s_next"})
    assert (tv.away.count(), tv.audience.count()) == (0, 0)


def test_the_narrator_s_lines_are_each_spoken_once_in_the_cards_language(pages, api):
    table = api.table("aficionado", 1, language="fr", options=NARRATED)
    view = table.wait_for(lambda view: view["board"]["parts"])
    voices = voice("Joe", "en-US"), voice("Nuage", "fr-FR", local=False), voice("Léa", "fr_CA")
    tv = FedTv(pages, api, table.path, voices=voices, query="?lang=en", **STILL)

    def show(turn, parts, hints=(), **changes):
        view["version"] += 1
        board = view["board"] | {"parts": list(parts), "hints": list(hints)}
        tv.feed_view(view | {"turn": turn, "board": board} | changes)

    show(1, "a")
    show(2, "b")
    tv.switch("Sound").hears(["Léa", "b"])
    show(2, "bcd")
    tv.hears(["Léa", "c"], ["Léa", "d"])
    tv.cut().connected(2)
    show(2, "bcd")
    show(2, "bcd", status="paused", pause_reason="host")
    show(2, "bcd", ["hint"])
    tv.hears(["Léa", "hint"])
    tv.switch("Sound").hears("hush")
    tv.switch("Sound")
    show(3, "e")
    tv.hears(["Léa", "e"])
    show(4, "f", language="de")
    tv.hears("hush")
    show(5, "g", options=view["options"] | {"narrator": False})
    show(6, "h")
    tv.hears(["Léa", "h"])


def test_a_browser_that_cannot_speak_shows_the_riddle_all_the_same(pages, api):
    table = api.table("aficionado", 1, options=NARRATED)
    table.wait_for(lambda view: view["board"]["parts"])
    tv = Tv(pages, api, table.path, **STILL)
    tv.page.add_init_script("delete window.speechSynthesis; delete window.SpeechSynthesisUtterance")
    tv.page.reload()
    tv.caught_up().switch("Sound")
    parts = table.control("skip")["board"]["parts"]
    expect(tv.page.locator(".part")).to_have_text(parts)


def assert_gives_nothing_away(tv, *views):
    expect(tv.ways_in).to_have_count(0)
    seen = tv.page.url + tv.page.locator("main").aria_snapshot()
    assert [key for view in views for key in (view["id"], view["code"]) if key in seen] == []


def test_a_hidden_code_stays_hidden_through_a_game_a_reload_and_a_rematch(pages, api):
    table = api.table("affinity", start=False, options=UNTIMED)
    view = table.view()
    tv = Tv(pages, api, table.path, **STILL).caught_up()
    expect(tv.ways_in).to_have_count(2)
    assert_gives_nothing_away(tv.switch("Code"), view)
    assert_accessible(tv.page)
    table.control("start")
    tv.page.reload()
    assert_gives_nothing_away(tv.caught_up(), view)
    table.control("end")
    rematch = table.control("rematch")
    expect(tv.page.locator(".door")).to_be_visible()
    assert_gives_nothing_away(tv, view, rematch)
    tv.switch("Code")
    expect(tv.ways_in.last).to_have_text(rematch["code"])
    assert tv.page.url.endswith(table.id)


def test_a_night_s_tv_hides_its_own_code_and_its_tables(pages, api):
    night = HostedNight(api, "Friday")
    tv = Tv(pages, api, night.path, **STILL).caught_up().switch("Code")
    assert_gives_nothing_away(tv, api.get(night.path))
    table = night.table("affinity", ["Ana"], start=False)
    assert_gives_nothing_away(tv.caught_up(), api.get(night.path), table.view())
    expect(tv.switch("Code").ways_in).to_have_count(4)
