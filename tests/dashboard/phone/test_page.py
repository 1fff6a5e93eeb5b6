"""The page as it is served, with no browser."""

import json
import re
from pathlib import Path

import pytest

from gamenight.games.registry import GAMES
from gamenight_dashboard import editions
from gamenight_dashboard.app import create_app
from gamenight_dashboard.phone.page import FOLDER
from gamenight_dashboard.words import languages, written
from tests.javascript.tools import install_tools, run


@pytest.fixture
def client():
    return create_app().test_client()


def addresses_in(html):
    return re.findall(r'(?:href|src)="([^"]+)"', html) + re.findall(r'"url": "([^"]+)"', html)


def messages_in(client, language):
    tables = client.get(f"/static/any/messages/{language}.json").json
    return {f"{table}.{name}" for table, names in tables.items() for name in names}


def test_a_first_visit_weighs_under_80_kb_with_the_browser_s_language_and_the_table_s(client):
    html = client.get("/play").text
    faces = [
        f"/static/emotions/{path.name}" for path in FOLDER.parents[1].glob("static/emotions/*")
    ]
    replies = {
        address: client.get(address, headers={"Accept-Encoding": "gzip"})
        for address in {"/play", *addresses_in(html), *faces}
    }
    assert {reply.status_code for reply in replies.values()} == {200}
    weights = {address: len(reply.data) for address, reply in replies.items()}
    words = sorted(weights.pop(address) for address in replies if "/messages/" in address)
    assert len(words) == len(languages())
    assert sum(weights.values()) + sum(words[-2:]) < 80_000


def test_minifying_changes_the_meaning_of_no_script_and_no_style(client, tmp_path, capfd):
    """rjsmin can take the spaces out of a template literal that is inside another."""
    texts = {
        name: [(editions.PACKAGE / name).read_text("utf-8"), client.get(f"/static/any/{name}").text]
        for name in editions.files()
    }
    assert all(len(served) < len(written) for written, served in texts.values())
    (tmp_path / "texts.json").write_text(json.dumps(texts))
    install_tools()
    capfd.readouterr()
    run("node", Path(__file__).with_name("same_meaning.mjs"), folder=tmp_path)
    assert capfd.readouterr().out.split() == []


def test_the_page_has_no_inline_script_and_its_policy_allows_none(client):
    reply = client.get("/play/KXQMT")
    assert all("src=" in tag for tag in re.findall(r"<script[^>]*>", reply.text))
    assert "script-src 'self';" in reply.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/play", "/play/", "/play/kxqmt", "/play/KXQMT/"])
def test_the_page_answers_however_its_address_is_typed(client, path):
    assert client.get(path).status_code == 200


def test_every_address_is_under_the_sub_path():
    client = create_app(public_url="https://example.org/party").test_client()
    html = client.get("/party/play/KXQMT").text
    assert 'data-api="/party/api/v1"' in html
    for address in addresses_in(html):
        assert address.startswith("/party/")
        assert client.get(address).status_code == 200


def test_only_this_edition_s_files_are_kept_by_the_browser(client):
    main = next(found for found in addresses_in(client.get("/play").text) if "main.js" in found)
    assert "immutable" in client.get(main).headers["Cache-Control"]
    assert client.get("/static/other/phone/static/main.js").headers["Cache-Control"] == "no-store"
    assert client.get("/static/other/phone/static/../page.py").status_code == 404
    assert client.get("/static/other/messages/xx.json").status_code == 404


@pytest.mark.parametrize("language", languages())
def test_every_message_that_a_module_names_is_served(client, language):
    source = "".join(path.read_text() for path in FOLDER.rglob("*.js"))
    named = set(re.findall(r'"((?:phone|error|status|link|seat|console)\.[\w.]+)"', source))
    assert len(named) > 100
    known = messages_in(client, language) & written(language).keys()
    assert not {key for key in named if not {key, f"{key}.one", f"{key}.rule_1"} & known}


def test_each_game_s_folder_is_found_by_its_id_in_the_order_of_the_games(client):
    listed = json.loads(re.search("data-games='(.*?)'", client.get("/play").text)[1])
    folders = {path.parent.name for path in FOLDER.glob("games/*/index.js")}
    assert listed == sorted(folders, key=list(GAMES).index)


def test_shared_modules_name_no_game():
    shared = [path for path in FOLDER.rglob("*.*") if "games" not in path.relative_to(FOLDER).parts]
    assert shared
    assert not [path.name for path in shared if re.search("affinity|aficionado", path.read_text())]


def test_the_page_declines_translation(client):
    assert re.search(r'<html [^>]*translate="no"', client.get("/play").text)


@pytest.mark.parametrize("game", GAMES)
def test_the_lobby_s_form_has_every_option_with_its_words(client, game):
    fields = json.loads(re.search("data-options='(.*?)'", client.get("/play").text)[1])[game]
    assert [field["name"] for field in fields] == list(GAMES[game].shapes.options.__struct_fields__)
    served = messages_in(client, "fr")
    for field in fields:
        needed = ["label", *(f"choice.{value}" for value in field.get("values", ()))]
        needed += ["empty"] if field.get("optional") else []
        assert {f"console.option.{field['name']}.{key}" for key in needed} <= served
