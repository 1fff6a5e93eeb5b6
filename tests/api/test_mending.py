"""Undoing, coming back, erasing and setting up again, as they are stored."""

import csv
import io
from dataclasses import replace

import pytest
from redis import Redis

from tests.api.calls import at_once, call, outcomes, problem, read_out, win
from tests.contract.marked_decks import upload

UNTIMED = dict.fromkeys(["read_seconds", "buzz_seconds", "answer_seconds"]) | {"reveal_seconds": 0}


@pytest.fixture
def redis(pair_settings):
    with Redis.from_url(pair_settings.redis_url) as client:
        yield client


def stored(redis, *tables):
    keys = [key for table in tables for key in redis.keys(f"pair:*:{table.id}")]
    return {
        key.split(b":")[1].decode() + key[-4:].decode(): str(
            redis.lrange(key, 0, -1) if redis.type(key) == b"list" else redis.hgetall(key)
        )
        for key in keys
    }


def rematch(table, **fields):
    table.control("end")
    following = replace(table, id=table.control("rematch", **fields)["id"])
    following.control("start")
    return following


def erase(table, player, token=None):
    path = f"{table.path}/players/{player}?erase=true"
    table.client.send("DELETE", path, token=token or table.host_token)


def test_undo_gives_back_the_board_the_turns_and_the_recap(pair, redis):
    def shown():
        parts = (pair.get(f"{table.path}/{part}") for part in ("turns", "recap"))
        return table.view()["board"], table.view()["result"], *parts

    table, before = pair.table("aficionado-box", options={"target": 2}), []
    for step in (
        *[lambda: table.move("p1", "give_up")] * 10,
        lambda: table.move("p1", "award", player="p2"),
        lambda: table.control("overrule_winner", player="p3", reads_next=True),
        lambda: table.move("p1", "award", player="p1"),
        lambda: table.move("p1", "award", player="p3"),
    ):
        before.append(shown())
        step()
    assert table.view()["result"]["winners"] == ["p3"]
    assert all(redis.ttl(key) > 0 for key in redis.keys(f"pair:*:{table.id}"))
    while before:
        table.control("undo")
        assert shown() == before.pop()
    with problem("wrong_phase"):
        table.control("undo")
    pair.send("DELETE", table.path, token=table.host_token)
    assert stored(redis, table) == {}


def test_of_many_undos_of_one_version_one_acts_and_a_rematch_ends_them(pair):
    table = pair.table("aficionado-box", options={"target": 1})
    table.move("p1", "give_up")
    undo = {"type": "undo", "version": table.move("p1", "give_up")["version"]}
    replies = at_once(pair, [(f"{table.path}/controls", undo, table.host_token)] * 4)
    assert (outcomes(replies), table.view()["turn"]) == (["ok", *["stale_turn"] * 3], 2)
    assert "undo" in table.move("p1", "award", player="p2")["controls"]
    table.control("rematch")
    assert "undo" not in table.view()["controls"]


def test_a_guest_comes_back_to_their_seat_with_a_new_token(pair):
    table = pair.table("aficionado", options=UNTIMED)
    seat, last = table.join("Dev", guest="phone"), table.join("Emre")
    win(table, seat)
    pair.send("DELETE", f"{table.path}/players/{seat}", token=(old := table.tokens[seat]))
    assert table.join("Dev", guest="phone") == seat != last
    view = table.view(seat)
    assert (view["you"]["player"], view["board"]["scores"][3]["points"]) == (seat, 1)
    with problem("unauthorized"):
        pair.get(table.path, old)


@pytest.mark.parametrize("erased_at", [0, 1, 2])
def test_erasing_leaves_nothing_in_any_game_of_the_evening(pair, redis, erased_at):
    night = pair.post("/nights", {"name": "Friday"})
    options = UNTIMED | {"answers": "typed"}
    first = pair.table(
        "aficionado", key=night["token"], night=night["night"]["id"], options=options
    )
    rude = first.join("Rude", guest="phone")
    read_out(first)
    first.move(rude, "buzz")
    first.move(rude, "answer", text="Rude words")
    first.move("p1", "award", player=rude)
    first.move(read_out(first), "hint", text="Rude hint")
    tables = [first, second := rematch(first, game="affinity"), rematch(second)]
    watched = tables[2].stream()
    assert str(stored(redis, *tables)).count("Rude") > 6
    erase(tables[erased_at], rude)
    assert "Rude" not in str([stored(redis, *tables), pair.get(f"/nights/{night['night']['id']}")])
    assert [event["seq"] for event in first.events()] == [*range(1, len(first.events()) + 1)]
    watched.wait_for(lambda view: view["players"][3]["name"] == "Player 4")
    refused = call(pair, "POST", f"{tables[2].path}/players", {"name": "Sorry", "guest": "phone"})
    assert (refused.status_code, refused.json()["code"]) == (403, "removed")
    with problem("unauthorized"):
        tables[2].view(rude)


