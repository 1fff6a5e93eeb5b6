"""Nights: their tables, their overview, their recap and the nights that follow them."""

from contextlib import contextmanager

from tests.api.calls import call, problem, sentence, win
from tests.harness.night import HostedNight
from tests.harness.waiting import wait_for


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
        {"session": table.id, "name": "Kitchen", "recap": recap, "round": None}
    ]
    rows = call(pair, "GET", f"{night.path}/recap?format=csv").text.splitlines()
    assert rows[1].startswith('1,"Kitchen","aficionado",1,"Ana","Bo"')


def test_a_night_holds_150_unfinished_sessions(pair, night):
    tables = [night.table("aficionado-box", 0, start=False) for _ in range(150)]
    with problem("night_full"):
        night.table("affinity")
    pair.send("DELETE", tables[0].path, token=night.token)
    assert night.table("affinity").view()["night"] == night.id


def test_deleting_a_night_erases_its_sessions_and_closes_its_streams(pair, night, redis):
    table = night.table("affinity")
    guest = night.arrive("Zoe")
    own = pair.stream(f"{night.path}/guests/{guest}", night.tokens[guest])
    streams = pair.stream(night.path), pair.stream(f"{night.path}/overview"), own, table.stream()
    pair.send("DELETE", night.path, token=night.token)
    wait_for(lambda: all(stream.closed for stream in streams), "the streams to close")
    assert [
        key for name in (night.id, night.code, table.id) for key in redis.keys(f"*{name}*")
    ] == []
    with problem("unauthorized"):
        pair.post("/sessions", {"game": "affinity"}, night.token)


def test_a_night_has_a_code_of_its_own_and_its_name_and_language_change(pair, night):
    table = night.table("affinity")
    assert pair.get(f"/night-codes/{night.code.lower()}")["id"] == night.id
    for path in (f"/codes/{night.code}", f"/night-codes/{table.view()['code']}"):
        with problem("not_found"):
            pair.get(path)
    stream = pair.stream(f"{night.path}/overview")
    pair.send("PATCH", night.path, {"name": "Soirée"}, night.token)
    stream.wait_for(lambda shown: (shown["name"], shown["language"]) == ("Soirée", "en"))
    night.crowd(3)
    for language, deck, name in (
        ("fr", "affinity-fr", "Table 1"),
        ("pl", "affinity-en", "Table 1"),
    ):
        pair.send("PATCH", night.path, {"language": language}, night.token)
        night.seat("affinity")
        views = night.tables()[0].view(), night.table("affinity", 0, start=False).view()
        assert ([view["deck"] for view in views], views[0]["name"]) == ([deck] * 2, name)


def test_a_vote_sends_no_overview_and_a_guest_hears_only_what_concerns_them(pair, night):
    guest, *_ = night.crowd(6)
    night.seat("affinity", table_size=3)
    night.control("start")
    table = next(t for t in night.tables() if t.id != night.guest(guest)["table"])
    overview = pair.stream(f"{night.path}/overview")
    own = pair.stream(f"{night.path}/guests/me", night.tokens[guest])
    tag = call(pair, "GET", f"{night.path}/overview").headers["ETag"]
    for player in table.tokens:
        view = pair.post(f"{table.path}/moves", sentence(table, player), table.tokens[player])
    voter = next(player["id"] for player in view["players"] if "vote" in player["actions"])
    table.move(voter, "vote", emotion="sad")
    assert (
        call(pair, "GET", f"{night.path}/overview", headers={"If-None-Match": tag}).status_code
        == 304
    )
    table.control("pause")
    overview.wait_for(lambda shown: "resume" in shown["controls"])
    night.control("announce", text="Pizza")
    for stream in (overview, own):
        stream.wait_for(lambda shown: shown["announcement"] == "Pizza")
    assert (len(overview.views), len(own.views)) == (3, 2)


