"""A night's guests, and what their tokens do."""

import secrets

import pytest

from tests.api.calls import call, problem, read_out, sentence
from tests.harness.waiting import wait_for


def seat_of(night, guest, token=None):
    """The view of their table, with their token."""
    return night.api.get(f"/sessions/{night.guest(guest)['table']}", token or night.tokens[guest])


def name_at(view):
    return next(p["name"] for p in view["players"] if p["id"] == view["you"]["player"])


def test_a_retried_arrival_wins_the_same_token(pair, night):
    key, path = secrets.token_hex(16), f"{night.path}/guests"
    first, again = (call(pair, "POST", path, {"name": "Ana"}, key=key, replica=n) for n in (0, 1))
    assert first.json()["token"] == again.json()["token"]
    assert len(night.overview()["guests"]) == 1
    moves = [
        call(pair, "POST", f"{path}/g1/token", None, night.token, key=k) for k in (key, None, key)
    ]
    assert [reply.status_code for reply in moves] == [201, 201, 404]
    assert call(pair, "POST", path, {"name": "Ana"}, key=key).json()["code"] == "not_found"


def test_a_guest_s_token_looks_on_at_other_tables_and_may_join_them(pair, night):
    table, token = night.table("aficionado"), night.tokens[night.arrive("Zoe")]
    stream = pair.stream(table.path, token)
    assert pair.get(table.path, token)["you"] is None
    with problem("forbidden"):
        pair.post(f"{table.path}/moves", {"type": "buzz"}, token)
    for _ in range(2):
        joined = pair.post(f"{table.path}/players", {"name": "Ana"}, token)
        assert (joined["token"], joined["player"]["id"], joined["player"]["name"]) == (
            token,
            "p4",
            "Ana 2",
        )
    stream.wait_for(lambda view: view["you"])
    assert [guest["label"] for guest in night.overview()["guests"]] == ["Ana", "Bo", "Cléo", "Zoe"]


def test_leaving_or_moving_a_seat_ends_a_guest_s_token_at_that_table_alone(pair, night):
    token = night.tokens[night.arrive("Zoe")]
    left, moved, kept = tables = [night.table("aficionado-box") for _ in range(3)]
    for table in tables:
        pair.post(f"{table.path}/players", {"name": "Zoe"}, token)
    left.move("p1", "award", player="p4")
    pair.send("DELETE", f"{left.path}/players/p4", token=token)
    pair.post(f"{moved.path}/players/p4/token", None, night.token)
    assert [call(pair, "GET", t.path, token=token).status_code for t in tables] == [401, 401, 200]
    with problem("unauthorized"):
        pair.post(f"{moved.path}/players", {"name": "Zoe"}, token)
    assert pair.post(f"{left.path}/players", {"name": "Zoe"}, token)["player"]["id"] == "p4"
    assert (kept.view()["players"][3]["state"], night.standings()[0]) == (
        "playing",
        ("Zoe", 3, 0, 1),
    )


def test_whoever_claims_a_listed_name_gets_its_seat(pair, night):
    night.crowd(2)
    listed = night.arrive("Ana", night.token)
    hosts_copy = night.tokens[listed]
    night.seat("affinity")
    night.control("start")
    assert night.arrive("ANA") == listed
    assert name_at(view := seat_of(night, listed)) == "Ana"
    assert view["you"]["hand"]
    with problem("unauthorized"):
        seat_of(night, listed, hosts_copy)
    with problem("name_taken"):
        night.arrive("Ana")


@pytest.mark.parametrize("use", ["patch", "join", "move"])
def test_using_the_token_that_the_host_was_given_claims_the_name(pair, night, use):
    guest, _ = night.arrive("Ana", night.token), night.crowd(2)
    night.seat("affinity"), night.control("start")
    (table,), player = night.tables(), seat_of(night, guest)["you"]["player"]
    requests = {
        "patch": ("PATCH", f"{night.path}/guests/me", {}),
        "join": ("POST", f"{table.path}/players", {"name": "Ana"}),
        "move": ("POST", f"{table.path}/moves", sentence(table, player)),
    }
    pair.send(*requests[use], night.tokens[guest])
    with problem("name_taken"):
        night.arrive("Ana")


