"""The phone page: one HTML shell, its modules and its messages. The rest happens in the browser."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, render_template, request, send_from_directory

from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.static_files import FOREVER
from gamenight_dashboard.words import Words, best_language, catalogue, languages

FOLDER = Path(__file__).parent / "static"
# The message tables that only the other screens use.
LEFT_OUT = ("console.", "recap.", "tv.")

blueprint = Blueprint("phone", __name__, url_prefix="/play", template_folder="templates")


@blueprint.get("/", strict_slashes=False)
@blueprint.get("/<code>", strict_slashes=False)
def page(code: str | None = None) -> tuple[str, dict[str, str]]:
    """The page reads the code from its own address."""
    root = f"{addresses().base}/play/static/{_edition()}"
    html = render_template(
        "phone.html",
        words=Words(best_language(request.accept_languages.values())),
        where=addresses(),
        root=root,
        files=_files(),
        languages={
            language: {"name": Words(language)("language.name"), "url": f"{root}/{language}.json"}
            for language in languages()
        },
    )
    return html, {"Vary": "Accept-Language"}


@blueprint.get("/static/<edition>/<language>.json")
def messages(edition: str, language: str) -> Response:
    if language not in languages():
        abort(404)
    return _kept(jsonify(_messages(language)), edition)


@blueprint.get("/static/<edition>/<path:name>")
def file(edition: str, name: str) -> Response:
    return _kept(send_from_directory(FOLDER, name), edition)


def _kept(response: Response, edition: str) -> Response:
    """During an upgrade, a page may ask an old process for a new file: that is not to be kept."""
    response.headers["Cache-Control"] = FOREVER if edition == _edition() else "no-store"
    return response


def _messages(language: str) -> dict[str, str]:
    return {key: text for key, text in catalogue(language).items() if not key.startswith(LEFT_OUT)}


@cache
def _files() -> list[str]:
    """The shared files first, so that a game's styles override them."""
    found = sorted(FOLDER.rglob("*.*"), key=lambda path: (len(path.parts), path))
    return [path.relative_to(FOLDER).as_posix() for path in found]


@cache
def _edition() -> str:
    """Modules import each other by relative path, so their version is in the folder's name."""
    digest = sha256(json.dumps([_messages(language) for language in languages()]).encode())
    for name in _files():
        digest.update((FOLDER / name).read_bytes())
    return digest.hexdigest()[:10]