def test_the_standings_and_the_league_are_spreadsheets_too(pair, night):
    night.table("aficionado-box", ["Ana", "=1+1", "Cléo"]).move("p1", "award", player="p2")
    later = night.next_week()
    later.table("aficionado-box", ["Ana", "Cléo", "Dev"]).move("p1", "award", player="p2")

    def sheet(query):
        text = call(pair, "GET", f"{later.path}/recap?format=csv&{query}").content
        return text.decode("utf-8-sig").splitlines()

    assert sheet("sheet=standings")[:2] == ["rank,name,games,wins,points", '1,"Cléo",1,0,1']
    assert sheet("sheet=league&language=fr")[:3] == [
        *("place,nom,parties,victoires,points", """1,"'=1+1",1,0,1""", '1,"Cléo",2,0,1')
    ]


def test_a_night_that_follows_another_knows_its_guests_and_outlives_it(pair, night):
    rows = ["part1,part2,part3,solution", *(f"A{n},B{n},C{n},Answer {n}" for n in range(18))]
    url = f"{pair.addresses[0]}/api/v1/decks?game=aficionado"
    deck = pair.http.post(url, content="\n".join(rows)).json()["deck"]["id"]
    with problem("unauthorized"):
        HostedNight(pair, key=HostedNight(pair).token, follows=night.id)
    guests, offered = night.crowd(3), set()
    for _ in range(6):
        night.seat("aficionado", deck=deck)
        night.control("start")
        offered.add(night.tables()[0].view("p1")["you"]["riddles"][0]["id"])
        earlier, night = night, night.next_week()
        pair.send("DELETE", earlier.path, token=earlier.token)
        assert [guest["resting"] for guest in night.overview()["guests"]] == [True] * 3
        for guest in guests:
            assert night.arrive(f"Again {guest}", token := night.tokens[guest]) == guest
            assert night.tokens[guest] == token
    assert len(offered) == 6
    assert night.standings("league") == [(f"Again {guest}", 6, 0, 0) for guest in guests]


@contextmanager
def unknown_to_the_ledger(redis, night):
    """Release 1.0 writes a night's `data`, its `revision` and its `version`, and nothing else."""
    key = f"pair:night:{night.id}"
    before = redis.hgetall(key)
    yield
    after = {field: redis.hget(key, field) for field in (b"data", b"revision", b"version")}
    redis.pipeline().delete(key).hset(key, mapping=before | after).expire(key, 600).execute()


def test_the_ledger_catches_up_with_what_release_1_0_wrote(pair, night, redis):
    kept, deleted = (night.table("aficionado-box", options={"target": 2}) for _ in range(2))
    with unknown_to_the_ledger(redis, night):
        kept.move("p1", "award", player=kept.join("Zoe"))
        pair.send("DELETE", deleted.path, token=night.token)
        added = night.table("affinity", ["Ana", "Zoe", "Kit"])
    assert [table["id"] for table in night.overview()["tables"]] == [kept.id, added.id]
    with unknown_to_the_ledger(redis, night):
        pair.send("DELETE", f"{kept.path}/players/p2", token=night.token)
    kept.move("p1", "award", player="p3")
    assert night.standings()[:4] == [
        ("Cléo", 1, 0, 1),
        ("Zoe", 2, 0, 1),
        ("Ana", 2, 0, 0),
        ("Bo", 1, 0, 0),
    ]


def test_a_lobby_that_has_expired_leaves_the_overview(pair, night, redis):
    lobby = night.table("affinity", start=False)
    redis.delete(f"pair:session:{lobby.id}")
    redis.hincrby(f"pair:night:{night.id}", "reviewed", -3_600_000)
    assert night.overview()["tables"] == []


def test_a_game_goes_on_if_its_night_is_lost(night, redis):
    table = night.table("aficionado-box")
    redis.delete(f"pair:night:{night.id}")
    assert table.move("p1", "award", player=table.join("Zoe"))["board"]["last"]["winner"]
