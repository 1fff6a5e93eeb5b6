"""No caller fills Redis, and games under way come first."""

import json
import secrets
from itertools import count

from gamenight.service.commit.allowances import MOST_TO_CREATE, MOST_TO_PLAY, MOST_TO_WIND_DOWN
from tests.api.calls import call, problem
from tests.contract.keys import bearer
from tests.contract.marked_decks import FILES, upload
from tests.harness.night import HostedNight
from tests.harness.waiting import wait_for
from tests.limits.venue import MB

LARGE = "part1,part2,part3,solution\n" + "".join(
    ",".join(secrets.token_hex(45) for _ in range(4)) + "\n" for _ in range(5000)
)
LONG_NAME = "👨‍👩‍👧‍👦" * 11


def send_file(api, file, path="/decks?game=aficionado", token=None, key=None):
    headers = bearer(token) | ({"Idempotency-Key": key} if key else {})
    return api.http.post(f"{api.addresses[0]}/api/v1{path}", content=file, headers=headers)


def meter(venue, api, name="bytes"):
    return f"{venue.server.env['GAMENIGHT_KEY_PREFIX']}:rate:{name}:{api.address}"


def added(venue, api):
    return int(venue.redis.client.get(meter(venue, api)) or 0)


def used(venue):
    return venue.redis.client.info("memory")["used_memory"]


def fill(venue, share):
    """Make Redis that full, by lowering its limit."""
    venue.redis.client.config_set("maxmemory", round(used(venue) / share))


def test_large_decks_stop_at_an_addresss_allowance_and_deleting_one_makes_room(venue):
    api = venue.caller()
    with venue.bystanders(api.address):
        first = send_file(api, LARGE).json()
        weight = added(venue, api)
        (stored,) = venue.redis.client.scan_iter("*:deck:*")
        assert 0.7 < weight / venue.redis.client.memory_usage(stored, samples=0) < 1.3
        # Most of a day's uploads, which would take a minute.
        venue.redis.client.incrby(meter(venue, api), MOST_TO_CREATE - round(2.5 * weight))
        path = f"/decks/{first['deck']['id']}"
        copies = [call(api, "POST", f"{path}/copy", {"name": "B"}, first["token"]) for _ in "abc"]
        assert [reply.status_code for reply in copies] == [201, 201, 429]
        for refused in (
            copies[-1],
            send_file(api, "not read at all"),
            send_file(api, FILES["aficionado"], f"{path}/cards", first["token"]),
            call(api, "POST", "/sessions", {"game": "affinity"}),
            call(api, "POST", "/nights", {"name": "Friday"}),
        ):
            assert "100 MB stored in a day from one address" in refused.json()["detail"]
            assert 80_000 < int(refused.headers["Retry-After"]) <= 86_400
        upload(venue.caller(), "affinity")
        api.send("DELETE", path, token=first["token"])
        upload(api, "affinity")


def test_saving_a_deck_again_costs_only_what_it_grows_by(venue):
    made = upload(api := venue.caller(), "aficionado")
    weight = added(venue, api)
    for number in range(5):
        api.send("PATCH", f"/decks/{made['deck']['id']}", {"name": f"{number}"}, made["token"])
    assert weight <= added(venue, api) < 1.2 * weight


def test_renames_stop_at_the_higher_allowance_and_halting_and_erasing_only_later(venue):
    api = venue.caller()
    with venue.bystanders():
        table, night = api.table("affinity", 4), HostedNight(api)
        night.table("affinity")
        venue.redis.client.set(meter(venue, api), MOST_TO_PLAY - 2000)
        with problem("rate_limited") as refusal:
            for number in range(10):
                name = {"name": f"{LONG_NAME}{number}"}
                api.send("PATCH", f"{table.path}/players/p1", name, table.tokens["p1"])
        assert number > 0
        assert "150 MB stored in a day" in str(refusal.value)
        for host in (table, night):
            host.control("pause")
            with problem("rate_limited"):
                host.control("resume")
            host.control("end")
        api.send("DELETE", f"{table.path}/players/p1?erase=true", token=table.host_token)
        venue.redis.client.set(meter(venue, api), MOST_TO_WIND_DOWN - 500)
        with problem("rate_limited") as refusal:
            for _ in range(10):
                api.send("DELETE", f"{table.path}/players/p1?erase=true", token=table.host_token)
        assert "175 MB stored in a day" in str(refusal.value)
        api.send("DELETE", table.path, token=table.host_token)


def test_what_bots_store_is_charged_to_whoever_writes_next(venue):
    table = venue.caller().table("affinity", 1, start=False)
    for _ in range(7):
        table.add_bot()
    table.control("start")
    table.wait_for(lambda view: sum("compose" in p["actions"] for p in view["players"]) == 1)
    costs = []
    for other in (venue.caller(), venue.caller()):
        other.send("PATCH", table.path, {"name": "Friday"}, table.host_token)
        costs.append(added(venue, other))
    # Each bot's sentence logs an event of 100 bytes or more.
    assert costs[0] > costs[1] + 700


