"""The dialog with the next round's finer choices: its seating, clock, rules and cards."""

from msgspec import to_builtins

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import sheet
from gamenight_dashboard.console.framework.forms import one_of, submit
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, row
from gamenight_dashboard.console.option_fields import NumberField
from gamenight_dashboard.console.parts import setups
from gamenight_dashboard.console.parts.night import plans
from gamenight_dashboard.shown_table import game_name

SEATINGS = ("mix", "standings")
MINUTES = NumberField("minutes", least=1, most=24 * 60, optional=True)


@handler
def round_form(console: Console) -> Node:
    words, plan, setup = console.words, console.hosted().plan, plans.setup(console)
    seatings: dict[str, Node] = {
        way: words(f"console.round.seating.{way}.label") for way in SEATINGS
    }
    saving = call(save_round, game=setup.game, shown=to_builtins(setup))
    return sheet(
        console,
        words("console.round.title", game=game_name(setup.game, words)),
        one_of("seating", words("console.round.seating.label"), seatings, plan.seating),
        MINUTES.draw(plan.minutes, words),
        *setups.fields(console, setup, setups.card_choices(console, setup) if setup.deck else {}),
        row(button(words("console.rules.reset"), call(reset_round, game=setup.game), "quiet")),
        row(submit(words("console.save"), saving), kind="pinned"),
    )


@handler
def save_round(console: Console, game: str, shown: Json) -> None:
    plan, changes = console.hosted().plan, setups.edits(console, game, shown)
    plan.minutes = MINUTES.read(console.fields["minutes"], console.words)
    plan.seating = console.fields["seating"]
    before = plan.rules.get(game, {})
    chosen = before | changes | {"options": before.get("options", {}) | changes["options"]}
    # The usual cards are no choice: they follow the night's language.
    usual = plans.usual_cards(console, game)
    is_usual = chosen.get("deck") == usual["deck"]
    plan.rules[game] = {part: chosen[part] for part in chosen if not (is_usual and part in usual)}
    intents.close(console)


@handler
def reset_round(console: Console, game: str) -> None:
    console.hosted().plan.rules.pop(game, None)
    intents.close(console)
