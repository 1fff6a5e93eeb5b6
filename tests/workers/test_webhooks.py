"""What a receiver is sent, by a real worker."""

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from gamenight.service.records.notices import OVERVIEWS_KEPT
from tests.api.calls import win
from tests.harness.api import PlayedTable
from tests.harness.night import HostedNight
from tests.harness.processes import installation_in
from tests.harness.receiver import LOOPBACK
from tests.harness.waiting import wait_for

SHORT = {"harmony_goal": 2, "discord_goal": 2, "reveal_seconds": 0}


@pytest.fixture(scope="module")
def server(shared_launcher, redis_url):
    env = installation_in(redis_url) | LOOPBACK
    worker = shared_launcher.role("worker", env=env, wait=False)
    yield shared_launcher.role("api", env=env)
    worker.kill()


@pytest.fixture
def api(server, connect):
    return connect(server.url)


def rematch_of(table, **fields):
    table.control("end")
    view = table.control("rematch", **fields)
    return PlayedTable(table.client, view["id"], table.host_token, table.tokens)


def test_each_event_from_then_on_comes_signed_and_in_order(api, receiver):
    table = api.table("affinity", start=False, options=SHORT)
    hook = receiver().hook(table)
    table.control("start")
    table.play()
    hook.catches_up(table, after=3)
    assert all(
        (each["type"], each["timestamp"]) == (event["type"], event["at"])
        for each, event in zip(hook.taken(), table.events()[3:], strict=True)
    )
    first, other = hook.tries[0], receiver().hook(table)
    with pytest.raises(WebhookVerificationError):
        Webhook(other.secret).verify(first.body, first.headers)


def test_a_sentence_that_is_shown_timed_out_and_scored_is_heard_with_no_request(api, receiver):
    table = api.table(
        "affinity", 1, start=False, options={"guess_seconds": 1, "compose_seconds": 2}
    )
    hook = receiver().hook(table, types=["turn_opened", "timeout", "turn_settled"])
    table.add_bot(), table.add_bot(), table.control("start")
    hand = table.view("p1")["you"]["hand"]
    table.move("p1", "compose", **{part: cards[0]["id"] for part, cards in hand.items()})
    settled = hook.gets("turn_settled")["data"]["event"]
    *_, opened, timeout = hook.events(table.id)[: hook.types().index("turn_settled")]
    assert (opened["text"], timeout["type"]) == (settled["record"]["text"], "timeout")
    assert {*hook.types()} == {"turn_opened", "timeout", "turn_settled"}


def test_it_follows_rematches_even_when_the_first_game_is_deleted(api, receiver):
    first = api.table("aficionado-box")
    hook = receiver().hook(first)
    second = rematch_of(first)
    assert hook.gets("rematch")["data"]["event"]["session"] == second.id
    api.send("DELETE", first.path, token=first.host_token)
    second.control("start")
    third = rematch_of(second)
    third.control("start")
    hook.catches_up(second)
    hook.catches_up(third)
    assert [
        item["id"] for item in api.get(f"{third.path}/webhooks", third.host_token)["items"]
    ] == [hook.id]


def test_one_on_a_rematch_is_not_sent_the_game_before_and_one_on_that_game_no_past(api, receiver):
    first = api.table("aficionado-box")
    second = rematch_of(first)
    second.join("Early")
    late = receiver().hook(second)
    api.send("DELETE", f"{first.path}/players/p1", token=first.host_token)
    second.control("start")
    late.catches_up(second, after=1)
    assert late.events(first.id) == []

    first = api.table("aficionado-box")
    second = rematch_of(first)
    second.join("Early")
    late = receiver().hook(first)
    second.control("start")
    late.catches_up(second, after=1)


def test_a_deleted_one_is_sent_no_more(api, receiver):
    table = api.table("aficionado-box")
    deleted, kept = receiver().hook(table), receiver().hook(table)
    api.send("DELETE", f"{table.path}/webhooks/{deleted.id}", token=table.host_token)
    table.control("end")
    kept.gets("finish")
    assert deleted.connections == 0


