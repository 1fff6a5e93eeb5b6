"""Decks."""

from pathlib import PureWindowsPath
from typing import Any

from flask import Response, request

from gamenight.decks.edits import CardEdit
from gamenight.games.refusals import Invalid
from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commands import deck_edits, decks
from gamenight.service.commands.deck_edits import DeckEdit
from gamenight.service.oversight import lists, weights
from gamenight.service.oversight.pages import Search
from gamenight.service.records.decks import Deck, builtin
from gamenight.sessions import texts
from gamenight_api import spreadsheets
from gamenight_api.bodies import read_file
from gamenight_api.current import caller, service, write
from gamenight_api.operations import Blueprint, Trait
from gamenight_api.problems import abridged
from gamenight_api.replies import (
    MOST_WARNINGS,
    CopiedDeck,
    CreatedDeck,
    DeckList,
    DeckRows,
    DeckView,
    EditedDeck,
    no_content,
    reply,
)
from gamenight_api.schemas.decks import DeckChangeSchema, DeckCopySchema, DeckQuery, UploadQuery
from gamenight_api.schemas.queries import DecksQuery

blueprint = Blueprint("Decks", __name__, description="The built-in cards, and an organizer's own.")

_EDIT = (Trait.CONDITIONAL, "invalid_deck", "storage_full")


@blueprint.get("/decks")
@blueprint.operation(Role.OPEN, Trait.UPLOADED, "unauthorized", "forbidden")
@blueprint.arguments(DecksQuery, location="query")
@blueprint.response(200, "DeckList")
def list_decks(query: dict[str, Any]) -> Response:
    """List the built-in decks, or the uploaded ones."""
    if query.pop("uploaded"):
        page = lists.decks(service(), Search(**query))
        views = [DeckView.of(deck, page.bytes[name]) for name, deck in page.items.items()]
        return reply(DeckList(views, page.next, page.total))
    if stray := request.args.keys() - {"uploaded"}:
        raise Invalid(dict.fromkeys(sorted(stray), "This goes with `uploaded=true`."))
    return reply(DeckList([_view(deck) for deck, _ in builtin().values()]))


@blueprint.post("/decks")
@blueprint.operation(Role.CREATOR, Trait.COSTLY, Trait.FILE, Trait.DECK, "invalid_deck")
@blueprint.arguments(UploadQuery, location="query")
@blueprint.response(201, "CreatedDeck")
def upload_deck(query: dict[str, Any]) -> Response:
    """Upload a deck.

    The file is CSV, TSV, XLSX, ODS or JSON, of 2 MB at most, sent as the raw body or as the
    multipart field `file`. A bad file gets `invalid_deck`, and nothing is stored.
    """
    file, file_name = read_file(request)
    name = query.get("name") or _title(file_name) or query["game"].title()
    upload = decks.Upload(query["game"], query["language"], name, file, query["private"])
    creation = write(upload.summary())
    deck, warnings = decks.create(service(), creation, upload)
    created = CreatedDeck(_view(deck), creation.token, *abridged(warnings, MOST_WARNINGS))
    return _tagged(reply(created, 201), deck)


@blueprint.get("/decks/<deck_id>")
@blueprint.operation(Role.ANYONE, Trait.COSTLY, Trait.CSV, Trait.DECK)
@blueprint.arguments(DeckQuery, location="query")
@blueprint.response(200, "DeckView")
def get_deck(query: dict[str, str], deck_id: str) -> Response:
    """Get a deck, and with its token its cards.

    Anyone may download a built-in deck as CSV; an uploaded one takes its token.
    """
    if query["format"] == "csv":
        deck, rows = _rows(deck_id)
        return _tagged(spreadsheets.download(deck.name, rows.columns, rows.items), deck)
    deck, cards = queries.deck(service(), deck_id, caller())
    return _tagged(reply(_view(deck, cards)), deck)