def test_a_game_of_bots_alone_is_paid_for_in_advance(venue):
    options = {"harmony_goal": 30, "discord_goal": 30, "reveal_seconds": 0}
    table = (api := venue.caller()).table("affinity", 0, start=False, options=options)
    for _ in range(8):
        table.add_bot()
    table.control("start")
    paid = added(venue, api)
    table.wait_for(lambda view: view["status"] == "finished")
    log = len(json.dumps(table.events(), separators=(",", ":")))
    api.send("PATCH", table.path, {"name": "Over"}, table.host_token)
    assert 20_000 < log < added(venue, api) < paid


def test_past_four_fifths_nothing_is_created_and_evenings_go_on(venue):
    api = venue.caller()
    deck, night = upload(api, "aficionado"), HostedNight(api)
    path, token = f"/decks/{deck['deck']['id']}", deck["token"]
    night.crowd(3)
    earlier = send_file(api, FILES["aficionado"], key="k" * 16).json()
    venue.redis.client.set("ballast", bytes(30 * MB))
    with venue.bystanders(api.address):
        fill(venue, 0.77)
        api.table("affinity")
        fill(venue, 0.83)
        for refused in (
            call(api, "POST", "/sessions", {"game": "affinity"}),
            call(api, "POST", "/nights", {"name": "Friday"}),
            send_file(api, "not read at all"),
            call(api, "POST", f"{path}/copy", {"name": "B"}, token),
            call(api, "PATCH", path, {"name": "B"}, token),
            send_file(api, FILES["aficionado"], f"{path}/cards", token),
        ):
            assert (refused.status_code, refused.json()["code"]) == (503, "storage_full")
            assert "80% full" in refused.json()["detail"]
        assert send_file(api, FILES["aficionado"], key="k" * 16).json() == earlier
        assert api.send("PATCH", path, {}, token)["deck"] == deck["deck"]

        night.arrive("Late")
        night.seat("aficionado", deck=deck["deck"]["id"])
        night.control("start")
        (table,) = night.tables()
        table.control("end")
        assert table.control("rematch")["status"] == "lobby"
        api.send("DELETE", path, token=token)


def test_one_address_takes_only_its_share_of_the_room_that_is_kept_for_games(venue):
    api = venue.caller()
    tables = [api.table("aficionado", 0, start=False) for _ in range(14)]
    own, decks = api.table("affinity"), [send_file(api, LARGE).json()]
    path, token = f"/decks/{decks[0]['deck']['id']}/copy", decks[0]["token"]
    decks += [api.post(path, {"name": "B"}, token) for _ in tables[1:]]
    venue.redis.client.set("ballast", bytes(80 * MB))
    with venue.bystanders() as others:
        fill(venue, 0.82)
        # The API asks how full Redis is once a second.
        wait_for(lambda: venue.redis.client.exists(meter(venue, others.table.client, "reserve")))
        # Each lobby gets a copy of its deck's cards, and together they would not fit.
        with problem("rate_limited") as refusal:
            for table, deck in zip(tables, decks, strict=True):
                api.send("PATCH", table.path, {"deck": deck["deck"]["id"]}, table.host_token)
        assert "a sixth of the rest" in str(refusal.value)
        own.join("Late")
        venue.redis.client.set(meter(venue, api, "reserve"), used(venue) // 10)
        with problem("rate_limited") as refusal:
            own.join("Later")
        assert "a third of the rest" in str(refusal.value)


def test_a_name_is_erased_from_a_redis_that_is_wholly_full(venue):
    api = venue.caller()
    table, night = api.table("affinity", 4), HostedNight(api)
    guest, *_ = night.crowd(3)
    night.seat("affinity")
    venue.redis.client.config_set("maxmemory", 1)
    api.send("DELETE", f"{table.path}/players/p1?erase=true", token=table.host_token)
    night.erase(guest)
    assert "Ana" not in str(table.events())
    assert "Visitor 1" not in str(night.overview())


def test_joining_and_leaving_neither_fills_a_lobby_nor_goes_on_for_ever(venue):
    api = venue.caller()
    with venue.bystanders(api.address):
        table = venue.caller().table("affinity", 0, start=False)
        host, table.client = table.client, api
        with problem("rate_limited") as refusal:
            for cycles in count():
                assert cycles < 1000
                player = table.join("Eve", guest=secrets.token_hex(8))
                api.send("DELETE", f"{table.path}/players/{player}", token=table.tokens[player])
        assert cycles >= 120
        assert "120 joins a minute" in str(refusal.value)
        table.client = host
        table.join("Ana")
