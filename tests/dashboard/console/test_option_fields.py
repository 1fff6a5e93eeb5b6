"""The rules form's fields, as read from the Structs that define the API."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from gamenight.games.views import Options, Seconds, about
from gamenight_dashboard.console import option_fields as fields


class Suit(StrEnum):
    SPADES = "spades"
    HEARTS = "hearts"


class WhistOptions(Options, frozen=True, tag="whist"):
    tricks: Annotated[int, Meta(ge=2, le=13)] = 7
    lead_seconds: Annotated[Seconds | None, about("Null for no timer.")] = 30
    honours: bool = False
    deal: Literal["left", "right"] = "right"
    trumps: Suit = Suit.SPADES
    barred: tuple[Suit, ...] = ()
    motto: str = ""


def test_each_field_has_its_option_s_bounds_and_choices():
    assert fields.fields_of(WhistOptions) == [
        fields.NumberField("tricks", 2, 13, optional=False),
        fields.TimerField("lead_seconds", 1, 3600, optional=True),
        fields.ToggleField("honours"),
        fields.ChoiceField("deal", ("right", "left")),
        fields.ChoiceField("trumps", ("spades", "hearts")),
        fields.TicksField("barred", ("spades", "hearts")),
    ]


def test_a_panel_s_leading_options_come_first_in_the_form(tab):
    shown = list(tab.tap("Play Aficionado").tap("Change the rules").fields())
    assert shown[:4] == ["target", "teams", "narrator", "answers"]