@blueprint.get("/decks/<deck_id>/cards")
@blueprint.operation(Role.ANYONE, Trait.COSTLY, Trait.DECK)
@blueprint.response(200, "DeckRows")
def list_cards(deck_id: str) -> Response:
    """List a deck's cards as rows.

    Anyone may read a built-in deck's; an uploaded one takes its token.
    """
    deck, rows = _rows(deck_id)
    return _tagged(reply(rows), deck)


@blueprint.post("/decks/<deck_id>/copy")
@blueprint.operation(Role.COPIER, Trait.COSTLY, Trait.DECK, "forbidden")
@blueprint.arguments(DeckCopySchema)
@blueprint.response(201, "CopiedDeck")
def copy_deck(body: dict[str, Any], deck_id: str) -> Response:
    """Copy a deck, to edit it.

    Its cards keep their ids.
    """
    creation = write(body)
    deck = decks.copy(service(), creation, deck_id, body["name"], body.get("private"))
    return _tagged(reply(CopiedDeck(_view(deck), creation.token), 201), deck)


@blueprint.patch("/decks/<deck_id>")
@blueprint.operation(Role.OWNER, Trait.COSTLY, Trait.DECK, *_EDIT)
@blueprint.arguments(DeckChangeSchema)
@blueprint.response(200, "EditedDeck")
def edit_deck(body: dict[str, Any], deck_id: str) -> Response:
    """Edit an uploaded deck.

    It is all or nothing, by the checks of an upload. An error names a stored card by `card`, and a
    new one by `row`, its place in `add` from 1. `{}` changes nothing, and gives the warnings.

    The deck keeps its id, and a changed card its own. Lobbies get the new cards; a game that has
    started keeps those that it had.

    A retry adds nothing twice. If the first try landed, its `added` has nulls, and with `If-Match`
    it is `deck_changed`: read the cards again.
    """
    cards = CardEdit(body.pop("add", ()), body.pop("change", {}), body.pop("remove", ()))
    return _edit(deck_id, DeckEdit(cards, **body))


@blueprint.post("/decks/<deck_id>/cards")
@blueprint.operation(Role.OWNER, Trait.COSTLY, Trait.FILE, Trait.DECK, *_EDIT)
@blueprint.response(200, "EditedDeck")
def add_cards(deck_id: str) -> Response:
    """Add a file's cards to an uploaded deck.

    The file is as for an upload, but may hold a single card. To combine two decks, send one's CSV
    to the other. A retry that finds its `Idempotency-Key` has an empty `added`.
    """
    return _edit(deck_id, DeckEdit(CardEdit(file=read_file(request)[0])))


@blueprint.delete("/decks/<deck_id>")
@blueprint.operation(Role.OWNER)
@blueprint.response(204)
def delete_deck(deck_id: str) -> Response:
    """Erase an uploaded deck.

    Sessions that use it keep their cards, which are erased with the last of them.
    """
    decks.delete(service(), deck_id, caller())
    return no_content()


def _view(deck: Deck, cards: list[Any] | None = None) -> DeckView:
    size = weights.of_decks(service(), [deck.id])[deck.id] if deck.token else 0
    return DeckView.of(deck, size, cards)


def _rows(deck_id: str) -> tuple[Deck, DeckRows]:
    deck, cards = queries.whole_deck(service(), deck_id, caller())
    return deck, DeckRows.of(_view(deck), cards)


def _edit(deck_id: str, edit: DeckEdit) -> Response:
    """A proxy that compresses makes a tag weak, so a weak one matches too."""
    expected = request.if_match.contains_weak if "If-Match" in request.headers else lambda _: True
    deck, edited = deck_edits.edit(service(), write(edit), deck_id, edit, expected)
    warnings, left_out = abridged(edited.warnings, MOST_WARNINGS)
    return _tagged(reply(EditedDeck(_view(deck), warnings, edited.added, left_out)), deck)


def _tagged(response: Response, deck: Deck) -> Response:
    response.set_etag(deck.tag)
    return response


def _title(file_name: str | None) -> str | None:
    try:
        stem = PureWindowsPath(file_name or "").stem
        return texts.tidy(stem[: texts.TITLE_LENGTH], texts.TITLE_LENGTH)
    except ValueError:
        return None
