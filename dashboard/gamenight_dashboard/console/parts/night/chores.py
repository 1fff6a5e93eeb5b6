"""Writes for many guests at once, a few at a time. One that is refused does not stop the others."""

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.desk import Chore
from gamenight_dashboard.console.framework.replies import succeeded
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.words import Words

FIELD = "guests"
# A token may write 20 times a second. With half a second between batches, the host has two left.
BATCH = 9
# Any other refusal would meet the rest too.
PERSONAL = ("name_taken", "invalid", "not_found")
NAMES_SAID = 3
LONGEST_SAID = 30


def take_on(console: Console, chores: list[Chore]) -> None:
    desk = console.desk
    if desk.chores:
        desk.chores += [chore for chore in chores if chore not in desk.chores]
    else:
        desk.chores = chores
        _go_on(console)


def pass_over(console: Console, name: str, code: str) -> None:
    """Note a refusal, to be told with the others once all is done."""
    names = console.desk.undone.setdefault(code, [])
    names += [] if name in names else [name]


def _go_on(console: Console) -> None:
    desk = console.desk
    if desk.chores:
        requests = [_request(console, chore) for chore in desk.chores[:BATCH]]
        console.send(*requests, then=call(chores_done), otherwise=call(chores_done))
    elif desk.undone:
        causes = (_cause(code, names, console.words) for code, names in desk.undone.items())
        desk.notice, desk.undone = " ".join(causes), {}


def _request(console: Console, chore: Chore) -> bridge.Json:
    """The organizer may have gone to another page meanwhile."""
    night = console.memory.evening(chore.night)
    token = night.token if night else None
    return bridge.request(chore.method, chore.path, chore.body, token=token)


@handler
def chores_done(console: Console, reply: Reply) -> None:
    desk, sent = console.desk, len(reply["all"])
    done, desk.chores = desk.chores[:sent], desk.chores[sent:]
    if not succeeded(reply):
        code, refused = reply["body"]["code"], [done.pop()]
        if code not in PERSONAL:
            refused, desk.chores = refused + desk.chores, []
        for chore in refused:
            pass_over(console, chore.name, code)
    if names := [chore.name for chore in done if chore.typed]:
        console.struck.setdefault(FIELD, []).extend(names)
    _go_on(console)
    console.unhurried = bool(console.requests)


def _cause(code: str, names: list[str], words: Words) -> str:
    said = [
        name if len(name) <= LONGEST_SAID else f"{name[:LONGEST_SAID]}…"
        for name in names[:NAMES_SAID]
    ]
    who = ", ".join(said)
    if names[NAMES_SAID:]:
        who = words("console.list.and_more", names=who, count=len(names) - NAMES_SAID)
    known = words.get(f"console.list.undone.{code}", names=who)
    return known or words("console.list.undone.unknown", names=who, why=words.error(code))
