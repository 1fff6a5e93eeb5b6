"""Bots and the narrator, played by real workers."""

import pytest

from gamenight.decks.catalog import builtin_decks
from gamenight_cli.bots.client import Refused
from tests.api.calls import at_once, outcomes, problem
from tests.contract.marked_decks import upload
from tests.harness.night import HostedNight

SOLUTIONS = {riddle.parts: riddle.solution for riddle in builtin_decks()["aficionado-en"].cards}
QUICK = {"harmony_goal": 2, "discord_goal": 2, "reveal_seconds": 0}


def test_bots_alone_play_a_game_to_its_end_and_stay_for_the_rematch(api):
    table = api.table("affinity", 0, start=False, options=QUICK)
    bots = [table.add_bot() for _ in range(3)]
    table.control("start")
    table.wait_for(lambda view: view["result"])
    moves = [(event["type"], event["player"]) for event in table.events()]
    assert sorted(moves[5:8]) == [("compose", bot) for bot in bots]
    assert {kind for kind, _ in moves}.isdisjoint({"vote", "timeout"})
    assert [seat["bot"] for seat in table.control("rematch")["players"]] == [True] * 3


def test_a_bot_needs_no_body_and_a_retry_seats_only_one(api):
    table = api.table("affinity", 0, start=False)
    headers = {"Authorization": f"Bearer {table.host_token}", "Idempotency-Key": "k" * 16}
    url = f"{api.addresses[0]}/api/v1{table.path}/bots"
    assert {api.http.post(url, headers=headers).json()["player"]["id"] for _ in range(2)} == {"p1"}
    assert len(table.view()["players"]) == 1


@pytest.mark.parametrize("pace", [-1, 30.5, "2", True, None])
def test_a_pace_is_a_number_from_0_to_30(api, pace):
    with pytest.raises(Refused, match="pace_seconds") as refusal:
        api.table("affinity", 0, start=False).add_bot(pace)
    assert refusal.value.code == "invalid"


def test_a_deck_with_no_feelings_takes_no_bots(api):
    deck = upload(api, "affinity", None)["deck"]["id"]
    unrated, rated = (api.table("affinity", 0, start=False, deck=d) for d in (deck, None))
    rated.add_bot()
    with problem("no_bots"):
        unrated.add_bot()
    with problem("no_bots"):
        api.send("PATCH", rated.path, {"deck": deck}, rated.host_token)
    assert [table.view()["takes_bots"] for table in (unrated, rated)] == [False, True]


def test_a_night_s_bots_are_no_guests_and_have_no_standing(api):
    night = HostedNight(api)
    table = api.table("affinity", 1, start=False, options=QUICK, key=night.token, night=night.id)
    bot, *_ = (table.add_bot() for _ in range(3))
    table.control("start")
    api.send("DELETE", f"{table.path}/players/{bot}?erase=true", token=night.token)
    table.play()
    table.control("rematch")
    overview = api.get(f"{night.path}/overview")
    assert [guest["name"] for guest in overview["guests"]] == ["Ana"]
    assert [(row["name"], row["games"]) for row in overview["standings"]] == [("Ana", 1)]
    assert [row["guests"] for row in overview["tables"]] == [["g1"], ["g1"]]


def test_a_round_with_a_narrator_may_seat_each_guest_alone(api):
    night = HostedNight(api)
    night.crowd(3)
    for _ in range(2):
        night.seat("aficionado", options={"narrator": True}, table_size=1)
        tables = night.control("start")["tables"]
        assert [len(row["guests"]) for row in tables if row["status"] == "playing"] == [1, 1, 1]
        night.control("end")


def test_of_eight_right_answers_at_once_exactly_one_wins(api):
    options = {"narrator": True, "part_seconds": 0, "reveal_seconds": None}
    table = api.table("aficionado", 8, options=options)
    for riddles in 1, 2, 3:
        view = table.wait_for(lambda view: view["phase"] == "open")
        text = SOLUTIONS[tuple(view["board"]["parts"])]
        body = {"type": "answer", "text": text}
        replies = at_once(api, [(f"{table.path}/moves", body, t) for t in table.tokens.values()])
        assert outcomes(replies) == ["ok", *["wrong_phase"] * 7]
        board = table.control("skip")["board"]
        (won,) = (reply.json() for reply in replies if reply.is_success)
        assert board["last"]["winner"]["player"] == won["you"]["player"]
        assert sum(score["points"] for score in board["scores"]) == riddles


def test_the_narrator_reads_and_hints_with_no_deadline_but_the_riddle_s_own(api):
    options = {"narrator": True, "part_seconds": 0, "buzz_seconds": 1, "reveal_seconds": 0}
    table = api.table("aficionado", 1, start=False, options=options)
    stream = table.stream("p1")
    table.control("start")
    assert stream.wait_for(lambda view: view["status"] == "paused")["pause_reason"] == "idle"
    riddle = ["turn_opened", "read", "read", "read", "hint", "timeout", "turn_settled"]
    told = [event["type"] for event in table.events()]
    assert told == ["join", "start", *riddle * 3, "turn_opened"]
    assert {view["deadline"] for view in stream.views if view["phase"] == "reading"} == {None}
