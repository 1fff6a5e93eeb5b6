"""Finding an evening's earlier games on another device.

A QR code has no room for them all. It holds a few leads, and each game names its rematch.
"""

from math import ceil

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.memory import Evening, Played
from gamenight_dashboard.console.framework.replies import refused_as, succeeded
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.shown_table import ShownTable

MOST_LEADS = 4


def leads_of(evening: Evening) -> list[str]:
    """The first game, and some later ones in case it has expired."""
    stride = ceil(len(evening.earlier) / MOST_LEADS) or 1
    return [played.id for played in evening.earlier[::stride]]


def trace(console: Console, game: str, leads: list[str], place: int = 0) -> None:
    """Follow the leads up to `game`. What is found goes into its evening's list at `place`."""
    evening = console.memory.evening(game)
    if not evening:
        return
    known = {evening.id, *evening.gone, *(played.id for played in evening.earlier)}
    if unknown := [lead for lead in leads if lead not in known]:
        then = call(traced, game=game, leads=unknown[1:], place=place)
        request = bridge.request("GET", f"/sessions/{unknown[0]}", token=evening.token)
        console.send(request, then=then, otherwise=then)


@handler
def traced(console: Console, reply: Reply, game: str, leads: list[str], place: int) -> None:
    evening, view = console.memory.evening(game), reply["body"]
    if evening and succeeded(reply) and view["rematch"]:
        table = ShownTable(view, console.words)
        evening.earlier.insert(place, Played.of(table))
        evening.note_setup(table)
        # An older link may have brought that game here as an evening of its own.
        console.memory.evenings = [
            kept
            for kept in console.memory.evenings
            if (kept.id, kept.token) != (view["id"], evening.token)
        ]
        trace(console, game, [view["rematch"], *leads], place + 1)
    elif succeeded(reply) or refused_as(reply, "not_found"):
        trace(console, game, leads, place)
    elif not refused_as(reply, "unauthorized"):
        console.desk.notice = console.words("console.lost.no_earlier")
