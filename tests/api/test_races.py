"""Simultaneous requests, on two processes and a real Redis."""

import secrets

import pytest

from tests.api.calls import at_once, outcomes, read_out, sentence, types

rounds = pytest.mark.parametrize("round", range(3))


@rounds
def test_nine_simultaneous_joins_fill_the_eight_seats(pair, round):
    table = pair.table("affinity", 0, start=False)
    joins = [(f"{table.path}/players", {"name": f"Guest {n}"}, None) for n in range(9)]
    replies = at_once(pair, joins)
    assert outcomes(replies) == [*["ok"] * 8, "table_full"]
    seats = [reply.json()["player"]["seat"] for reply in replies if reply.is_success]
    assert sorted(seats) == [seat["seat"] for seat in table.view()["players"]] == [*range(1, 9)]


@rounds
def test_eight_simultaneous_sentences_all_land(pair, round):
    table = pair.table("affinity", 8)
    moves = [
        (f"{table.path}/moves", sentence(table, p), token) for p, token in table.tokens.items()
    ]
    assert outcomes(at_once(pair, moves)) == ["ok"] * 8
    view = table.view()
    assert (view["phase"], len(view["board"]["composed"])) == ("guessing", 8)
    assert [event["seq"] for event in table.events()] == [*range(1, 20)]


@rounds
def test_eleven_simultaneous_buzzes_give_one_floor(pair, round):
    table = pair.table("aficionado", 12, options={"answer_seconds": None})
    read_out(table)
    buzzers = list(table.tokens.items())[1:]
    replies = at_once(pair, [(f"{table.path}/moves", {"type": "buzz"}, t) for _, t in buzzers])
    assert outcomes(replies) == [*["floor_taken"] * 10, "ok"]
    (first,) = (p for (p, _), reply in zip(buzzers, replies, strict=True) if reply.is_success)
    assert (table.view()["board"]["floor"], types(table).count("buzz")) == (first, 1)


@rounds
def test_two_players_racing_for_the_last_joker_spend_it_once(pair, round):
    table = pair.table("affinity")

    def joker(player):
        body = {"type": "joker", "cards": [sentence(table, player)["end"]]}
        return f"{table.path}/moves", body, table.tokens[player]

    assert outcomes(at_once(pair, [joker("p1"), joker("p2")])) == ["ok", "ok"]
    assert outcomes(at_once(pair, [joker("p2"), joker("p3")])) == ["no_jokers", "ok"]
    assert (table.view()["board"]["jokers"], types(table).count("joker")) == (0, 3)


@rounds
def test_a_request_sent_four_times_at_once_acts_once(pair, round):
    def same(path, body, token=None):
        replies = at_once(pair, [(path, body, token)] * 4, key=secrets.token_hex(16))
        assert outcomes(replies) == ["ok"] * 4
        return [reply.json() for reply in replies]

    created = same("/sessions", {"game": "affinity"})
    assert len({(reply["session"]["id"], reply["token"]) for reply in created}) == 1
    table = pair.table("affinity", 2, start=False)
    joined = same(f"{table.path}/players", {"name": "Late"})
    assert len({(reply["player"]["id"], reply["token"]) for reply in joined}) == 1
    same(f"{table.path}/controls", {"type": "start"}, table.host_token)
    joker = {"type": "joker", "cards": [sentence(table, "p1")["end"]]}
    views = same(f"{table.path}/moves", joker, table.tokens["p1"])
    assert {view["board"]["jokers"] for view in views} == {2}
    assert types(table) == ["join", "join", "join", "start", "turn_opened", "joker"]


@rounds
def test_simultaneous_rematches_make_one_session(pair, round):
    table = pair.table("affinity", shared_controls=True)
    table.control("end")
    posts = [(f"{table.path}/controls", {"type": "rematch"}, t) for t in table.tokens.values()]
    assert {reply.json()["id"] for reply in at_once(pair, posts)} == {table.view()["rematch"]}
    assert types(table).count("rematch") == 1


def test_tables_opened_at_once_all_join_their_night(pair):
    made = pair.post("/nights", {"name": "Friday"})
    body = {"game": "affinity", "night": made["night"]["id"]}
    assert outcomes(at_once(pair, [("/sessions", body, made["token"])] * 6)) == ["ok"] * 6
    assert len(pair.get(f"/nights/{made['night']['id']}")["tables"]) == 6
