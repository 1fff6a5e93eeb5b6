"""What one caller can make the API compute, beside a table that plays on."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from redis import Redis

from bench.load import stock
from gamenight.service.service import Service
from gamenight.settings import Settings
from tests.harness.night import HostedNight
from tests.limits.floods import Call, Flood, connection_to
from tests.limits.venue import MB


@pytest.fixture
def service(venue):
    return Service(Settings.from_environment(venue.server.env))


def download(venue, path, word):
    """Its size, its end, and how often it has the word. It is too large to keep."""
    with closing(connection_to(venue, venue.address())) as connection:
        Call("GET", path).send(connection)
        reply, size, found, end = connection.getresponse(), 0, 0, b""
        assert reply.status == 200
        while part := reply.read(MB):
            found += (end[1 - len(word) :] + part).count(word)
            size, end = size + len(part), (end + part)[-200:]
    return size, end, found


def test_a_game_of_a_hundred_seats_and_49000_turns_opens_whole(venue, service):
    path = f"/sessions/{stock.long_game(venue.caller(), service, seats=100, turns=49_000).id}"
    with venue.bystanders():
        size, end, found = download(venue, f"{path}/recap", b'"scores"')
        assert (size > 200 * MB, found) == (True, 49_000)
        assert end.endswith(b'"turn":49000,"reader":"p1","winner":null}]}')
        assert download(venue, f"{path}/recap?format=csv", b"\r\n")[2] == 49_001
        assert download(venue, f"{path}/turns", b'"reader"')[2] == 49_000


def test_a_night_of_large_games_opens_whole_and_unread_replies_take_no_memory(venue, service):
    night = stock.night(venue.caller(), guests=60, rounds=5)
    stock.lengthen(service, night.sessions, seats=100, turns=1000)
    path, address = f"/nights/{night.id}/recap", venue.address()
    with venue.bystanders(), ExitStack() as unread:
        for _ in range(200):
            Call("GET", path).send(unread.enter_context(closing(connection_to(venue, address))))
        size, _, found = download(venue, path, b'"scores":[{"id":"p1"')
        # Each table's view has its scores too.
        assert (size > 250 * MB, found) == (True, 60 * 1001)
        assert download(venue, f"{path}?format=csv", b"\r\n")[2] == 60_001


def test_a_flood_of_reads_holds_up_no_move_even_from_its_own_address(venue, service):
    game = stock.long_game(venue.caller(), service, seats=100, turns=1000)
    night = stock.night(venue.caller(), guests=400, rounds=1, at_once=400)
    hall = venue.caller()
    own = hall.table("aficionado-box")
    calls = [
        *(Call("GET", f"/nights/{night.id}{part}") for part in ("", "/recap")),
        *[Call("GET", f"/nights/{night.id}/overview")] * 20,
        *(Call("GET", path) for path in (f"/sessions/{game.id}/recap", "/games", "/nowhere")),
    ]
    with venue.bystanders() as table, Flood(venue, calls, 600, hall.address) as flood:
        flood.wait_for(100)
        before = flood.statuses.total()
        own.move("p1", "give_up")
        # A move that waited with the flood would see a reply on each connection first.
        assert flood.statuses.total() - before < 200
        table.play_on(6)
    assert set(+flood.statuses) <= {200, 404, 429}


def test_an_upload_passes_those_that_another_address_has_waiting(venue):
    deck, other = stock.deck(venue.caller(), stock.sentences(3000)), venue.caller()
    calls = [Call("POST", "/decks?game=affinity", body=stock.sentences(3000))]
    calls.append(Call("PATCH", f"/decks/{deck.id}", deck.token, {}))
    with venue.bystanders(), Flood(venue, calls, 30) as flood:
        flood.wait_for(1)
        before = flood.statuses.total()
        stock.deck(other, stock.sentences(60))
        assert flood.statuses.total() - before < 6


def test_a_halls_long_polls_and_answers_do_not_wait_for_each_other(venue):
    hall = venue.caller()
    table = hall.table("affinity", options={"compose_seconds": None, "guess_seconds": None})
    view = table.play(until=lambda view: view["phase"] == "guessing")
    poll = Call("GET", f"{table.path}/events?after={len(table.events())}&wait_seconds=25")
    with ExitStack() as held, ThreadPoolExecutor(100) as phones:
        polls = [held.enter_context(closing(connection_to(venue, hall.address))) for _ in range(40)]
        for connection in polls:
            poll.send(connection)
        tokens = [*phones.map(lambda _: table.join_audience(), range(200))]
        answer = table.answer_from_audience
        [*phones.map(lambda token: answer(token, view["turn"], emotion="sad"), tokens)]
        assert table.room()["audience"] == 200
        table.control("pause")
        assert all(json.load(connection.getresponse())["items"] for connection in polls)


def test_a_night_of_many_decks_is_read_again_without_their_cards(venue):
    deck, night = stock.deck(venue.caller(), stock.sentences(5000, 80)), HostedNight(venue.caller())
    with venue.bystanders():
        for _ in range(5):
            caller = venue.caller()
            # The tokens' own limit on writes is waited out.
            caller.patience = 5
            for _ in range(14):
                copy = caller.post(f"/decks/{deck.id}/copy", {"name": "Copy"}, deck.token)["deck"]
                body = {"game": "affinity", "deck": copy["id"], "night": night.id}
                caller.post("/sessions", body, night.token)
        first = night.api.get(night.path)
    with Redis.from_url(venue.redis.url) as redis:
        before = redis.info()["total_net_output_bytes"]
        again = night.api.get(night.path)
        views = [night.api.get(f"/sessions/{view['id']}") for view in again["tables"]]
        night.api.get(f"{night.path}/recap")
        assert redis.info()["total_net_output_bytes"] - before < MB
    assert len(views) == 70
    for was, shown, alone in zip(first["tables"], again["tables"], views, strict=True):
        assert was["now"] < shown["now"] < alone["now"]
        assert was | {"now": ""} == shown | {"now": ""} == alone | {"now": ""}


def test_an_error_or_a_warning_shows_the_first_few_and_counts_the_rest(venue):
    caller = venue.caller()
    table, deck = caller.table("affinity"), stock.deck(caller, stock.sentences(60))
    moves, player = f"{table.path}/moves", table.tokens["p1"]
    unknown = {f"{number:x}": 0 for number in range(5000)}

    def send(method, path, token, body):
        content = json.dumps(body, separators=(",", ":"))
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{venue.url}/api/v1{path}"
        return caller.http.request(method, url, content=content, headers=headers)

    def told(*call, kind="errors"):
        reply = send(*call)
        assert len(reply.content) < 200_000
        return len(reply.json()[kind]), reply.json().get(f"{kind}_left_out", 0)

    with venue.bystanders():
        joker = send("POST", moves, player, {"type": "joker", "cards": [0] * 30_000})
        assert joker.json()["errors"] == {"cards": ["Length must be between 1 and 9."]}
        assert told("POST", moves, player, {"type": "joker", **unknown}) == (20, 4980)
        assert told("POST", "/sessions", None, {"game": "affinity", "options": unknown}) == (
            20,
            4980,
        )
        assert told("GET", f"/games?{'&'.join([*unknown][:500])}", None, None) == (20, 480)
        edit, upload = (
            ("PATCH", f"/decks/{deck.id}", deck.token),
            ("POST", "/decks?game=affinity", None),
        )
        assert told(*edit, {"remove": [0] * 30_000}) == (1, 0)
        assert told(*edit, {"change": {card: {} for card in unknown}}) == (200, 4800)
        assert told(*upload, [{"part": "side", "text": "x"}] * 3000) == (200, 2800)
        repeats = stock.sentences(60) + stock.sentences(1) * 900
        for call in ((*upload, repeats), (*edit, {"add": repeats[60:]})):
            shown, left_out = told(*call, kind="warnings")
            assert (shown, left_out >= 400) == (500, True)