def test_a_new_phone_has_every_seat_and_the_old_one_none(pair, night):
    guest, *_ = night.crowd(3)
    night.seat("affinity"), night.control("start"), night.control("end")
    first = night.tables()[0]
    night.seat("affinity"), night.control("start")
    old, path = night.tokens[guest], f"{night.path}/guests/{guest}"
    hand, streams = seat_of(night, guest)["you"]["hand"], [pair.stream(path, old)]
    streams.append(pair.stream(night.tables()[0].path, old))
    new = pair.post(f"{path}/token", None, night.token)["token"]
    assert (seat_of(night, guest, new)["you"]["hand"], pair.get(path, new)["id"]) == (hand, guest)
    assert pair.get(first.path, new)["you"]["player"]
    wait_for(lambda: all(stream.closed for stream in streams), "the old phone's streams to close")
    assert {call(pair, "GET", each, token=old).status_code for each in (path, first.path)} == {401}


def test_renaming_a_guest_renames_their_seats_and_a_seat_its_guest(pair, night):
    guest, other, _ = night.crowd(3)
    night.seat("aficionado"), night.control("start")
    with problem("name_taken"):
        night.change(guest, name="VISITOR 2")
    night.change(guest, name="Zoe")
    assert "Visitor 1" not in str(night.overview())
    view = seat_of(night, other)
    path = f"/sessions/{view['id']}/players/{view['you']['player']}"
    pair.send("PATCH", path, {"name": "Kit"}, night.tokens[other])
    assert [row[0] for row in night.standings()] == ["Kit", "Visitor 3", "Zoe"]


def test_resting_gives_up_a_seat_in_a_lobby_but_not_in_a_game(night):
    guest, *_ = night.crowd(4)
    night.seat("affinity")
    assert night.change(guest, resting=True)["table"] is None
    assert night.change(guest, resting=False)["table_name"] == "Table 1"
    night.control("start")
    assert night.change(guest, resting=True)["table"] == seat_of(night, guest)["id"]
    night.control("end")
    assert guest not in night.seat("affinity")["tables"][-1]["guests"]


def test_a_merge_moves_results_and_seats_and_leaves_one_seat(pair, night):
    old, *_ = night.crowd(3)
    night.seat("aficionado-box"), night.control("start"), night.control("end")
    *_, new = night.crowd(3)
    for _ in range(100):
        night.seat("affinity", table_size=3)
        if night.guest(old)["table"] != night.guest(new)["table"]:
            break
    for into, code in (("g2", "sat_together"), (old, "invalid"), ("g99", "invalid")):
        with problem(code):
            night.change(old, merge_into=into)
    with problem("forbidden"):
        pair.send("PATCH", f"{night.path}/guests/{new}", {"merge_into": old}, night.tokens[new])
    merged = night.change(old, merge_into=new, name="Visitor 1")
    assert (merged["id"], merged["standing"]["games"]) == (new, 1)
    shown = night.overview()
    assert [new in table["guests"] for table in shown["tables"]].count(True) == 2
    assert (
        name_at(pair.get(f"/sessions/{shown['tables'][0]['id']}", night.tokens[new])) == "Visitor 1"
    )
    assert (
        call(pair, "GET", f"{night.path}/guests/{old}", token=night.tokens[old]).status_code == 404
    )


