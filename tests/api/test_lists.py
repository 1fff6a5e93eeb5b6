"""The operator's lists: what they find, in what order, and how large they say it is."""

import json
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from bench.load import stock
from gamenight.service.service import Service
from gamenight.settings import Settings
from gamenight.store import rights
from tests.api.calls import problem
from tests.api.operating import LISTS, Operator
from tests.contract.marked_decks import upload
from tests.harness.night import HostedNight
from tests.harness.redis_servers import start_redis
from tests.stored.recording import FOLDER, load


@pytest.fixture
def operator(launcher, connect):
    return Operator(launcher, connect)


def test_a_list_is_narrowed_by_status_and_by_text_whatever_its_case_or_accents(operator):
    api = operator.api
    lobby = api.table("affinity", ["Zoé", "Ørjan"], start=False, name="Kitchen")
    playing, paused, finished = (api.table("affinity") for _ in range(3))
    paused.control("pause")
    finished.control("end")
    night, _ = HostedNight(api, "Fête du Lac"), HostedNight(api)
    guest = night.arrive("Maëlle")
    deck, _ = (upload(api, "affinity") for _ in range(2))
    api.send("PATCH", f"/decks/{deck['deck']['id']}", {"name": "Noël à Pau"}, deck["token"])

    assert operator.ids("sessions", status="lobby") == [lobby.id]
    assert operator.ids("sessions", status="playing,paused") == sorted([playing.id, paused.id])
    assert operator.ids("sessions", status="finished", q="zoe") == []
    assert operator.page("sessions", status="playing,paused", limit=1)["total"] == 2
    for text in ("ZOE", " orj", "kitch", lobby.view()["code"].lower(), lobby.id, lobby.id[4:14]):
        assert operator.ids("sessions", q=text) == [lobby.id], text
    assert operator.ids("sessions", q="s_") == []
    assert len(operator.ids("sessions", q="", status="")) == 4
    for text in ("fete d", "MAELLE", night.code, night.id):
        assert operator.ids("nights", q=text) == [night.id], text
    assert operator.ids("decks", q="noel a") == [deck["deck"]["id"]]
    night.erase(guest)
    assert operator.page("nights", q="maelle") == {"items": [], "next": None, "total": 0}
    for query in ({"status": "lobby,over"}, {"order": "name"}, {"order": "bytes", "after": "s_a"}):
        with problem("invalid"):
            operator.page("sessions", **query)

    built_in = api.get("/decks", "a-token-that-is-not-looked-at")
    assert [*built_in] == ["items"]
    assert {each["bytes"] for each in built_in["items"]} == {0}
    assert api.get("/decks?uploaded=false") == built_in
    with problem("invalid"):
        api.get("/decks?limit=1")


def test_paging_by_bytes_ends_though_things_grow_and_vanish_between_pages(operator):
    api = operator.api
    tables = [api.table("affinity", count, start=False) for count in (8, 6, 4, 0, 0, 0, 0)]
    sizes = operator.bytes("sessions", order="bytes")
    assert [*sizes][:3] == [table.id for table in tables[:3]]
    assert sizes == operator.bytes("sessions")
    assert len({*sizes.values()}) < len(sizes), "No two are tied."

    first = operator.page("sessions", order="bytes", limit=2)
    operator.send("DELETE", tables[1].path)
    for number in range(4):
        tables[2].join(f"A long name, number {number}")
    listed, after = [], first["next"]
    for _ in range(4):
        page = operator.page("sessions", order="bytes", limit=1, after=after)
        listed, after = [*listed, page["items"][0]["id"]], page["next"]
    assert (first["total"], page["total"], after) == (7, 6, None)
    assert listed == [*sizes][3:]


@pytest.mark.parametrize(
    ("rules", "options", "within"),
    [
        (rights.ENOUGH, "", 0.1),
        (f"{rights.ENOUGH} -memory", "", 0.25),
        ("~* &* +@all", 'rename-command MEMORY ""', 0.25),
    ],
    ids=["measured", "forbidden", "missing"],
)
def test_bytes_are_what_deleting_frees_even_on_a_full_redis(
    launcher, connect, environment, rules, options, within
):
    redis = start_redis(launcher, config=f'save ""\n{options}\nuser ours on >secret {rules}\n')
    operator = Operator(launcher, connect, REDIS_URL=redis.url.replace("//", "//ours:secret@"))
    api = operator.api
    service = Service(Settings.from_environment(environment | {"REDIS_URL": redis.url}))
    deck = stock.deck(api, stock.sentences(3000, padding=100))
    game = stock.long_game(api, service, seats=5, turns=2000)
    night = HostedNight(api)
    long = night.table(stock.BOX)
    stock.lengthen(service, [long.id], seats=5, turns=2000)
    for _ in range(2):
        night.table("affinity", deck=deck.id)
    assert api.get(f"/decks/{deck.id}")["bytes"] == operator.bytes("decks")[deck.id]

    def used():
        """Without Lua's garbage and the buffers of connections, which come and go."""
        redis.client.eval("collectgarbage()", 0)
        memory, clients = redis.client.pipeline(False).info("memory").client_list().execute()
        return memory["used_memory"] - sum(int(client["tot-mem"]) for client in clients)

    redis.client.config_set("maxmemory", 1)
    # Redis keeps figures for each command from its first use.
    redis.client.config_set("latency-tracking", "no")
    assert operator.get("/server")["redis"]["full"]
    for kind, name in (("decks", deck.id), ("sessions", game.id), ("nights", night.id)):
        said, before = operator.bytes(kind, order="bytes")[name], used()
        operator.send("DELETE", f"/{kind}/{name}")
        assert said == pytest.approx(before - used(), rel=within), kind
    assert redis.client.acl_log() == []


