"""One address does its worst to the dashboard, while another's pages and another table go on."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest

from tests.harness import callbacks
from tests.harness.callbacks import CONSOLE, EDITOR, TV, console, encoded, full_table, paint
from tests.harness.waiting import wait_for

CONNECTIONS = 4
ROUNDS = 3


def post(caller, url, path, body):
    kind = {"Content-Type": "application/json"}
    return caller.http.post(url + path, content=body, headers=kind, timeout=60)


def costliest():
    """Near the most that is still drawn: a night with ten times the tables that one can have."""
    night = callbacks.fullest_night("lobby", guests=5, tables=1) | {"league": None}
    night["tables"] = [night["tables"][0] | {"id": f"s{number}"} for number in range(1500)]
    path, body = paint(night)
    return path, encoded(body)


@contextmanager
def looping(caller, url):
    """Gives the statuses of its replies so far."""
    done, statuses, asked = Event(), [], costliest()

    def loop():
        while not done.is_set():
            statuses.append(post(caller, url, *asked).status_code)

    with ThreadPoolExecutor(CONNECTIONS) as threads:
        loops = [threads.submit(loop) for _ in range(CONNECTIONS)]
        try:
            wait_for(lambda: statuses, "a costly callback to be drawn")
            yield statuses
        finally:
            done.set()
    assert [each.result() for each in loops] == [None] * CONNECTIONS


@pytest.mark.parametrize("role", ["serve", "dashboard"])
def test_an_address_that_loops_on_a_costly_callback_holds_up_no_other(venue, launcher, role):
    server = venue.server if role == "serve" else launcher.role(role, env=venue.env)
    view, guest = full_table("affinity")[0], venue.caller()
    honest = [(path, encoded(body)) for path, body in (paint(view), console(view))]

    def open_pages():
        replies = [post(guest, server.url, *asked) for asked in honest]
        replies += [guest.http.get(f"{server.url}{page}") for page in ("/play", "/tv/a", "/")]
        assert {reply.status_code for reply in replies} == {200}
        return len(replies)

    open_pages()
    with venue.bystanders(), looping(venue.caller(), server.url) as drawn:
        before = len(drawn)
        served = sum(open_pages() for _ in range(ROUNDS))
        overtaking = len(drawn) - before
    assert set(drawn) == {200}
    # In one thread, at least one of them would come before each page.
    assert overtaking < served / 2
    if role == "dashboard":
        assert "/_tv/_dash-update-component" in server.log


def test_what_is_past_a_limit_is_refused_by_name_and_leaves_no_traceback(venue):
    view, caller = full_table("affinity")[0], venue.caller()
    huge = paint(view | {"name": "x" * 1024 * 1024})[1]
    forged = paint(view | {"board": None})[1]
    with venue.bystanders():
        for path, body, status, said in [
            (TV, encoded(huge), 413, "20,000 characters"),
            (TV, b" " * 5 * 1024 * 1024, 413, "4 MB"),
            (CONSOLE, encoded([[[]] * 4000] * 400), 413, "400,000 values"),
            (TV, encoded(forged), 422, "cannot be drawn"),
            *((path, b"{}", 422, "callback") for path in (TV, CONSOLE, EDITOR)),
        ]:
            reply = post(caller, venue.url, path, body)
            assert (reply.status_code, said in reply.json()["detail"]) == (status, True)
    assert "Traceback" not in venue.server.log
    assert venue.server.log.count("A callback failed") == 1