@pytest.mark.parametrize("way", ["guest", "seat"])
def test_erasing_a_guest_leaves_their_name_nowhere_in_redis(pair, night, redis, way):
    night.crowd(3)
    rude = night.arrive(name := f"Rude {secrets.token_hex(4)}", guest="phone")
    for _ in range(2):
        night.seat("aficionado", options={"answers": "typed"}), night.control("start")
        (table,) = night.tables()
        player = seat_of(night, rude)["you"]["player"]
        if (reader := read_out(table)) != player:
            table.move(player, "buzz"), table.move(player, "answer", text=name)
        else:
            table.move(reader, "hint", text=name)
        night.control("end")
    night.seat("affinity"), night.change(rude, resting=True)
    later = night.next_week()
    later.erase(rude)
    if way == "guest":
        night.erase(rude)
    else:
        pair.send("DELETE", f"{table.path}/players/{player}?erase=true", token=night.token)
    read = {b"hash": redis.hvals, b"list": lambda key: redis.lrange(key, 0, -1)}
    kept = [read.get(redis.type(key), str)(key) for key in redis.scan_iter("pair:*", 10_000)]
    assert ("Visitor 3" in str(kept), name in str(kept)) == (True, False)
    assert ("Guest 4", 2, 0, 0) in {*night.standings()} & {*later.standings("league")}
    with problem("unauthorized"):
        pair.get(f"{night.path}/guests/{rude}", night.tokens[rude])
    with problem("removed"):
        night.table("affinity", 0, start=False).join("Sorry", guest="phone")


def test_the_host_can_readmit_an_erased_guest_at_a_table(pair, night):
    table = night.table("aficionado-box", 4)
    night.erase("g4")
    pair.post(f"{table.path}/players/p4/token", None, night.token)
    assert night.guest("g4")["table"] == table.id


def test_erasing_a_guest_with_two_seats_at_a_table_gives_both_up(night):
    table = night.table("aficionado-box")
    table.join("Rude", guest="phone"), table.join("Ruder", guest="phone")
    night.erase("g4")
    assert [(p["name"], p["state"]) for p in table.view()["players"][3:]] == [
        *[("Player 4", "left"), ("Player 5", "left")]
    ]


def test_a_guest_who_joins_another_table_gives_up_their_seat_in_a_round_s_lobby(pair, night):
    night.crowd(8), night.seat("affinity", table_size=4)
    first, second = night.tables()
    pair.post(f"{first.path}/players", {"name": "Mover"}, token := second.tokens["p1"])
    assert pair.get(f"{night.path}/guests/me", token)["table"] == first.id
    assert [len(table["guests"]) for table in night.overview()["tables"]] == [5, 3]


@pytest.mark.parametrize("in_night", [True, False])
def test_erasing_reaches_a_team_s_name_in_the_rematches_that_they_missed(pair, night, in_night):
    table = (night if in_night else pair).table(
        "aficionado-box", 4, start=False, options={"teams": True}
    )
    for name in ("Zorro", "Kit"):
        table.join(name, team_name="Zorro gang")
    table.control("start")
    pair.send("DELETE", f"{table.path}/players/p5", token=table.host_token)
    table.control("end")
    path = f"/sessions/{table.control('rematch')['id']}"
    assert "Zorro gang" in str(pair.get(path))
    pair.send("DELETE", f"{table.path}/players/p5?erase=true", token=table.host_token)
    assert "Zorro" not in str([pair.get(path), table.view()])


def test_a_row_that_is_only_in_the_league_can_be_merged_into_a_guest(night):
    night.table("aficionado-box").move("p1", "give_up"), night.erase("g1")
    later = night.next_week()
    later.change("g1", merge_into=later.arrive("Zoe"))
    assert [row[:2] for row in later.standings("league")] == [("Bo", 1), ("Cléo", 1), ("Zoe", 1)]


def test_the_host_seats_a_guest_at_a_table_that_their_own_phone_then_plays(pair, night):
    guest, *_ = night.crowd(4)
    night.seat("affinity")
    table = night.table("affinity", 2, start=False)
    for elsewhere in (pair.table("affinity", start=False).id, "s_none"):
        with problem("invalid"):
            night.change(guest, table=elsewhere)
    for _ in range(2):
        assert night.change(guest, table=table.id)["table"] == table.id
    assert seat_of(night, guest)["you"]["player"] == "p3"
    assert [len(row["guests"]) for row in night.overview()["tables"]] == [3, 3]
