"""Setting sessions up, and what each caller gets back."""

import re
import secrets

import pytest

from tests.api.calls import call, problem, sentence, types


def patch(table, **fields):
    return table.client.send("PATCH", table.path, fields, table.host_token)


def test_every_game_is_listed_with_its_defaults(pair):
    games = {game["id"]: game for game in pair.get("/games")["items"]}
    assert (games["affinity"]["min_players"], games["affinity"]["max_players"]) == (3, 8)
    assert (games["aficionado"]["max_players"], games["aficionado"]["options"]["target"]) == (12, 7)


def test_a_code_is_five_consonants_read_in_any_case(pair):
    table = pair.table("affinity", start=False)
    code = table.view()["code"]
    assert re.fullmatch("[^AEIOUY]{5}", code)
    assert pair.get(f"/codes/{code.lower()}")["session"]["id"] == table.id


def test_only_you_differs_between_callers_and_the_host_sees_no_secret(pair):
    table = pair.table("affinity")
    views = [table.view(), table.view("p2"), pair.get(table.path, table.host_token)]
    spectator, player, host = (view.pop("you") for view in views)
    assert all(view | {"now": ""} == views[0] | {"now": ""} for view in views)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", views[0]["deadline"])
    assert (spectator, player["player"], player["actions"]) == (None, "p2", ["compose", "joker"])
    assert (host["host"], host["hand"], host["emotion"]) == (True, None, None)


def test_a_watch_id_shows_the_game_and_grants_nothing(pair):
    table = pair.table("affinity")
    table.control("end")
    rematch, view = table.control("rematch"), table.view()
    path = f"/sessions/{view['watch_id']}"
    hidden = {"id": view["watch_id"], "rematch": rematch["watch_id"], "code": None, "deck": None}
    assert pair.get(path) | {"now": ""} == view | hidden | {"now": ""}
    shown = [pair.get(f"{path}/{part}") for part in ("events", "turns", "recap")]
    shown.append(pair.stream(path).views)
    assert not [
        secret for secret in (table.id, rematch["id"], view["code"]) if secret in str(shown)
    ]
    with problem("not_found"):
        pair.post(f"{path}/players", {"name": "Gatecrasher"})


def test_options_not_given_keep_their_values_and_a_new_game_resets_them(pair):
    table = pair.table("aficionado", start=False, options={"target": 3})
    options = patch(table, options={"answers": "typed"})["options"]
    assert (options["target"], options["answer_seconds"]) == (3, 45)
    patch(table, options={"answer_seconds": 20})
    assert patch(table, options={"answers": "spoken"})["options"]["answer_seconds"] == 20
    assert patch(table, language="fr")["deck"] == "aficionado-fr"
    assert patch(table, game="affinity")["deck"] == "affinity-fr"
    assert patch(table, game="aficionado-box")["deck"] is None
    view = patch(table, game="aficionado", deck="aficionado-en", name="Kitchen")
    assert (view["options"]["target"], view["language"], view["name"]) == (7, "en", "Kitchen")
    table.control("start")
    assert patch(table, name="Garden")["name"] == "Garden"
    with problem("wrong_phase"):
        patch(table, options={"target": 3})


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"options": {"goal": 3}}, "options.goal", "harmony_goal"),
        ({"options": {"harmony_goal": 31}}, "options.harmony_goal", "30"),
        ({"options": {"harmony_goal": "3"}}, "options.harmony_goal", "int"),
        ({"options": {"harmony_goal": True}}, "options.harmony_goal", "int"),
        ({"options": {"compose_seconds": 0}}, "options.compose_seconds", ">= 1"),
        ({"options": {"expert": ["pets"]}}, "options.expert", "couple"),
        ({"options": {"game": "aficionado"}}, "options.game", "affinity"),
        ({"deck": "aficionado-en"}, "deck", "aficionado"),
        ({"deck": "nope"}, "deck", "no such deck"),
        ({"language": "it"}, "language", "en, de, es, fr"),
        ({"colour": "red"}, "colour", "Unknown"),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(pair, fields, field, cause):
    table = pair.table("affinity", 0, start=False)
    reply = call(pair, "PATCH", table.path, {"name": "New", **fields}, table.host_token)
    assert (reply.status_code, reply.headers["Content-Type"]) == (422, "application/problem+json")
    assert cause in reply.json()["errors"][field][0]
    assert (table.view()["version"], table.view()["name"]) == (1, None)


def test_errors_come_in_the_order_token_body_guard_pause_rules(pair):
    table = pair.table("affinity")
    version, token = table.control("pause")["version"], table.tokens["p1"]

    def code(body, token):
        return call(pair, "POST", f"{table.path}/moves", body, token).json()["code"]

    move = {"type": "guess", "emotion": "sad"}
    assert code(move | {"turn": "9"}, None) == "unauthorized"
    assert code(move | {"turn": "9"}, table.host_token) == "forbidden"
    assert code(move | {"turn": "9"}, token) == code({"type": "buzz"}, token) == "invalid"
    assert code(move | {"turn": 9}, token) == "stale_turn"
    assert code(move, token) == "paused"
    table.control("resume")
    assert code(move, token) == "wrong_phase"
    assert table.view()["version"] == version + 1


