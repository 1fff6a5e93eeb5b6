"""Uploading a deck, and playing it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from redis import Redis

from gamenight.decks.intake import MAX_FILE_BYTES
from gamenight_cli.bots.client import Refused
from tests.decks.oversized import REFUSED
from tests.decks.saving import RIDDLES, SENTENCES, as_csv, as_xlsx, with_cell
from tests.harness.waiting import wait_for


def upload(api, data=None, game="aficionado", query=None, **request):
    params = {"game": game, "language": "fr", **(query or {})}
    url = f"{api.addresses[0]}/api/v1/decks"
    return api.http.post(url, params=params, content=data, **request)


def refusal(call, *arguments, **fields):
    with pytest.raises(Refused) as raised:
        call(*arguments, **fields)
    return raised.value.status


def test_the_built_in_decks_are_listed_without_their_cards(api):
    decks = {deck["id"]: deck for deck in api.get("/decks")["items"]}
    assert set(decks) == {
        f"{game}-{language}"
        for game in ("affinity", "aficionado")
        for language in ("de", "en", "es", "fr")
    }
    assert decks["affinity-fr"]["counts"] == {"beginning": 60, "middle": 60, "end": 60}
    assert "cards" not in decks["aficionado-en"] | api.get("/decks/aficionado-en")


# curl labels a raw body as a form, and Windows labels a CSV file as a workbook.
@pytest.mark.parametrize("label", ["application/x-www-form-urlencoded", "application/vnd.ms-excel"])
def test_a_raw_upload_gives_the_deck_and_its_warnings_whatever_its_label(api, label):
    data = as_csv([*RIDDLES, RIDDLES[1]], ";", "cp1252")
    reply = upload(api, data, query={"name": "Soirée"}, headers={"Content-Type": label})
    assert reply.status_code == 201
    deck = reply.json()["deck"]
    assert (deck["game"], deck["language"], deck["name"]) == ("aficionado", "fr", "Soirée")
    assert deck["counts"] == {"a": 3, "b": 0}
    assert reply.json()["warnings"] == [
        {
            "row": 5,
            "column": None,
            "message": "This card repeats row 2, and was dropped.",
            "code": "repeated",
            "values": {"row": "2"},
        }
    ]


def test_a_multipart_upload_drops_no_field_and_no_file_in_silence(api):
    file = ("file", ("cards.csv", as_csv(RIDDLES)))
    assert [*upload(api, files=[file, ("language", (None, "de"))]).json()["errors"]] == ["language"]
    assert [*upload(api, files=[file, file]).json()["errors"]] == ["file"]


def test_a_table_that_falls_back_on_the_english_cards_says_so(api):
    deck = upload(api, as_csv(RIDDLES), query={"language": "it"}).json()["deck"]["id"]
    table = api.table("aficionado", deck=deck)
    assert table.control("end")["language"] == "it"
    rematch = table.control("rematch", game="affinity")
    assert (rematch["deck"], rematch["language"]) == ("affinity-en", "en")


def test_a_multipart_upload_shows_its_cards_and_yields_to_its_token_alone(api):
    created = upload(api, files={"file": ("Été 31.xlsx", as_xlsx(RIDDLES))}).json()
    other = upload(api, as_csv(RIDDLES)).json()["token"]
    path = f"/decks/{created['deck']['id']}"
    assert created["deck"]["name"] == "Été 31"
    assert "cards" not in api.get(path)
    cards = api.get(path, created["token"])["cards"]
    assert [[*card["parts"], card["solution"]] for card in cards] == [r[:4] for r in RIDDLES[1:]]
    assert refusal(api.get, path, other) == 401
    assert refusal(api.send, "DELETE", path, token=other) == 401
    assert refusal(api.send, "DELETE", path) == 401


def test_a_bad_file_gets_every_problem_and_stores_nothing(launcher, connect, environment):
    api = connect(launcher.role("api").url)
    with Redis.from_url(environment["REDIS_URL"]) as redis:

        def keys():
            return set(redis.scan_iter(f"{environment['GAMENIGHT_KEY_PREFIX']}*"))

        before = keys()
        rows = with_cell(with_cell(RIDDLES, 2, "solution", ""), 4, "part1", "")
        reply = upload(api, as_csv(rows), headers={"Idempotency-Key": "k" * 22})
        assert (reply.status_code, reply.json()["code"]) == (422, "invalid_deck")
        assert [(e["row"], e["column"], e["message"]) for e in reply.json()["errors"]] == [
            (2, "solution", "This row has no solution."),
            (4, "part1", "This row has no part1."),
        ]
        assert keys() == before
        assert upload(api, as_csv(RIDDLES)).status_code == 201
        assert keys() > before


def test_a_file_past_a_limit_is_refused_and_the_server_goes_on(api):
    make, cause = REFUSED["a cell 500 MB away"]
    assert cause in upload(api, make()).json()["errors"][0]["message"]
    assert upload(api, as_csv(RIDDLES).ljust(MAX_FILE_BYTES + 1)).status_code == 413
    assert upload(api, as_csv(RIDDLES).ljust(MAX_FILE_BYTES)).status_code == 201


@pytest.mark.parametrize(
    ("game", "rows", "words"),
    [("affinity", SENTENCES, "crêpes, flambées"), ("aficionado", RIDDLES, "Qui vole un œuf…")],
)
def test_a_session_plays_an_uploaded_deck_and_goes_on_after_it_is_deleted(api, game, rows, words):
    created = upload(api, as_csv(rows), game).json()
    deck = created["deck"]["id"]
    table = api.table(game, deck=deck, options={"reveal_seconds": 0})
    api.send("DELETE", f"/decks/{deck}", token=created["token"])
    assert refusal(api.get, f"/decks/{deck}") == 404
    assert refusal(api.table, game, deck=deck) == 422
    assert table.play()["status"] == "finished"
    assert words in str(api.get(f"{table.path}/turns"))


def test_a_rematch_is_a_use_that_keeps_its_deck(pair, redis):
    deck = upload(pair, as_csv(RIDDLES)).json()["deck"]["id"]
    table = pair.table("aficionado", deck=deck)
    assert redis.expire(f"pair:deck:{deck}", 600)
    table.control("end")
    table.control("rematch")
    assert redis.ttl(f"pair:deck:{deck}") > 89 * 24 * 3600


def test_a_deck_of_another_game_is_refused(api):
    deck = upload(api, as_csv(RIDDLES)).json()["deck"]["id"]
    assert refusal(api.table, "affinity", deck=deck) == 422


def test_streams_run_while_an_upload_is_being_read(launcher, connect):
    server = launcher.role("api")
    api = connect(server.url)
    table = api.table("affinity", start=False)
    stream = table.stream()

    def frozen_reader():
        for process in server.descendants():
            with suppress(psutil.Error):
                if "gamenight.decks.sandbox_child" in process.cmdline():
                    process.suspend()
                    return process
        return None

    long_deck = as_csv([RIDDLES[0], *([f"{n}", *RIDDLES[1][1:]] for n in range(5000))])
    with ThreadPoolExecutor() as pool:
        uploading = pool.submit(upload, api, long_deck)
        reader = wait_for(frozen_reader, lambda: "the process that reads the deck")
        table.join("Zoé")
        stream.wait_for(lambda view: len(view["players"]) == 4)
        assert not uploading.done()
        reader.resume()
        assert uploading.result().json()["deck"]["counts"] == {"a": 5000, "b": 0}