def test_a_rounds_table_has_webhooks_of_its_own(api, receiver):
    night = HostedNight(api)
    night.crowd(6)
    night.seat("aficionado-box", table_size=3)
    one, other = night.tables()
    hook, nightly = receiver().hook(one), receiver().hook(night)
    night.control("start")
    hook.catches_up(one, after=3)
    nightly.catches_up(other, after=3)
    assert hook.events(other.id) == api.get(f"{other.path}/webhooks", night.token)["items"] == []


def test_a_night_is_told_whole_with_each_notice_in_its_place_and_as_it_was(api, receiver):
    night, hook = HostedNight(api), receiver()
    night.crowd(12)
    hook.answer = 500
    hook.hook(night)
    played = []
    for number in (1, 2):
        night.seat("aficionado", table_size=3, options={"target": 1, "reveal_seconds": 0})
        night.control("start")
        night.control("announce", text="Go")
        for table in night.tables():
            win(table, "p2")
            played.append(table)
        night.control("announce", text=f"Round {number} is over")
    night.control("finish")
    hook.becomes("failing")
    hook.answer = 204
    hook.gets("night_finished")

    for table in played:
        assert hook.events(table.id) == table.events()
    story = [m for m in hook.taken() if "night" in m["data"] or m["type"] == "finish"]
    a_round = ["round", "announce", *["finish"] * 4, "announce"]
    assert [message["type"] for message in story] == [*a_round, *a_round, "night_finished"]
    assert hook.types()[0] == "round"
    nights = [message["data"]["night"] for message in story if "night" in message["data"]]
    assert [row["id"] for row in nights[0]["tables"]] == [table.id for table in played[:4]]
    assert [row["status"] for row in nights[0]["tables"]] == ["lobby"] * 4
    assert nights[2]["announcement"] == "Round 1 is over"
    assert nights[-1] == night.overview() | {"now": nights[-1]["now"]}


def test_a_night_says_when_a_table_is_gone_and_when_it_reopens(api, receiver):
    night = HostedNight(api)
    first, *_ = night.crowd(6)
    night.seat("aficionado-box", table_size=3)
    hook = receiver().hook(night)
    night.change(first, resting=True)
    (left,) = night.tables()
    told = hook.gets("table_deleted")["data"]["night"]
    assert [row["id"] for row in told["tables"]] == [left.id]
    hook.catches_up(left, after=3)
    api.send("DELETE", left.path, token=night.token)
    night.control("finish"), night.control("reopen")
    assert hook.gets("night_reopened")["data"]["night"]["finished"] is False
    assert hook.types() == [
        *("table_deleted", "join", "join", "table_deleted", "night_finished", "night_reopened")
    ]


@pytest.mark.parametrize("later", [0, OVERVIEWS_KEPT + 5])
def test_a_name_that_is_erased_is_not_sent_afterwards_and_no_notice_is_lost(api, receiver, later):
    night, hook = HostedNight(api), receiver()
    hook.answer = 500
    hook.hook(night)
    rude, *_ = night.arrive("Rude"), night.crowd(3)
    night.seat("aficionado-box")
    night.control("start")
    night.control("announce", text="Before")
    night.control("announce", text="Rude, your taxi is here")
    night.erase(rude)
    assert night.overview()["announcement"] is None
    night.control("announce", text="A prudent reminder")
    night.erase(night.arrive("Prude"))
    for number in range(later):
        night.control("announce", text=f"After {number}")
    night.control("finish")
    failed = len(hook.tries)
    wait_for(lambda: len(hook.tries) > failed + 1, "a try that began after the erasure")
    hook.answer = 204
    hook.gets("night_finished")
    said = [m["data"]["night"]["announcement"] for m in hook.taken() if m["type"] == "announce"]
    assert said == [
        "Before",
        None,
        "A prudent reminder",
        *(f"After {number}" for number in range(later)),
    ]
    assert "Rude" not in str(hook.taken())
    assert hook.gets("round")["data"]["night"]["finished"] is False
