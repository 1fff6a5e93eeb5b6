"""Uploading, playing and deleting the organizer's own decks. `assets/upload.js` holds the file."""

from pathlib import PurePath
from urllib.parse import urlencode

from gamenight.languages import LANGUAGE_TAG
from gamenight.sessions.texts import TITLE_LENGTH
from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.memory import OwnDeck
from gamenight_dashboard.console.framework.replies import is_gone, succeeded
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.console.parts.creation import new_game
from gamenight_dashboard.console.parts.creation_key import key_or_explain
from gamenight_dashboard.words import FALLBACK

LANGUAGE_PICK = "deck-language"
FILE_TYPES = ".csv,.tsv,.txt,.xlsx,.ods,.json"
MOST_BYTES = 2 * 1024 * 1024
MOST_PROBLEMS_SHOWN = 100


def languages(console: Console) -> tuple[list[str], str]:
    """The languages on offer for an upload, and the one picked."""
    spoken = sorted({deck["language"] for deck in console.desk.built_in_decks}) or [FALLBACK]
    usual = console.words.language if console.words.language in spoken else spoken[0]
    picked = console.memory.picks.get(LANGUAGE_PICK, usual)
    return [*dict.fromkeys([*spoken, picked])], picked


@handler
def pick_other_language(console: Console) -> None:
    language, dash, rest = console.fields["language"].strip().partition("-")
    tag = language.lower() + dash + rest
    if not LANGUAGE_TAG.fullmatch(tag):
        raise Mistake(console.words("console.decks.tag"))
    intents.pick(console, LANGUAGE_PICK, tag)
    intents.close(console)


def check(console: Console) -> None:
    """Another device may have edited them. Without its token, a deck comes without its cards."""
    desk = console.desk
    unchecked = [deck.id for deck in console.memory.decks if deck.id not in desk.checked_decks]
    if "decks" in desk.place and unchecked and not console.requests and not desk.in_flight:
        desk.checked_decks.append(unchecked[0])
        then = call(deck_checked)
        console.send(bridge.request("GET", f"/decks/{unchecked[0]}"), then=then, otherwise=then)


@handler
def deck_checked(console: Console, reply: Reply) -> None:
    deck = reply["body"]
    if succeeded(reply) and (own := console.memory.deck(deck["id"])):
        own.name, own.language = deck["name"], deck["language"]
        own.card_count = sum(deck["counts"].values())


def title(console: Console, deck: OwnDeck) -> str:
    """Its name, with its rank if the same game has other uploads of that name."""
    decks = reversed(console.memory.decks)
    namesakes = [own.id for own in decks if (own.game, own.name) == (deck.game, deck.name)]
    if len(namesakes) == 1:
        return deck.name
    key = "console.decks.latest" if deck.id == namesakes[-1] else "console.decks.numbered"
    return console.words(key, name=deck.name, number=namesakes.index(deck.id) + 1)


@handler
def upload(console: Console, game: str, file: str = "") -> None:
    console.desk.refused_file = None
    if console.fields.get("size", 0) > MOST_BYTES:
        raise Mistake(console.words("console.error.too_large"))
    file = file or console.fields["file"]
    name = PurePath(file).stem[:TITLE_LENGTH].strip() or file
    language = languages(console)[1]
    query = urlencode({"game": game, "language": language, "name": name, "private": "true"})
    shown = dict.fromkeys(("errors", "warnings"), MOST_PROBLEMS_SHOWN)
    request = bridge.request("POST", f"/decks?{query}", token=console.memory.create_key, keep=shown)
    refused = call(upload_refused, game=game, file=file)
    console.send(request | {"upload": True}, then=call(uploaded), otherwise=refused)


@handler
def uploaded(console: Console, reply: Reply) -> None:
    deck, warnings = reply["body"]["deck"], reply["body"]["warnings"]
    kept = OwnDeck(
        **{name: deck[name] for name in ("id", "game", "language", "name")},
        token=reply["body"]["token"],
        warnings=warnings[:MOST_PROBLEMS_SHOWN],
        warning_count=bridge.length(reply, "warnings"),
        card_count=sum(deck["counts"].values()),
    )
    console.memory.decks.insert(0, kept)
    console.go(deck=kept.id)


@handler
def upload_refused(console: Console, reply: Reply, game: str, file: str) -> None:
    if reply["body"]["code"] != "invalid_deck":
        key_or_explain(console, reply, call(upload, game=game, file=file))
        return
    errors = reply["body"]["errors"]
    console.desk.dialog = None
    console.desk.refused_file = {
        "name": file,
        "errors": errors[:MOST_PROBLEMS_SHOWN],
        "count": bridge.length(reply, "errors"),
    }


@handler
def play(console: Console, deck: str) -> None:
    """Open a lobby with this deck, which becomes the last choice for its game."""
    if own := console.memory.deck(deck):
        chosen = console.memory.choices.setdefault(own.game, {})
        chosen.update(deck=own.id, language=own.language)
        new_game(console, own.game)


@handler
def delete_deck(console: Console, deck: str) -> None:
    if own := console.memory.deck(deck):
        then = call(deck_deleted, deck=deck)
        request = bridge.request("DELETE", f"/decks/{deck}", token=own.token)
        console.send(request, then=then, otherwise=then)


@handler
def deck_deleted(console: Console, reply: Reply, deck: str) -> None:
    if not is_gone(reply):
        console.explain(reply)
        return
    console.memory.decks = [own for own in console.memory.decks if own.id != deck]
    for chosen in console.memory.choices.values():
        if chosen.get("deck") == deck:
            del chosen["deck"]
    console.go(decks="all")
