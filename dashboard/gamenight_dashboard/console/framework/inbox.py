"""Taps and replies, handled in the order that they happened in the browser."""

from collections.abc import Iterable
from typing import Any, NotRequired, TypedDict

import msgspec

from gamenight_dashboard import effort, failures
from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console.framework.calls import Call, UnknownHandler
from gamenight_dashboard.console.framework.replies import succeeded
from gamenight_dashboard.console.framework.state import Console, Errand, Mistake


class Event(TypedDict):
    """A tap with its form's fields, or else a reply."""

    number: int
    tap: NotRequired[Json]
    fields: NotRequired[Json]
    reply: NotRequired[Any]


class Mail(TypedDict):
    round: int
    events: list[Event]


def work_through(console: Console, events: Iterable[Event]) -> None:
    """Stop at the first that sends something: the browser offers the rest again."""
    for event in events:
        if console.requests:
            return
        if event["number"] <= console.desk.handled:
            continue
        console.desk.handled = event["number"]
        effort.spend()
        try:
            _reply(console, event["reply"]) if "reply" in event else _tap(console, event)
        except Mistake as mistake:
            console.desk.notice = str(mistake)
        except UnknownHandler:
            # The regions are redrawn with today's names, but an open dialog never is.
            console.desk.dialog, console.desk.notice = None, console.words.error(None)
        except effort.TooCostly:
            raise
        except Exception as error:
            # An event that failed the callback would be offered for ever, and block the rest.
            failures.report(error)
            console.desk.notice = console.words.error(None)


def _tap(console: Console, event: Event) -> None:
    console.desk.notice = ""
    typed = event.get("fields", {})
    console.fields = {name: "" if value is None else value for name, value in typed.items()}
    msgspec.convert(event["tap"], Call).run(console)


def _reply(console: Console, reply: Reply) -> None:
    errand = msgspec.convert(reply["tag"], Errand)
    if errand.once and errand.mark not in console.desk.in_flight:
        return
    console.desk.in_flight = [mark for mark in console.desk.in_flight if mark != errand.mark]
    console.fields = {}
    if succeeded(reply):
        if errand.then:
            errand.then.run(console, reply)
    elif errand.otherwise:
        errand.otherwise.run(console, reply)
    else:
        console.explain(reply)
