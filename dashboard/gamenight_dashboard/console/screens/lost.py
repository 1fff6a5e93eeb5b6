"""An evening that is still loading, has gone, or is not this browser's to host."""

from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.memory import Evening
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import button, card, note, row
from gamenight_dashboard.console.parts.evenings import forget, step_back
from gamenight_dashboard.console.parts.navigation import heading


def screen(console: Console) -> Screen:
    words, evening = console.words, console.evening
    if evening and console.link not in ("gone", "refused"):
        return Screen("loading", head=[note(words("console.lost.loading"))])
    if evening and evening.kind == "night" and console.sessions:
        return _table(console, evening)
    why = console.link if evening else "unknown"
    ways_out = [button(words("console.lost.home"), call(intents.go), "primary")]
    if evening and evening.earlier and why == "gone":
        ways_out.append(button(words("console.lost.before"), call(step_back, gone=evening.id)))
    if evening:
        ways_out.append(button(words("console.lost.forget"), call(forget, evening=evening.id)))
    return Screen(
        "lost",
        head=heading(words(f"console.lost.{why}.title")),
        stage=[card(None, note(words(f"console.lost.{why}.text")), row(*ways_out))],
    )


def _table(console: Console, evening: Evening) -> Screen:
    words = console.words
    back = button(words("console.lost.table.back"), call(intents.go, night=evening.id), "primary")
    return Screen(
        "lost",
        head=heading(words("console.lost.table.title")),
        stage=[card(None, note(words("console.lost.table.text")), back)],
        announcement=words("console.lost.table.title"),
    )
