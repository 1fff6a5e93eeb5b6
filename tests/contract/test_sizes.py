"""How much one session and one night can hold."""

from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

from gamenight.service.commit import effects
from gamenight.service.service import Service
from gamenight.sessions.progress import Change
from gamenight.store.batch import Batch
from gamenight_cli.bots.client import Refused
from tests.contract.keys import bearer
from tests.harness.night import HostedNight
from tests.harness.waiting import PATIENCE


@pytest.fixture
def own_api(launcher, connect):
    return connect(launcher.role("api").url)


def refusal(act, *arguments):
    with pytest.raises(Refused) as refused:
        act(*arguments)
    return refused.value.code


def test_two_hundred_spectators_fill_a_session_but_cannot_crowd_a_player_out(api, stack):
    table = api.table("affinity")
    path = f"/api/v1/sessions/{table.view()['watch_id']}/stream"
    with ExitStack() as audience:

        def watch():
            connection = HTTPConnection("127.0.0.1", stack.port, timeout=PATIENCE)
            audience.callback(connection.close)
            connection.request("GET", path)
            return audience.enter_context(connection.getresponse()).status

        assert [watch() for _ in range(200)] == [200] * 200
        with api.http.stream("GET", stack.url + path) as reply:
            assert reply.status_code == 429
        assert table.stream("p1").views[0]["you"]["player"] == "p1"


def test_a_session_at_its_last_version_can_only_be_ended_and_replaced(own_api, settings):
    table = own_api.table("aficionado-box")
    service, batch = Service(settings), Batch()
    young = service.sessions.load(table.id)
    effects.save(service, batch, young, Change(young.table.having(version=49_999)), young.now)
    assert service.store.commit(batch)
    assert table.move("p1", "give_up")["version"] == 50_000
    assert refusal(table.move, "p1", "give_up") == refusal(table.join, "Zoe") == "session_full"
    table.control("end")
    assert table.control("rematch")["version"] == 1


def test_every_guest_of_a_full_night_can_follow_it(api, stack):
    night = HostedNight(api)
    with ExitStack() as phones:

        def follow(guest):
            connection = HTTPConnection("127.0.0.1", stack.port, timeout=PATIENCE)
            phones.callback(connection.close)
            path = f"/api/v1{night.path}/guests/{guest}/stream"
            connection.request("GET", path, headers=bearer(night.tokens[guest]))
            return phones.enter_context(connection.getresponse()).status

        assert [follow(guest) for guest in night.crowd(400)] == [200] * 400
