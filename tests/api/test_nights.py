"""Nights."""

import pytest

from tests.api.calls import call, problem, win
from tests.harness.waiting import wait_for


class Night:
    def __init__(self, api):
        made = api.post("/nights", {"name": "Friday"})
        self.api, self.token, self.id = api, made["token"], made["night"]["id"]
        self.path = f"/nights/{self.id}"

    def table(self, game, players=3, **fields):
        return self.api.table(game, players, key=self.token, night=self.id, **fields)

    def standings(self):
        return [tuple(row.values()) for row in self.api.get(self.path)["standings"]]


@pytest.fixture
def night(pair):
    return Night(pair)


def test_the_nights_token_is_host_of_its_sessions_and_their_rematches(pair, night):
    table = night.table("affinity")
    pair.post(f"{table.path}/controls", {"type": "end"}, night.token)
    rematch = table.control("rematch")
    assert pair.get(f"/sessions/{rematch['id']}", night.token)["you"]["host"]
    tables = pair.get(night.path)["tables"]
    assert [(t["id"], t["you"]) for t in tables] == [(table.id, None), (rematch["id"], None)]


def test_standings_follow_a_guest_across_names_and_other_seats_by_name(night):
    first = night.table("aficionado-box", 0, start=False, options={"target": 1})
    second = night.table("aficionado-box", 0, start=False, options={"target": 2})
    for table, names in ((first, ["Ana", "Bo", "Cléo"]), (second, ["Ana", "Robert", "CLÉO"])):
        table.join(names[0], guest=f"only at {table.id}")
        table.join(names[1], guest="the same phone")
        table.join(names[2])
        table.control("start")
    first.move("p1", "award", player="p2")
    for player in ("p3", "p2", "p3"):
        second.move("p1", "award", player=player)
    assert night.standings() == [("CLÉO", 2, 1, 2), ("Robert", 2, 1, 2), *[("Ana", 1, 0, 0)] * 2]
    assert "the same phone" not in str([night.api.get(night.path), first.events()])


def test_one_stream_shows_every_table_and_its_watch_id_shows_no_code(pair, night):
    watch_id = pair.get(night.path)["watch_id"]
    stream, watching = pair.stream(night.path), pair.stream(f"/nights/{watch_id}")
    tables = [night.table("aficionado-box"), night.table("affinity")]
    tables[0].move("p1", "award", player="p2")
    view = stream.wait_for(lambda view: view["standings"] and view["standings"][0]["points"])
    assert [table["status"] for table in view["tables"]] == ["playing", "playing"]
    shown = str([watching.wait_for(lambda v: v["version"] >= view["version"]), watching.views])
    shown += str(pair.get(f"/nights/{watch_id}/recap"))
    secrets = [night.id, *(table[name] for table in view["tables"] for name in ("id", "code"))]
    assert not [secret for secret in secrets if secret in shown]
    pair.send("DELETE", tables[1].path, token=night.token)
    stream.wait_for(lambda later: later["version"] > view["version"] and len(later["tables"]) == 1)


def test_a_later_game_of_the_night_deals_unseen_cards_first(pair, night):
    rows = ["part1,part2,part3,solution", *(f"A{n},B{n},C{n},Answer {n}" for n in range(18))]
    deck = pair.http.post(
        f"{pair.addresses[0]}/api/v1/decks?game=aficionado", content="\n".join(rows)
    )
    tables = [night.table("aficionado", deck=deck.json()["deck"]["id"]) for _ in range(6)]
    assert len({table.view("p1")["you"]["riddles"][0]["id"] for table in tables}) == 6


def test_a_nights_recap_has_every_started_game(pair, night):
    table = night.table("aficionado", name="Kitchen")
    night.table("affinity", start=False)
    win(table, "p2")
    recap = pair.get(f"{table.path}/recap")
    assert pair.get(f"{night.path}/recap")["recaps"] == [
        {"session": table.id, "name": "Kitchen", "recap": recap}
    ]
    rows = call(pair, "GET", f"{night.path}/recap?format=csv").text.splitlines()
    assert rows[1].startswith('1,"Kitchen","aficionado",1,"Ana","Bo"')


def test_a_night_holds_fifty_unfinished_sessions(pair, night):
    tables = [night.table("aficionado-box", 0, start=False) for _ in range(50)]
    with problem("night_full"):
        night.table("affinity")
    pair.send("DELETE", tables[0].path, token=night.token)
    assert night.table("affinity").view()["night"] == night.id


def test_deleting_a_night_erases_its_sessions_and_closes_its_streams(pair, night, redis):
    table = night.table("affinity")
    streams = pair.stream(night.path), table.stream()
    pair.send("DELETE", night.path, token=night.token)
    wait_for(lambda: all(stream.closed for stream in streams), "both streams to close")
    assert redis.keys(f"*{night.id}*") + redis.keys(f"*{table.id}*") == []
    with problem("unauthorized"):
        pair.post("/sessions", {"game": "affinity"}, night.token)
