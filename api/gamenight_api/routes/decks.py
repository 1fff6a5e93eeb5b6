"""Decks."""

from pathlib import PureWindowsPath
from typing import Any

from flask import Response, request
from msgspec import UNSET

from gamenight.service.boxes import Deck
from gamenight.service.creations import require_creator
from gamenight.service.decks import Upload
from gamenight.sessions import texts
from gamenight_api.bodies import read_file
from gamenight_api.current import caller, service, write
from gamenight_api.operations import Access, Blueprint, Trait
from gamenight_api.replies import CreatedDeck, DeckList, DeckView, no_content, reply
from gamenight_api.schemas.setup import DeckQuery

blueprint = Blueprint("Decks", __name__, description="The built-in cards, and an organizer's own.")


@blueprint.get("/decks")
@blueprint.operation(Access.OPEN)
@blueprint.response(200, "DeckList")
def list_decks() -> Response:
    """List the built-in decks."""
    return reply(DeckList([_shown(deck) for deck in service().decks.builtin()]))


@blueprint.post("/decks")
@blueprint.operation(Access.CREATOR, Trait.FILE, "invalid_deck")
@blueprint.arguments(DeckQuery, location="query")
@blueprint.response(201, "CreatedDeck")
def upload_deck(query: dict[str, str]) -> Response:
    """Upload a deck.

    The file is CSV, TSV, XLSX, ODS or JSON, of 2 MB at most, sent as the raw body or as the
    multipart field `file`. A bad file gets `invalid_deck`, and nothing is stored.
    """
    require_creator(service().backend, caller())
    file, file_name = read_file(request)
    name = query.get("name") or _title(file_name) or query["game"].title()
    upload = Upload(query["game"], query["language"], name, file)
    deck, token, warnings = service().decks.upload(write(upload.summary()), upload)
    return reply(CreatedDeck(_shown(deck), token, list(warnings)), 201)


@blueprint.get("/decks/<deck_id>")
@blueprint.operation(Access.ANYONE)
@blueprint.response(200, "DeckView")
def get_deck(deck_id: str) -> Response:
    """Get a deck, and with its token its cards."""
    return reply(_shown(*service().decks.get(deck_id, caller())))


@blueprint.delete("/decks/<deck_id>")
@blueprint.operation(Access.OWNER)
@blueprint.response(204)
def delete_deck(deck_id: str) -> Response:
    """Erase an uploaded deck.

    Sessions that use it keep their cards.
    """
    service().decks.delete(deck_id, caller())
    return no_content()


def _shown(deck: Deck, cards: list[Any] | None = None) -> DeckView:
    return DeckView(deck.id, deck.game, deck.language, deck.name, deck.counts, cards or UNSET)


def _title(file_name: str | None) -> str | None:
    try:
        stem = PureWindowsPath(file_name or "").stem
        return texts.tidy(stem[: texts.TITLE_LENGTH], texts.TITLE_LENGTH)
    except ValueError:
        return None
