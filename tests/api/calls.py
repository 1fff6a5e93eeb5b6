"""Requests whose headers, status or timing a test cares about."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

import pytest

from gamenight_cli.bots.client import Refused


def call(api, method, path, body=None, token=None, *, key=None, replica=0, headers=None):
    headers = dict(headers or {})
    if token:
        headers["Authorization"] = f"Bearer {token}"
    if key:
        headers["Idempotency-Key"] = key
    url = f"{api.addresses[replica % len(api.addresses)]}/api/v1{path}"
    return api.http.request(method, url, json=body, headers=headers)


def at_once(api, posts, key=None):
    """Send each `(path, body, token)` at the same instant, to the processes in turn."""
    barrier = Barrier(len(posts))

    def send(numbered):
        replica, post = numbered
        barrier.wait()
        return call(api, "POST", *post, key=key, replica=replica)

    with ThreadPoolExecutor(len(posts)) as pool:
        return list(pool.map(send, enumerate(posts)))


def outcomes(replies):
    return sorted(reply.json()["code"] if reply.is_error else "ok" for reply in replies)


@contextmanager
def problem(code):
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.code == code, caught.value


def sentence(table, player):
    hand = table.view(player)["you"]["hand"]
    return {"type": "compose", **{part: cards[0]["id"] for part, cards in hand.items()}}


def read_out(table):
    reader = table.view()["board"]["reader"]
    table.move(reader, "choose", riddle=table.view(reader)["you"]["riddles"][0]["id"])
    for part in (1, 2, 3):
        table.move(reader, "read", part=part)
    return reader


def win(table, player):
    return table.move(read_out(table), "award", player=player)


def types(table):
    return [event["type"] for event in table.events()]
