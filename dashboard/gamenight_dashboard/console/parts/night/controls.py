"""The controls of a whole night, each shown only while the night allows it."""

from gamenight.nights.views import Overview, RoundView
from gamenight.sessions.texts import LINE_LENGTH
from gamenight_dashboard import bridge, html
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import Call, call, handler
from gamenight_dashboard.console.framework.dialogs import asking_first, sheet
from gamenight_dashboard.console.framework.forms import submit, text_field
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, card, note, present, row
from gamenight_dashboard.console.parts.night import settings, tables
from gamenight_dashboard.shown_table import game_name
from gamenight_dashboard.widgets.clock import stopped_at
from gamenight_dashboard.words import Words


def panel(night: Overview, words: Words) -> Node:
    """Where the night stands, and what moves it on."""
    is_timed = not (night.finished or tables.are_done(night))
    clock = _clock(night.round, words) if night.round and is_timed else None
    ending = asking_first("end_all", _control(night, "end"), night.name)
    announcing = intents.dialog(call(announcement_form))
    has_played = night.standings and not night.finished
    return card(
        None,
        html.Div(present([html.H2(sentence(night, words)), clock]), className="now"),
        note(words("console.night.finished_text")) if night.finished else None,
        row(
            _button(night, words, "start", "primary big start"),
            _button(night, words, "resume", "primary"),
            _button(night, words, "pause"),
            settings.next_week(words, "primary") if night.finished else None,
            _button(night, words, "announce", tap=announcing),
            _button(night, words, "end", "quiet", ending),
            _button(night, words, "finish", "quiet", call(finish_night)) if has_played else None,
            _button(night, words, "reopen", "quiet"),
        ),
        _announcement(night, words),
        kind="night-controls",
    )


def sentence(night: Overview, words: Words) -> str:
    if night.finished:
        return words("console.night.finished")
    if not night.round:
        return words("console.round.status.none")
    status, games = night.round.status, tables.under_way(night)
    if status == "playing" and games and all(table.status == "paused" for table in games):
        status = "paused"
    elif tables.are_done(night):
        status = "over"
    facts = {"number": night.round.number, "game": game_name(night.round.game, words)}
    known = words.get(f"console.round.status.{status}", **facts)
    return known or words("console.round.number", **facts)


def door(night: Overview, words: Words) -> Node:
    action = "unlock" if night.locked else "lock"
    label = words(f"console.night.control.{action}")
    return button(label, _control(night, action), "quiet", id="lock-night")


def _clock(current: RoundView, words: Words) -> Node:
    if current.status == "over":
        return None
    time_up = html.Span(words("tv.night.time_up"), className="kept time-up", role="alert")
    if current.deadline:
        return html.Span([bridge.countdown(current.deadline), time_up], className="round-time")
    if current.remaining_seconds is None:
        return None
    if not current.remaining_seconds:
        return time_up
    kept = words("console.table.time_kept", time=stopped_at(current.remaining_seconds))
    return html.Span(kept, className="kept")


def _announcement(night: Overview, words: Words) -> Node:
    if night.announcement is None:
        return None
    clear = button(words("console.announce.clear"), _control(night, "announce", text=None))
    return row(html.P(html.Bdi(night.announcement), className="quote"), clear, kind="announced")


@handler
def announcement_form(console: Console) -> Node:
    words, shown = console.words, console.night().announcement or ""
    label, example = words("console.announce.label"), words("console.announce.example")
    return sheet(
        console,
        words("console.night.control.announce"),
        text_field("text", label, shown, maxLength=LINE_LENGTH, placeholder=example),
        submit(words("console.announce.send"), call(announce)),
    )


@handler
def announce(console: Console) -> None:
    _control(console.night(), "announce", text=console.fields["text"].strip() or None).run(console)


@handler
def finish_night(console: Console) -> None:
    night = console.night()
    tap = _control(night, "finish")
    if tables.under_way(night):
        tap = asking_first("finish", tap, night.name)
    tap.run(console)


def _control(night: Overview, action: str, **body: object) -> Call:
    path, sent = f"/nights/{night.id}/controls", {"type": action, **body}
    return call(intents.write, method="POST", path=path, body=sent, topic="night")


def _button(
    night: Overview, words: Words, action: str, kind: str = "", tap: Call | None = None
) -> Node:
    """Where `resume` takes the place of `pause`, it takes its id, and so the focus."""
    if action not in night.controls:
        return None
    slot = "pause" if action == "resume" and "pause" not in night.controls else action
    label = words(f"console.night.control.{action}")
    return button(label, tap or _control(night, action), kind, id=f"{slot}-night")
