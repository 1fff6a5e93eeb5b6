import pytest
from redis import Redis

from gamenight_cli.bots.client import Refused
from tests.contract.marked_decks import upload
from tests.harness.waiting import wait_for

DAY = 24 * 60 * 60
UNTIMED = dict.fromkeys(["read_seconds", "buzz_seconds", "answer_seconds"]) | {"reveal_seconds": 0}


@pytest.fixture
def stored(settings):
    """Gives the seconds left to each of the installation's keys, but for its heartbeat."""

    def lives():
        names = [key.decode() for key in redis.scan_iter(f"{settings.key_prefix}:*", 10_000)]
        return {name.split(":", 1)[1]: redis.ttl(name) for name in names if "heartbeat" not in name}

    with Redis.from_url(settings.redis_url) as redis:
        yield lives


def play_a_turn(api, **fields):
    table = api.table("aficionado", options=UNTIMED, **fields)
    table.play(until=lambda view: view["board"]["last"])
    return table


def status(api, path):
    with pytest.raises(Refused) as refusal:
        api.get(path)
    return refusal.value.status


def test_a_lobby_is_kept_a_day_a_game_ninety_and_deleting_leaves_nothing(launcher, connect, stored):
    def days():
        lives = {name.partition(":")[0]: round(left / DAY) for name, left in stored().items()}
        # Games that use the same cards share them.
        assert lives.pop("cards") > 0
        return lives

    api = connect(launcher.role("api").url)
    lobby = api.table("aficionado", start=False)
    assert {*days().values()} == {1}
    api.send("DELETE", lobby.path, token=lobby.host_token)
    table = play_a_turn(api)
    own = dict.fromkeys(["session", "events", "turns", "alias", "code"], 90)
    assert days() == own | {"receipts": 1, "creation": 1}
    api.send("DELETE", table.path, token=table.host_token)
    assert days() == {}


def test_expiry_removes_every_key_and_frees_the_code(launcher, connect, stored):
    api = connect(launcher.role("api", env={"GAMENIGHT_KEEP_DAYS": str(6 / DAY)}).url)
    deck = upload(api, "aficionado")["deck"]["id"]
    night = api.post("/nights", {"name": "Friday"})
    table = play_a_turn(api, deck=deck, key=night["token"], night=night["night"]["id"])
    table.control("end")
    api.post(f"/nights/{night['night']['id']}/rounds", {"game": "affinity"}, night["token"])
    rematch = table.control("rematch")
    assert f"code:{rematch['code']}" in stored()
    wait_for(lambda: not stored(), lambda: f"the end of {stored()}")
    gone = table.path, f"/sessions/{rematch['watch_id']}", f"/codes/{rematch['code']}"
    for path in (*gone, f"/nights/{night['night']['id']}", f"/decks/{deck}"):
        assert status(api, path) == 404
