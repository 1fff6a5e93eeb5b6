"""Making and changing sessions and seats."""

from gamenight.games.registry import GAMES
from gamenight.sessions.lobby import Setup
from gamenight.sessions.seats import Join, NewBot, SeatChange
from gamenight.sessions.texts import NAME_LENGTH, TITLE_LENGTH
from gamenight_api.schemas.fields import (
    Choice,
    Flag,
    Id,
    Language,
    Number,
    OptionChoices,
    Schema,
    Text,
    Whole,
)

ANOTHER_GAME = (
    "Another game resets the options and the deck; with `shared_controls`, to those that it last "
    "had at this table."
)
DECK_TOKEN = "The deck's token. Choosing a `private` deck needs it; keeping one does not."
_NAME = "Unique at the table, whatever the case."
_TEAM = "The team to join or found."
_CHILD = "In a family game of Affinity, a child may `swap`."


class SetupSchema(Schema):
    builds = Setup
    game = Choice(ANOTHER_GAME, GAMES)
    name = Text("The table's name.", TITLE_LENGTH, allow_none=True)
    language = Language(
        "Picks the built-in deck, of those in `GET /decks`. Left out, a deck brings its own."
    )
    deck = Id("A deck's id; null for the language's built-in deck.", allow_none=True)
    deck_token = Id(DECK_TOKEN, allow_none=True)
    shared_controls = Flag("Let every player send every control.")
    options = OptionChoices()


class SessionChangeSchema(SetupSchema):
    """What is left out keeps its value."""

    reset_options = Flag("Forget every option that was given before this request.")


class NewSessionSchema(SetupSchema):
    """Only `game` is needed."""

    game = Choice("One of `GET /games`.", GAMES, required=True)
    night = Id("The night to add it to, whose token is then needed.", allow_none=True)


class NewPlayerSchema(Schema):
    """A player who joins."""

    builds = Join
    name = Text(_NAME, NAME_LENGTH, required=True)
    team_name = Text(_TEAM, NAME_LENGTH, allow_none=True)
    child = Flag(_CHILD)
    guest = Id(
        "A random secret of yours. It wins back a seat that you left, and finds you in a night.",
        allow_none=True,
    )


class NewBotSchema(Schema):
    """A bot that is seated."""

    builds = NewBot
    may_be_left_out = True
    pace_seconds = Number("About how long it takes over a move: 2, unless it is given.", 0, 30)


class PlayerChangeSchema(Schema):
    """`name` changes at any time, `team_name` in the lobby or paused, the rest in the lobby."""

    builds = SeatChange
    name = Text(_NAME, NAME_LENGTH)
    team_name = Text(_TEAM, NAME_LENGTH, allow_none=True)
    child = Flag(_CHILD)
    seat = Whole("The host's alone. The other seats close up around it.", 1)
