"""Uploading, copying, editing and downloading decks."""

from typing import Any

from marshmallow import fields

from gamenight.games.registry import DECK_FORMATS
from gamenight.sessions.texts import TITLE_LENGTH
from gamenight_api.schemas.fields import Choice, Flag, Id, Language, Schema, Switch, Text

_NAME = "The deck's name."
_LANGUAGE = "The language of the cards. It may be any."
_PRIVATE = "Whether choosing it for a table takes its token, as `deck_token`."


def _row() -> fields.Field[Any]:
    about = "A card by column, as in a JSON file or in `GET /decks/{deck_id}/cards`."
    return fields.Dict(
        metadata={"description": about}, error_messages={"invalid": "Send a JSON object."}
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
    add = fields.List(_row(), metadata={"description": "New cards. They go last."})
    change = fields.Dict(
        Id("A card's id."),
        _row(),
        metadata={"description": 'By id. A column left out keeps its value; `""` clears it.'},
    )
    remove = fields.List(
        Id("A card's id."), metadata={"description": "One that is not there is passed over."}
    )