def test_a_key_belongs_to_one_caller_and_one_body(pair):
    table, key = pair.table("affinity"), secrets.token_hex(8)
    path, move = f"{table.path}/moves", sentence(table, "p1")
    assert call(pair, "POST", path, move, table.tokens["p1"], key=key).is_success
    assert call(pair, "POST", path, sentence(table, "p2"), table.tokens["p2"], key=key).is_success
    retry = call(pair, "POST", path, dict(reversed(move.items())), table.tokens["p1"], key=key)
    assert retry.json()["board"]["composed"] == ["p1", "p2"]
    other = call(pair, "POST", path, sentence(table, "p1"), table.tokens["p1"], key=key)
    assert other.json()["code"] == "idempotency_conflict"
    assert call(pair, "POST", path, move, table.tokens["p1"], key="short").status_code == 422
    assert types(table).count("compose") == 2


def test_each_viewer_has_an_etag_that_changes_with_the_session(pair):
    table = pair.table("affinity")

    def get(token, tag="none"):
        return call(pair, "GET", table.path, token=token, headers={"If-None-Match": tag})

    first = get(table.tokens["p1"])
    tag = first.headers["ETag"]
    assert "Authorization" in first.headers["Vary"]
    assert get(table.tokens["p1"], tag).status_code == 304
    assert get(table.tokens["p2"], tag).status_code == get(None, tag).status_code == 200
    table.control("lock")
    assert get(table.tokens["p1"], tag).status_code == 200


def test_a_seat_moves_to_a_new_phone_and_the_old_token_stops_working(pair):
    table = pair.table("affinity")
    you = table.view("p2")["you"]
    token = pair.send("POST", f"{table.path}/players/p2/token", None, table.host_token)["token"]
    assert pair.get(table.path, token)["you"] == you
    with problem("unauthorized"):
        table.view("p2")


def test_a_player_changes_only_their_own_seat_and_not_its_place(pair):
    table = pair.table("affinity", start=False)
    path, token = f"{table.path}/players", table.tokens["p1"]
    assert pair.send("PATCH", f"{path}/p1", {"name": " Zoé "}, token)["players"][0]["name"] == "Zoé"
    for player, change in (("p2", {"name": "Mine"}), ("p1", {"seat": 2})):
        with problem("forbidden"):
            pair.send("PATCH", f"{path}/{player}", change, token)


def test_a_rematch_keeps_the_players_their_tokens_and_the_code(pair):
    table = pair.table("affinity", 4, name="Kitchen", language="fr", shared_controls=True)
    pair.send("DELETE", f"{table.path}/players/p1", token=table.tokens["p1"])
    old = table.control("end")
    body = {"type": "rematch", "game": "aficionado", "options": {"target": 2}}
    new = pair.post(f"{table.path}/controls", body, table.tokens["p2"])
    assert (new["status"], new["deck"], new["you"]["player"]) == ("lobby", "aficionado-fr", "p2")
    assert (new["code"], new["name"], new["shared_controls"]) == (old["code"], "Kitchen", True)
    assert [seat["name"] for seat in new["players"]] == ["Bo", "Cléo", "Dev"]
    assert (
        table.view()["rematch"] == pair.get(f"/codes/{old['code']}")["session"]["id"] == new["id"]
    )
    assert (table.control("rematch")["id"], types(table).count("rematch")) == (new["id"], 1)

    pair.send("DELETE", f"/sessions/{new['id']}", token=table.host_token)
    another = table.control("rematch")
    pair.send("DELETE", table.path, token=table.host_token)
    assert pair.get(f"/codes/{old['code']}")["session"]["id"] == another["id"] != new["id"]


def test_deleting_a_session_erases_all_of_it(pair, redis):
    table = pair.table("aficionado-box")
    view = table.move("p1", "give_up")
    pair.send("DELETE", table.path, token=table.host_token)
    names = (table.id, view["watch_id"], view["code"])
    assert [key for name in names for key in redis.keys(f"*{name}*")] == []
    assert not [k for k in redis.keys("pair:creation:*") if table.id in str(redis.hgetall(k))]


@pytest.mark.parametrize(
    ("bare", "quoted"),
    [
        ("k" * 16, f'"{"k" * 16}"'),
        ("k" * 128, f'"{"k" * 128}"'),
        ('kkkkkkkk"kkkkk\\k', r'"kkkkkkkk\"kkkkk\\k"'),
    ],
)
def test_a_key_in_quotes_is_the_same_key(pair, bare, quoted):
    table = pair.table("affinity", 0, start=False)
    joins = [
        call(pair, "POST", f"{table.path}/players", {"name": "Ana"}, key=key)
        for key in (bare, quoted)
    ]
    assert joins[0].json()["token"] == joins[1].json()["token"]
