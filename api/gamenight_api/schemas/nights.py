"""Nights, their guests and their rounds."""

from gamenight.games.registry import GAMES
from gamenight.nights.doors import Arrival
from gamenight.nights.rounds import TABLE_SIZE, RoundSetup, Seating
from gamenight.service.commands.guests import GuestChange
from gamenight.sessions.texts import NAME_LENGTH, TITLE_LENGTH
from gamenight_api.schemas.fields import (
    Choice,
    Flag,
    Id,
    Language,
    OptionChoices,
    Schema,
    Text,
    Whole,
)
from gamenight_api.schemas.setup import DECK_TOKEN

_NAME = "Unique in the night, whatever the case."


class NightChangeSchema(Schema):
    """What is left out keeps its value."""

    name = Text("The night's name.", TITLE_LENGTH)
    language = Language("What its screens speak, and its tables play in unless they say otherwise.")


class NewNightSchema(NightChangeSchema):
    """A night to open."""

    name = Text("The night's name.", TITLE_LENGTH, required=True)
    follows = Id("An earlier night, whose token is then needed.", allow_none=True)


class NewGuestSchema(Schema):
    """A guest who arrives, or whom the host expects."""

    builds = Arrival
    name = Text(_NAME, NAME_LENGTH, required=True)
    guest = Id(
        "As in a join. It claims a guest who first came with it and has no token: keep it secret.",
        allow_none=True,
    )


class GuestChangeSchema(Schema):
    """What is left out keeps its value."""

    builds = GuestChange
    name = Text(f"{_NAME} Their seats are renamed too.", NAME_LENGTH)
    resting = Flag(
        "True also gives up a seat in a round's lobby, which may move others so that each table "
        "can start. False seats them as a latecomer."
    )
    table = Id("Seats them at that session of the night, as a join with their token would.")
    merge_into = Id(
        "The host's alone. That guest takes this one's results and seats, and this one's token "
        "ends, unless that guest is unclaimed and takes it. `name` and `resting` then apply "
        "to them."
    )


class NewRoundSchema(Schema):
    """Only `game` is needed."""

    builds = RoundSetup
    game = Choice("One of `GET /games`.", GAMES, required=True)
    deck = Id("A deck's id; null for the built-in deck in the night's language.", allow_none=True)
    deck_token = Id(DECK_TOKEN, allow_none=True)
    options = OptionChoices()
    shared_controls = Flag("Let every player send every control at their table.")
    table_size = Whole(
        f"The size to come near, within the game's range. Else {TABLE_SIZE}.", 1, 400
    )
    seating = Choice(
        "`mix`, the default, seats the fewest pairs who have met. `standings` seats neighbours.",
        map(str, Seating),
    )
    minutes = Whole(
        "A clock that only shows the time, from the first game's start.", 1, 1440, allow_none=True
    )
