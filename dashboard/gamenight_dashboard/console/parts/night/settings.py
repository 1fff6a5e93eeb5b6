"""A night's name and language, and the night that follows it."""

from gamenight.sessions.texts import TITLE_LENGTH
from gamenight_dashboard import html
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import sheet
from gamenight_dashboard.console.framework.forms import one_of, submit, text_field
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button
from gamenight_dashboard.console.parts.creation import night_made
from gamenight_dashboard.console.parts.guests import typed_name
from gamenight_dashboard.console.parts.setups import language_name
from gamenight_dashboard.words import Words, languages


def offer(words: Words) -> Node:
    return button(words("console.night.settings"), intents.dialog(call(night_form)), "quiet")


@handler
def night_form(console: Console) -> Node:
    words, night = console.words, console.night()
    spoken: dict[str, Node] = {each: language_name(each) for each in (*languages(), night.language)}
    shown = {"name": night.name, "language": night.language}
    return sheet(
        console,
        words("console.night.settings"),
        _name_field(console),
        one_of("language", words("console.night.language"), spoken, night.language),
        submit(words("console.save"), call(save_night, shown=shown)),
    )


@handler
def save_night(console: Console, shown: dict[str, str]) -> None:
    """Send only what was edited: another host may have changed the rest meanwhile."""
    typed = {"name": typed_name(console), "language": console.fields["language"]}
    if body := {part: text for part, text in typed.items() if text != shown[part]}:
        intents.write(console, "PATCH", console.hosted().path, body)
    else:
        intents.close(console)


def next_week(words: Words, kind: str) -> Node:
    return button(words("console.next_week.title"), intents.dialog(call(next_week_form)), kind)


@handler
def next_week_form(console: Console) -> Node:
    words, is_early = console.words, not console.night().finished
    return sheet(
        console,
        words("console.next_week.title"),
        html.P(words("console.next_week.text")),
        html.P(words("console.next_week.early"), className="warning") if is_early else None,
        _name_field(console),
        submit(words("console.next_week.open"), call(open_next_week)),
    )


@handler
def open_next_week(console: Console) -> None:
    night = console.night()
    body = {"name": typed_name(console), "language": night.language, "follows": night.id}
    console.send(console.ask("POST", "/nights", body), then=call(night_made, follows=night.id))


def _name_field(console: Console) -> Node:
    label = console.words("console.night.name")
    return text_field("name", label, console.night().name, maxLength=TITLE_LENGTH)
