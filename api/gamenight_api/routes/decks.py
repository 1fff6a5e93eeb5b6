"""Decks."""

from pathlib import PureWindowsPath

from flask import Response, request

from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commands import decks
from gamenight.service.records.decks import builtin
from gamenight.sessions import texts
from gamenight_api.bodies import read_file
from gamenight_api.current import caller, service, write
from gamenight_api.operations import Blueprint, Trait
from gamenight_api.replies import CreatedDeck, DeckList, DeckView, no_content, reply
from gamenight_api.schemas.setup import DeckQuery

blueprint = Blueprint("Decks", __name__, description="The built-in cards, and an organizer's own.")


@blueprint.get("/decks")
@blueprint.operation(Role.OPEN)
@blueprint.response(200, "DeckList")
def list_decks() -> Response:
    """List the built-in decks."""
    return reply(DeckList([DeckView.of(deck) for deck, _ in builtin().values()]))


@blueprint.post("/decks")
@blueprint.operation(Role.CREATOR, Trait.FILE, "invalid_deck")
@blueprint.arguments(DeckQuery, location="query")
@blueprint.response(201, "CreatedDeck")
def upload_deck(query: dict[str, str]) -> Response:
    """Upload a deck.

    The file is CSV, TSV, XLSX, ODS or JSON, of 2 MB at most, sent as the raw body or as the
    multipart field `file`. A bad file gets `invalid_deck`, and nothing is stored.
    """
    file, file_name = read_file(request)
    name = query.get("name") or _title(file_name) or query["game"].title()
    upload = decks.Upload(query["game"], query["language"], name, file)
    creation = write(upload.summary())
    deck, warnings = decks.create(service(), creation, upload)
    return reply(CreatedDeck(DeckView.of(deck), creation.token, warnings), 201)


@blueprint.get("/decks/<deck_id>")
@blueprint.operation(Role.ANYONE)
@blueprint.response(200, "DeckView")
def get_deck(deck_id: str) -> Response:
    """Get a deck, and with its token its cards."""
    return reply(DeckView.of(*queries.deck(service(), deck_id, caller())))


@blueprint.delete("/decks/<deck_id>")
@blueprint.operation(Role.OWNER)
@blueprint.response(204)
def delete_deck(deck_id: str) -> Response:
    """Erase an uploaded deck.

    Sessions that use it keep their cards.
    """
    decks.delete(service(), deck_id, caller())
    return no_content()


def _title(file_name: str | None) -> str | None:
    try:
        stem = PureWindowsPath(file_name or "").stem
        return texts.tidy(stem[: texts.TITLE_LENGTH], texts.TITLE_LENGTH)
    except ValueError:
        return None
