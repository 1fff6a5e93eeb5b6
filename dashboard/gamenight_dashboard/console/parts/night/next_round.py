"""The card that seats everyone for a round."""

from gamenight.nights.views import Overview
from gamenight_dashboard import html
from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.forms import group
from gamenight_dashboard.console.framework.replies import refused_as
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.console.framework.widgets import (
    Node,
    badge,
    button,
    card,
    chip,
    note,
    row,
)
from gamenight_dashboard.console.parts import setups
from gamenight_dashboard.console.parts.games import PANELS
from gamenight_dashboard.console.parts.night import guest_list, plans, round_form, tables
from gamenight_dashboard.shown_table import game_name
from gamenight_dashboard.widgets.names import roll

NAMES_SAID = 5


def offer(console: Console, night: Overview) -> Node:
    words, plan, setup = console.words, console.hosted().plan, plans.setup(console)
    games = (
        chip(
            game_name(game, words),
            call(plan_game, game=game),
            game == setup.game,
            aria_label=words("console.round.play", game=game_name(game, words)),
        )
        for game in PANELS
    )
    sizes = (
        chip(
            size,
            call(plan_size, size=size),
            size == plans.table_size(console, setup),
            aria_label=words("console.round.tables_of", count=size),
        )
        for size in plans.sizes(setup)
    )
    more = button(words("console.round.more"), intents.dialog(call(round_form.round_form)), "quiet")
    choices = row(
        badge(words(f"console.round.seating.{plan.seating}.summary")),
        badge(words("console.option.minutes.summary", count=plan.minutes))
        if plan.minutes
        else None,
        *setups.badges(console, setup),
        more,
    )
    is_box = PANELS[setup.game].host_plays
    keeper = "players_score" if setup.shared_controls else "host_scores"
    return card(
        words("console.round.change" if _is_seated(night) else "console.round.next"),
        group(words("console.rules.game"), *games, name="round-game"),
        group(words("console.round.size"), *sizes, name="round-size"),
        choices,
        note(words(f"console.round.{keeper}")) if is_box else _phones_warning(console, night),
        _seating(console, night),
        kind="next-round",
    )


def _is_seated(night: Overview) -> bool:
    return night.round is not None and night.round.status == "seated"


def _phones_warning(console: Console, night: Overview) -> Node:
    words, names = console.words, [guest.label for guest in guest_list.phoneless(night)]
    if not names:
        return None
    who = roll(names, NAMES_SAID, words)
    said = html.P(words.rich("console.round.no_phone", count=len(names), names=who))
    resting = button(words("console.round.rest_them"), call(guest_list.rest_phoneless))
    return html.Div([said, resting], className="warning")


def _seating(console: Console, night: Overview) -> Node:
    words, number = console.words, night.round.number if night.round else 0
    if any(table.round == number for table in tables.under_way(night)):
        return note(words("console.refused.round.round_in_play"))
    seating = call(seat_round)
    if _is_seated(night):
        seat = button(words("console.round.seat_again"), seating, "big", id="seat-again")
    else:
        label = words("console.round.seat", number=number + 1)
        seat = button(label, seating, "primary big", id="seat-round")
    awake = sum(not guest.resting for guest in night.guests)
    return row(seat, note(words("console.round.awake", count=awake)))


@handler
def plan_game(console: Console, game: str) -> None:
    console.hosted().plan.game = game


@handler
def plan_size(console: Console, size: int) -> None:
    console.hosted().plan.table_size = size


@handler
def seat_round(console: Console) -> None:
    """The plan is read now, not when the button was drawn: two taps may be close together."""
    night = console.night()
    if any(chore.night == night.id for chore in console.desk.chores):
        raise Mistake(console.words("console.round.list_busy"))
    body = console.memory.vouched(plans.request_body(console))
    request = console.ask("POST", f"/nights/{night.id}/rounds", body)
    refusal = call(round_refused, least=plans.fewest_guests(plans.setup(console)))
    console.send(request, then=call(round_seated), otherwise=refusal)


@handler
def round_refused(console: Console, reply: Reply, least: int) -> None:
    if refused_as(reply, "too_few_players"):
        console.desk.notice = console.words("console.round.too_few", least=least)
    else:
        intents.advise(console, reply, "round")


@handler
def round_seated(console: Console, reply: Reply) -> None:
    """The button that starts it is at the top of the page."""
    console.desk.pages.pop("tables", None)
    console.reveal = ".console"
