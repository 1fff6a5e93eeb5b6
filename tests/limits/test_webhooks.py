"""One caller's receivers hang or dawdle, and another's is sent its events meanwhile."""

import ssl
from select import select
from threading import Event

import pytest
import trustme

from gamenight_workers.webhooks import THREADS
from tests.harness.receiver import LOOPBACK
from tests.harness.waiting import wait_for

TABLES, EACH = 30, 5


@pytest.fixture
def venue(open_venue):
    return open_venue(env=LOOPBACK)


def hooked_tables(api, receiver):
    tables = [api.table("aficionado-box", start=False) for _ in range(TABLES)]
    for table in tables * EACH:
        receiver.hook(table)
    return tables


def test_150_that_hang_take_half_of_the_threads_and_are_all_sent_once_they_answer(venue, receiver):
    slow, answering, caller = receiver(), Event(), venue.caller()
    held, at_once = set(), []

    def hold(handler):
        held.add(handler)
        at_once.append(len(held))
        while not answering.is_set() and not select([handler.connection], [], [], 0.2)[0]:
            pass
        held.discard(handler)
        return answering.is_set() and 204

    slow.answer = hold
    tables = hooked_tables(caller, slow)
    other = receiver().hook(table := venue.caller().table("aficionado-box"))
    with venue.bystanders():
        for each in tables:
            each.control("lock")
        wait_for(lambda: len(at_once) >= THREADS // 2, "the caller to have its share")
        table.control("lock")
        other.gets("lock")
        # The receiver may see a new try a moment before it sees an old one hang up.
        assert max(at_once) <= THREADS // 2 + 10
        answering.set()
        wait_for(lambda: len({t.id for t in slow.tries if t.status}) == TABLES * EACH, "them all")

    redis = venue.redis.client
    stored = [
        value for key in redis.scan_iter("*:webhooks:*", _type="hash") for value in redis.hvals(key)
    ]
    assert len(stored) == TABLES * EACH + 1
    assert not any(caller.address.encode() in value for value in stored)


@pytest.mark.parametrize("secure", [False, True], ids=["http", "https"])
def test_endless_interim_replies_are_cut_short_and_long_pages_are_taken(
    open_venue, receiver, tmp_path, secure
):
    def endless(handler):
        for _ in range(100):
            handler.wfile.write(b"HTTP/1.1 102 Processing\r\n\r\n" * 1000)
        return 204

    def page(handler):
        handler.begin(200, **{"Content-Length": "100000"})
        handler.wfile.write(b"x" * 100_000)

    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(trusted := tmp_path / "authority.pem")
    venue = open_venue(env=LOOPBACK | {"SSL_CERT_FILE": str(trusted)})
    table = venue.caller().table("aficionado-box")
    flooding, wordy = (receiver(tls=tls if secure else None) for _ in range(2))
    flooding.answer, wordy.answer = endless, page
    flooding.hook(table), wordy.hook(table)
    before = len(table.events())
    with venue.bystanders():
        for control in ("lock", "unlock"):
            table.control(control)
        assert "too long" in flooding.becomes("failing")["last_error"]
        wordy.catches_up(table, before)
    assert (len(wordy.tries), wordy.state()["status"]) == (2, "active")