def test_what_release_1_0_stored_is_listed_and_left_as_it_is(operator, redis, settings):
    stored = json.loads((FOLDER / "format-1.json").read_text())
    load(redis, settings.key_prefix, stored["keys"])
    key = f"{settings.key_prefix}:night:{stored['night']['path'].removeprefix('/nights/')}"
    before = redis.hgetall(key)

    sessions = operator.page("sessions", order="bytes")
    (night,) = operator.page("nights", order="bytes", q="cleo")["items"]
    assert redis.hgetall(key) == before
    opened = operator.get(stored["night"]["path"])
    games = [sessions["stored"][table["id"]] for table in opened["tables"]]
    assert len(sessions["items"]) == sum(":session:" in name for name in stored["keys"])
    assert (night["code"], night["games"]) == (None, len(games))
    assert night["guests"] == len(operator.get(f"{stored['night']['path']}/overview")["guests"])
    assert night["bytes"] > sum(game["bytes"] for game in games) > 1000 * len(games)
    assert night["changed_at"] == max(game["changed_at"] for game in games)
    assert operator.bytes("decks")[stored["night"]["deck"]] > 500
    assert operator.in_play() == (0, 0, 0)


def test_a_list_says_when_each_changed_and_counts_only_the_games_still_there(
    operator, redis, settings
):
    night, prefix = HostedNight(operator.api), settings.key_prefix
    night.erase(night.crowd(2)[0])
    empty, expired = (night.table("affinity", 0, start=False) for _ in range(2))
    played = operator.api.table("affinity")
    redis.expire(f"{prefix}:session:{empty.id}", timedelta(hours=20))
    redis.delete(f"{prefix}:session:{expired.id}")

    def hours_ago(item):
        return (datetime.now(UTC) - datetime.fromisoformat(item["changed_at"])) / timedelta(hours=1)

    stored, (listed,) = operator.page("sessions")["stored"], operator.page("nights")["items"]
    assert stored[played.id]["changed_at"] == played.events()[-1]["at"]
    assert (round(hours_ago(stored[empty.id])), round(hours_ago(listed))) == (4, 0)
    assert (listed["code"], listed["guests"], listed["games"]) == (night.code, 1, 1)


def test_a_record_that_cannot_be_read_hides_no_other(operator, redis, settings):
    api, prefix = operator.api, settings.key_prefix
    night = HostedNight(api)
    makers = {
        "sessions": lambda: night.table("affinity", 1, start=False).id,
        "nights": lambda: HostedNight(api).id,
        "decks": lambda: upload(api, "affinity")["deck"]["id"],
    }
    damages = (b"{", b'{"format":99,"data":{}}', b'{"format":1,"data":{}}', b'{"game":"\xff"}')
    whole = {kind: {make()} for kind, make in makers.items()}
    whole["nights"].add(night.id)
    redis.rpush(f"{prefix}:events:{min(whole['sessions'])}", "{")
    deck = makers["decks"]()
    api.table("affinity", deck=deck)
    (copy,) = redis.scan_iter(f"{prefix}:cards:{deck}:*", 10_000)
    redis.hset(copy, "holders", "{")
    whole["decks"].add(deck)
    whole["sessions"] |= {*operator.ids("sessions", status="playing")}
    for kind, make in makers.items():
        for name, damage in [(make(), damage) for damage in damages]:
            redis.hset(f"{prefix}:{kind[:-1]}:{name}", "data", damage)

    for kind in LISTS:
        ids = partial(operator.ids, kind)
        assert {*ids()} == {*ids(order="bytes")} == whole[kind]
        assert ids(q=min(whole[kind])) == [min(whole[kind])]
    assert operator.in_play()[0] == 2
    operator.server.wait_for_log("deck_damaged")
