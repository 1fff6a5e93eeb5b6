"""What any release stored opens whole in this one, and plays on."""

import json

import pytest
from redis import Redis

from gamenight.service.records.envelope import FORMAT
from tests.api.calls import call
from tests.harness.api import PlayedTable
from tests.stored.recording import FOLDER, replies

PHASES = {
    "affinity": {"composing", "guessing", "revealing", "reshuffling", None},
    "aficionado": {
        *("choosing", "reading", "open", "answering", "judging", "revealing", "reshuffling", None)
    },
    "affinity-box": {"composing", "guessing"},
    "aficionado-box": {"open"},
}


def restore(redis, prefix, keys):
    for name, (kind, value) in keys.items():
        if kind == "list":
            redis.rpush(prefix + name, *value)
        elif kind == "zset":
            redis.zadd(prefix + name, value)
        else:
            redis.hset(prefix + name, mapping=value)


def as_far_as(recorded, found):
    """`found`, without the fields that later releases have added, or the time."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        return {
            k: v if k == "now" else as_far_as(v, found.get(k, ...)) for k, v in recorded.items()
        }
    if isinstance(recorded, list) and isinstance(found, list) and len(found) == len(recorded):
        return list(map(as_far_as, recorded, found))
    return found


def play_on(table):
    view = table.view()
    if view["status"] in ("lobby", "paused"):
        view = table.control("start" if view["status"] == "lobby" else "resume")
    while moves := view["host_moves"]:
        others = [p for p in table.tokens if p != view["board"].get("reader")]
        fields = {"record": {"emotion": "fun", "guess": "fun"}, "award": {"player": others[0]}}
        view = table.move("p1", moves[0], **fields.get(moves[0], {}))
    return view if view["status"] == "finished" else table.play()


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_sessions_a_night_and_a_deck_open_whole_and_play_on(number, settings, launcher, connect):
    fixture = json.loads((FOLDER / f"format-{number}.json").read_text())
    with Redis.from_url(settings.redis_url) as redis:
        restore(redis, settings.key_prefix, fixture["keys"])
    api = connect(launcher.role("api").url)
    night, join = fixture["night"], fixture["join"]

    for path, token, recorded in fixture["readings"]:
        assert as_far_as(recorded, replies(api, path, token)) == recorded
    opened = api.get(night["path"])
    assert as_far_as(fixture["standings"], opened["standings"]) == fixture["standings"]
    phases = {game: {t["phase"] for t in opened["tables"] if t["game"] == game} for game in PHASES}
    assert phases == PHASES
    retried = call(api, "POST", join["path"], join["body"], key=join["key"])
    assert retried.json()["token"] == join["token"]

    launcher.role("worker")
    tables = [PlayedTable(api, **stored) for stored in fixture["tables"]]
    fields = {"night": opened["id"], "deck": night["deck"], "options": {"reveal_seconds": 0}}
    tables.append(api.table("aficionado", key=night["token"], **fields))
    assert {play_on(table)["status"] for table in tables} == {"finished"}
