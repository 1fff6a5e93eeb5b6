"""Uploading, copying, editing and downloading decks."""

from marshmallow import fields, validate

from gamenight.decks.checks import MAX_CARDS
from gamenight.games.registry import DECK_FORMATS
from gamenight.sessions.texts import TITLE_LENGTH
from gamenight_api.schemas.fields import Choice, Flag, Id, Language, Schema, Several, Switch, Text

_NAME = "The deck's name."
_LANGUAGE = "The language of the cards. It may be any."
_A_DECKFUL = validate.Length(max=MAX_CARDS)
_TEXTS = {"type": "array", "items": {"type": "string"}}
_PRIVATE = "Whether choosing it for a table takes its token, as `deck_token`."


class Cells(fields.Dict):
    """The columns depend on the deck's game, so the core checks them."""

    default_error_messages = {"invalid": "Send a JSON object."}

    def __init__(self) -> None:
        about = "A card by column, as `GET /decks/{deck_id}/cards` has one. An `id` is ignored."
        cell = {"anyOf": [{"type": ["string", "integer", "boolean", "null"]}, _TEXTS]}
        super().__init__(
            fields.String(),
            fields.Raw(allow_none=True, metadata=cell),
            metadata={"description": about},
        )


class UploadQuery(Schema):
    game = Choice("The game that the cards are for.", DECK_FORMATS, required=True)
    language = Language(_LANGUAGE, load_default="en")
    name = Text(_NAME, TITLE_LENGTH)
    private = Switch(_PRIVATE, load_default=False)


class DeckQuery(Schema):
    format = Choice(
        "`csv` gives a file that uploads as the same cards.", ["json", "csv"], load_default="json"
    )


class DeckCopySchema(Schema):
    """A copy of a deck."""

    name = Text(_NAME, TITLE_LENGTH, required=True)
    private = Flag(f"{_PRIVATE} Left out, it is as the original is.")


class DeckChangeSchema(Schema):
    """What is left out keeps its value."""

    name = Text(_NAME, TITLE_LENGTH)
    language = Language(_LANGUAGE)
    private = Flag(_PRIVATE)
    add = Several(
        Cells(), validate=_A_DECKFUL, metadata={"description": "New cards. They go last."}
    )
    change = fields.Dict(
        Id("A card's id."),
        Cells(),
        metadata={"description": "By id. A column left out keeps its value; null clears it."},
    )
    remove = Several(
        Id("A card's id."),
        validate=_A_DECKFUL,
        metadata={"description": "One that is not there is passed over."},
    )
