"""Rate limits, on two replicas behind a trusted proxy."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, cycle

import pytest

from tests.contract.keys import bearer
from tests.harness.api import Api
from tests.harness.processes import Launcher, installation_in
from tests.harness.waiting import wait_for

_addresses = (f"203.0.113.{number}" for number in count(1))


@pytest.fixture(scope="module")
def replicas(tmp_path_factory, redis_url):
    env = installation_in(redis_url) | {
        "GAMENIGHT_RATE_LIMITS": "",
        "GAMENIGHT_TRUSTED_PROXIES": "127.0.0.1, 10.0.0.0/8",
    }
    with closing(Launcher(tmp_path_factory.mktemp("replicas"), env)) as launcher:
        launcher.role("worker", wait=False)
        yield [server.ready().url for server in [launcher.role("api", wait=False) for _ in "ab"]]


@pytest.fixture
def api(replicas):
    """A client of both, at an address of its own."""
    with closing(Api(*replicas)) as client:
        client.http.headers["X-Forwarded-For"] = next(_addresses)
        yield client


def in_turn(api, times, method, path, **request):
    """The replies to one request, sent to each replica in turn."""
    urls = zip(range(times), cycle(api.addresses))
    return [api.http.request(method, f"{url}/api/v1{path}", **request) for _, url in urls]


def statuses(replies):
    return [reply.status_code for reply in replies]


def guess_from(api, forwarded, times=1):
    return statuses(
        in_turn(api, times, "GET", "/codes/AAAAA", headers={"X-Forwarded-For": forwarded})
    )


def test_after_twenty_wrong_codes_an_address_learns_nothing_more(api):
    right = f"/codes/{api.table('affinity', 0, start=False).view()['code']}"
    assert statuses(in_turn(api, 30, "GET", right)) == [200] * 30
    *wrong, limited = in_turn(api, 21, "GET", "/codes/AAAAA")
    assert statuses(wrong) == [404] * 20
    assert limited.json()["code"] == "rate_limited"
    assert 1 <= int(limited.headers["Retry-After"]) <= 60
    assert statuses(in_turn(api, 2, "GET", right)) == [429, 429]
    assert statuses(in_turn(api, 1, "GET", right, headers=bearer("wrong"))) == [429]
    assert guess_from(api, next(_addresses)) == [404]


def test_sixty_creations_a_minute_of_any_kind(api):
    made = in_turn(api, 30, "POST", "/nights", json={"name": "Friday"})
    made += in_turn(api, 31, "POST", "/sessions", json={"game": "affinity"})
    made += in_turn(api, 1, "POST", "/decks?game=affinity", content="cards")
    assert statuses(made) == [201] * 60 + [429] * 2


@pytest.mark.parametrize("flood", ["rename", "vote", "answer"])
def test_twenty_writes_a_second_with_one_token_then_retry_after_holds(api, flood):
    table = api.table("affinity")
    table.play(until=lambda view: view["phase"] == "guessing")
    method, path, body = {
        "rename": ("PATCH", "players/p1", {"name": "Ana"}),
        "vote": ("POST", "moves", {"type": "vote", "emotion": "sad"}),
        "answer": ("POST", "audience/answers", {"turn": table.view()["turn"], "emotion": "sad"}),
    }[flood]
    issuer = "audience" if flood == "answer" else "players/p1/token"

    def burst():
        """Neither replica gets enough to refuse by itself."""
        token = api.post(f"{table.path}/{issuer}", None, table.host_token)["token"]
        table.tokens["p1"], request = token, {"json": body, "headers": bearer(token)}
        urls = [f"{url}/api/v1{table.path}/{path}" for url in api.addresses * 15]
        with ThreadPoolExecutor(len(urls)) as pool:
            replies = [*pool.map(lambda url: api.http.request(method, url, **request), urls)]
        return replies if 429 in statuses(replies) else None

    replies = wait_for(burst, "a burst that fits in one second")
    assert sum(reply.is_success for reply in replies) >= 20
    assert {reply.headers.get("Retry-After") for reply in replies} == {None, "1"}
    table.move("p2", "vote", emotion="fun")
    again = {"json": body, "headers": bearer(table.tokens["p1"])}
    wait_for(lambda: in_turn(api, 1, method, f"{table.path}/{path}", **again)[0].is_success, "room")


def test_a_client_cannot_name_its_own_address_in_front_of_the_proxy_s(api):
    real = next(_addresses)
    for number in range(20):
        assert guess_from(api, f"198.51.100.{number}, {real}:{4000 + number}, 10.1.1.1") == [404]
    assert guess_from(api, real) == [429]


def test_an_ipv6_subscriber_is_one_address(api):
    for number in range(20):
        assert guess_from(api, f"2001:db8:0:1::{number}") == [404]
    assert guess_from(api, "[2001:db8:0:1::ffff]:443") == [429]
    assert guess_from(api, "2001:db8:0:2::1") == [404]


def test_with_no_trusted_proxy_a_forwarded_address_is_not_believed(launcher, connect):
    api = connect(launcher.role("api", env={"GAMENIGHT_RATE_LIMITS": ""}).url)
    seen = [guess_from(api, f"198.51.100.{number}")[0] for number in range(21)]
    assert seen == [404] * 20 + [429]


@pytest.mark.parametrize(
    ("game", "players"), [("aficionado", 12), ("aficionado", 3), ("affinity", 8)]
)
def test_a_party_and_its_tv_play_at_full_speed_behind_one_address(api, game, players):
    """A 429 would raise, since this client does not retry."""
    table = api.table(game, players, options={"reveal_seconds": 0})
    view = table.view()
    screens = [api.stream(f"/sessions/{view['watch_id']}")]
    for player in table.tokens:
        api.get(f"/codes/{view['code']}")
        screens.append(table.stream(player))
    final = table.play()
    for screen in screens:
        screen.wait_for(lambda view: view["version"] == final["version"])
    assert final["result"]["outcome"] != "stopped"


def test_one_token_may_play_a_game_on_as_fast_as_it_likes(api):
    table = api.table("aficionado-box")
    assert [table.move("p1", "give_up")["turn"] for _ in range(60)] == [*range(2, 62)]


def test_the_log_says_once_that_a_proxy_is_not_listed(launcher, connect):
    api = connect((server := launcher.role("api")).url)
    guess_from(api, "")
    assert "GAMENIGHT_TRUSTED_PROXIES" not in server.log
    for forwarded in ("198.51.100.1", "198.51.100.2"):
        guess_from(api, forwarded)
    assert server.log.count("GAMENIGHT_TRUSTED_PROXIES") == 1
