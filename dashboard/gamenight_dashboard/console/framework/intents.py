"""The taps that every screen shares."""

from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console.framework import trails
from gamenight_dashboard.console.framework.calls import Call, call, handler
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.fingerprints import digest
from gamenight_dashboard.shown_table import ShownTable

PICKS_KEPT = 100


@handler
def go(console: Console, **place: str) -> None:
    console.go(**place)


@handler
def reveal(console: Console, part: str) -> None:
    console.reveal = part


@handler
def speak(console: Console, language: str) -> None:
    console.memory.language = language


@handler
def pick(console: Console, name: str, value: str) -> None:
    others = [each for each in console.memory.picks.items() if each[0] != name]
    console.memory.picks = dict([*others, (name, value)][-PICKS_KEPT:])


@handler
def close(console: Console) -> None:
    console.desk.dialog = None


@handler
def done(console: Console, reply: Reply, sheet: str, action: str | None = None) -> None:
    """A reply may be slow, and closes only the dialog that sent its request."""
    if action:
        trails.extend(console.desk, action, reply["body"])
    if sheet == digest(console.desk.dialog):
        close(console)


@handler
def dismiss(console: Console) -> None:
    console.desk.notice = ""


@handler
def too_much(console: Console) -> None:
    """`assets/inbox.js` sends this in the place of a tap that no callback could carry."""
    raise Mistake(console.words("console.error.too_much"))


@handler
def show(console: Console, name: str, args: Json) -> None:
    console.desk.dialog = Call(name, args)


@handler
def write(
    console: Console, method: str, path: str, body: Json | None = None, topic: str = ""
) -> None:
    """Send one request as the host. From a dialog, success closes it.

    A refusal is worded as `console.refused.<topic>.<code>`, where there is such a message.
    """
    action = (body or {}).get("type") if path.startswith("/sessions/") else None
    then = call(done, sheet=digest(console.desk.dialog), action=action)
    console.send(console.ask(method, path, body), then=then, otherwise=call(advise, topic=topic))


@handler
def advise(console: Console, reply: Reply, topic: str) -> None:
    advice = console.words.get(f"console.refused.{topic}.{reply['body']['code']}")
    console.desk.notice = advice or console.in_words(reply)


def dialog(opened: Call) -> Call:
    """A tap that opens the dialog which this call builds."""
    return call(show, name=opened.name, args=opened.args)


def control(table: ShownTable, kind: str, **body: object) -> Call:
    """A tap that sends a control. Its guard is fixed now, from what the organizer is shown."""
    return _post(f"/sessions/{table.id}/controls", {"type": kind, **body})


def move(table: ShownTable, kind: str, **body: object) -> Call:
    """A tap that plays a move for the table, guarded by the turn on screen."""
    return _post(f"/sessions/{table.id}/moves", {"type": kind, "turn": table.view.turn, **body})


def _post(path: str, body: Json) -> Call:
    return call(write, method="POST", path=path, body=body)
