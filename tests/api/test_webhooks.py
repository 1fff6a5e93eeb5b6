"""Adding, listing and deleting webhooks. No worker runs, so nothing is sent."""

import pytest
from msgspec.structs import replace

from gamenight.service.service import Service
from gamenight.store.batch import Batch
from tests.api.calls import at_once, call, outcomes, problem
from tests.harness.night import HostedNight

URL = "http://127.0.0.1:9/hook"
KEY = "a-key-of-sixteen-letters"


@pytest.fixture(params=["session", "night"])
def owner(request, pair):
    """The path of its webhooks, and its host's token."""
    if request.param == "night":
        night = HostedNight(pair)
        return f"{night.path}/webhooks", night.token
    table = pair.table("affinity")
    return f"{table.path}/webhooks", table.host_token


def test_the_secret_is_shown_once_and_the_list_is_in_order(pair, owner):
    path, token = owner
    first = pair.post(path, {"url": URL}, token)
    second = pair.post(path, {"url": "http://localhost:9", "types": ["finish"]}, token)
    assert first["secret"].startswith("whsec_")
    assert first["secret"] != second["secret"]
    active = {"status": "active", "last_error": None}
    assert pair.get(path, token)["items"] == [
        {"id": first["webhook"]["id"], "url": URL, "types": None, **active},
        {"id": second["webhook"]["id"], "url": "http://localhost:9", "types": ["finish"], **active},
    ]
    pair.send("DELETE", gone := f"{path}/{first['webhook']['id']}", token=token)
    assert pair.get(path, token)["items"] == [second["webhook"]]
    with problem("not_found"):
        pair.send("DELETE", gone, token=token)


def test_of_eight_at_once_five_are_taken(pair, owner):
    path, token = owner
    replies = at_once(pair, [(path, {"url": URL}, token)] * 8)
    assert outcomes(replies) == ["ok"] * 5 + ["too_many_webhooks"] * 3
    assert len(pair.get(path, token)["items"]) == 5


def test_of_two_that_each_saw_room_for_one_more_only_the_first_lands(pair, pair_settings, night):
    for _ in range(4):
        pair.post(f"{night.path}/webhooks", {"url": URL}, night.token)
    service, batches = Service(pair_settings), {"wh_a": Batch(), "wh_b": Batch()}
    model = service.webhooks.all(night.id)[0]
    for name, batch in batches.items():
        service.webhooks.add(batch, night.id, replace(model, id=name), service.store.now())
    assert [service.store.commit(batch) for batch in batches.values()] == [True, False]


def test_retries_make_one_webhook_and_each_gets_its_secret(pair, owner):
    path, token = owner
    replies = at_once(pair, [(path, {"url": URL}, token)] * 6, KEY)
    assert len({reply.text for reply in replies}) == len(pair.get(path, token)["items"]) == 1
    other = call(pair, "POST", path, {"url": f"{URL}2"}, token, key=KEY)
    assert outcomes([replies[0], other]) == ["idempotency_conflict", "ok"]


@pytest.mark.parametrize(
    ("body", "field", "said"),
    [
        ({"url": "localhost/hook"}, "url", "'localhost/hook' is not an address"),
        ({"url": "http://[::1]:9"}, "url", "::1 has no address that this server may call"),
        ({"url": f"http://{'a' * 64}"}, "url", "aaa has no address"),
        ({"url": URL, "types": ["finish", "finished"]}, "types", "'finished' is no type of event"),
        ({"url": URL, "types": []}, "types", "leave this out"),
        ({"types": ["finish"]}, "url", "Missing"),
    ],
)
def test_a_bad_url_or_type_is_named(pair, owner, body, field, said):
    path, token = owner
    assert said in call(pair, "POST", path, body, token).json()["errors"][field][0]
    assert pair.get(path, token)["items"] == []


def test_a_nights_own_types_are_for_a_night_alone(pair, night):
    table, body = night.table("affinity"), {"url": URL, "types": ["announce"]}
    assert pair.post(f"{night.path}/webhooks", body, night.token)["webhook"]["types"] == [
        "announce"
    ]
    with problem("invalid") as caught:
        pair.post(f"{table.path}/webhooks", body, night.token)
    assert "'announce' is sent only by a night" in str(caught.value)


def test_adding_one_changes_no_version(pair):
    table = pair.table("affinity")
    before = table.view()["version"]
    pair.post(f"{table.path}/webhooks", {"url": URL}, table.host_token)
    assert table.view()["version"] == before


def test_with_no_setting_they_are_off(api):
    table, night = api.table("affinity"), HostedNight(api)
    for path, token in (table.path, table.host_token), (night.path, night.token):
        replies = [
            call(api, "POST", f"{path}/webhooks", {"url": URL}, token),
            call(api, "GET", f"{path}/webhooks", None, token),
            call(api, "DELETE", f"{path}/webhooks/wh_1", None, token),
        ]
        assert {(r.status_code, r.json()["code"]) for r in replies} == {(403, "webhooks_off")}


def test_a_rematchs_event_gives_its_id_but_is_stored_and_watched_with_its_watch_id(pair, redis):
    table = pair.table("affinity")
    watched, rematch = table.control("end")["watch_id"], table.control("rematch")
    assert table.events()[-1]["session"] == rematch["id"]
    assert pair.get(f"/sessions/{watched}/events")["items"][-1]["session"] == rematch["watch_id"]
    # Release 1.0 shows the log as it is stored, also through a watch id.
    assert rematch["id"].encode() not in redis.lindex(f"pair:events:{table.id}", -1)