@pytest.mark.parametrize("erased_at", [0, 1, 2])
def test_erasing_reaches_a_team_that_is_named_after_a_name_that_they_had_in_another_game(
    pair, redis, erased_at
):
    first = pair.table("aficionado-box", 4, start=False, options={"teams": True})
    rude, _ = (first.join(name, team_name="Rude fans") for name in ("Rude", "Kit"))
    first.control("start")
    pair.send("PATCH", f"{first.path}/players/{rude}", {"name": "Polite"}, first.host_token)
    tables = [first, second := rematch(first), rematch(second)]
    assert "Rude fans" in str(tables[2].view())
    erase(tables[erased_at], rude)
    assert "Rude" not in str(stored(redis, *tables))


def test_a_guest_who_is_erased_after_missing_the_rematch_is_kept_out_of_it(pair):
    first = pair.table("affinity")
    rude = first.join("Rude", guest="phone")
    pair.send("DELETE", f"{first.path}/players/{rude}", token=first.tokens[rude])
    second = rematch(first)
    pair.send("DELETE", rematch(second).path, token=first.host_token)
    erase(first, rude)
    with problem("removed"):
        second.join("Sorry", guest="phone")


def test_a_nights_host_erases_a_guest_at_each_table_and_a_tables_host_in_the_standings(pair):
    night = pair.post("/nights", {"name": "Friday"})
    fields = {"key": night["token"], "night": night["night"]["id"]}
    kitchen, other = (pair.table("aficionado-box", 4, **fields) for _ in range(2))
    garden = pair.table("affinity", start=False, **fields)
    seats = [table.join("Rude", guest="phone") for table in (kitchen, garden)]
    kitchen.control("end")
    erase(garden, seats[1])
    shown = pair.get(f"/nights/{fields['night']}")
    assert ("Rude" in str(shown["standings"]), "Rude" in str(shown["tables"])) == (False, True)
    version = other.view()["version"]
    erase(garden, seats[1], night["token"])
    assert "Rude" not in str([pair.get(f"/nights/{fields['night']}/recap"), kitchen.events()])
    assert [seat["name"] for seat in kitchen.view()["players"][3:]] == ["Dev", "Player 5"]
    assert other.view()["version"] == version


def test_only_the_host_erases_and_only_when_it_is_plainly_asked(pair):
    table = pair.table("affinity", 4, shared_controls=True)
    with problem("forbidden"):
        erase(table, "p2", table.tokens["p2"])
    with problem("invalid"):
        pair.send("DELETE", f"{table.path}/players/p2?erase=yes", token=table.host_token)
    pair.send("DELETE", f"{table.path}/players/p2?erase=false", token=table.host_token)
    assert table.view()["players"][1]["name"] == "Bo"


def test_a_hostless_table_goes_back_to_a_game_with_its_deck_while_that_lasts(pair):
    deck = upload(pair, "affinity")
    own = {"deck": deck["deck"]["id"], "options": {"family": True}}
    table = pair.table("affinity", shared_controls=True, **own)
    lobby = replace(table, id=rematch(table, game="aficionado").id)
    lobby.control("end")
    view = lobby.control("rematch", game="affinity")
    assert (view["deck"], view["options"]["family"]) == (own["deck"], True)

    def change(**fields):
        return pair.send("PATCH", f"/sessions/{view['id']}", fields, table.tokens["p2"])

    assert change(game="aficionado", language="fr")["deck"] == "aficionado-fr"
    assert change(game="affinity")["deck"] == own["deck"]
    assert change(game="aficionado")["deck"] == "aficionado-fr"
    pair.send("DELETE", f"/decks/{own['deck']}", token=deck["token"])
    assert change(game="affinity")["deck"] == "affinity-fr"
    assert change(game="aficionado", language="en")["deck"] == "aficionado-en"


def test_a_spreadsheet_is_in_the_language_asked_for_and_else_as_programs_know_it(pair):
    night = pair.post("/nights", {"name": "Friday"})
    fields = {"key": night["token"], "night": night["night"]["id"], "language": "fr"}
    table = pair.table("affinity-box", **fields)
    table.move("p1", "ready")
    table.move("p1", "record", emotion="sad", guess="fun")

    def sheet(path, query=""):
        text = call(pair, "GET", f"{path}/recap?format=csv{query}").content.decode("utf-8-sig")
        return [",".join(row) for row in csv.reader(io.StringIO(text))]

    assert sheet(table.path) == [
        "turn,author,reader,emotion,guess,correct,sentence",
        "2,Cléo,Ana,sad,fun,no,1",
    ]
    assert sheet(f"/nights/{fields['night']}", "&language=fr") == [
        "numéro,table,jeu,phrase,tour,écrite par,lue par,émotion,réponse,juste",
        "1,,affinity-box,1,2,Cléo,Ana,triste,drôle,non",
    ]
    assert sheet(table.path, "&language=fr")[1] == "1,2,Cléo,Ana,triste,drôle,non"
