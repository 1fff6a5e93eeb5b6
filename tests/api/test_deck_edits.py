"""Copying and editing decks, keeping them private, and erasing their cards."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from gamenight.service.commands.sessions import FollowDeck
from gamenight.service.commit import loop
from gamenight.service.service import Service
from tests.api.calls import call, problem, types, win
from tests.decks.saving import as_csv
from tests.harness.api import PlayedTable

KEY = "an-idempotency-key-of-ours"


def riddles(mark, count=3):
    rows = (f"{mark}{n}a {mark}{n}b {mark}{n}c secret-{mark}{n}".split() for n in range(count))
    return [["part1", "part2", "part3", "solution"], *rows]


class OwnDeck:
    def __init__(self, api, made):
        self.api, self.id, self.token = api, made["deck"]["id"], made["token"]
        self.path = f"/decks/{self.id}"
        self.chosen = {"deck": self.id, "deck_token": self.token}

    @classmethod
    def copy_of(cls, api, deck_id, token=None, **fields):
        return cls(api, api.post(f"/decks/{deck_id}/copy", {"name": "Ours", **fields}, token))

    @classmethod
    def upload(cls, api, file, game="aficionado", **query):
        url = f"{api.addresses[0]}/api/v1/decks"
        return cls(api, api.http.post(url, params={"game": game, **query}, content=file).json())

    def rows(self):
        return self.api.get(f"{self.path}/cards", self.token)["items"]

    def edit(self, **fields):
        return self.api.send("PATCH", self.path, fields, self.token)

    def add_file(self, file, **headers):
        url = f"{self.api.addresses[0]}/api/v1{self.path}/cards"
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        return self.api.http.post(url, content=file, headers=headers)

    def download(self):
        return call(self.api, "GET", f"{self.path}?format=csv", token=self.token)

    def rewrite(self, mark):
        header, *rows = riddles(mark)
        add = [dict(zip(header, row, strict=True)) for row in rows]
        self.edit(add=add, remove=[row["id"] for row in self.rows()])

    def delete(self):
        self.api.send("DELETE", self.path, token=self.token)


def of_riddles(api, mark="old", **query):
    return OwnDeck.upload(api, as_csv(riddles(mark)), **query)


def offered(table):
    """The mark of the riddles in the reader's hand."""
    (mark,) = {
        r["parts"][0][:-2] for r in table.view(table.view()["board"]["reader"])["you"]["riddles"]
    }
    return mark


def rematch(table, **fields):
    table.control("end")
    view = table.client.post(
        f"{table.path}/controls", {"type": "rematch", **fields}, table.host_token
    )
    return PlayedTable(table.client, view["id"], table.host_token, table.tokens)


def delete(table):
    table.client.send("DELETE", table.path, token=table.host_token)


def is_stored(redis, text):
    keys = (key for kind in ("deck", "cards") for key in redis.scan_iter(f"pair:{kind}:*"))
    return any(text.encode() in value for key in keys for value in redis.hvals(key))


def test_a_copy_is_edited_combined_and_downloaded_and_uploads_as_the_same_cards(pair):
    deck = OwnDeck.copy_of(pair, "affinity-en")
    first, second, *rest = built_in = pair.get("/decks/affinity-en/cards")["items"]
    assert deck.rows() == built_in
    done = deck.edit(
        name="Été / “nôtre”",
        language="it",
        remove=[first["id"]],
        change={second["id"]: {"text": "=A hedgehog"}},
        add=[{"part": "end", "text": "Grandpa's slippers"}],
    )
    assert (done["deck"]["id"], done["deck"]["language"]) == (deck.id, "it")
    assert deck.rows()[:-1] == [second | {"text": "=A hedgehog"}, *rest]
    assert done["added"] == [deck.rows()[-1]["id"]]
    german = call(pair, "GET", "/decks/affinity-de?format=csv").content
    assert deck.add_file(german).json()["deck"]["counts"] == {
        "beginning": 119,
        "middle": 120,
        "end": 121,
    }

    download = deck.download()
    assert '"\'=A hedgehog"' in download.text
    assert download.headers["Content-Disposition"].endswith(
        "''%C3%89t%C3%A9%20%2F%20%E2%80%9Cn%C3%B4tre%E2%80%9D.csv"
    )
    again = OwnDeck.upload(pair, download.content, "affinity")
    assert [row | {"id": ""} for row in again.rows()] == [row | {"id": ""} for row in deck.rows()]
    assert pair.get("/decks/affinity-en/cards")["items"] == built_in


def test_an_uploaded_deck_s_download_takes_its_token(pair):
    reply = call(pair, "GET", f"{of_riddles(pair).path}?format=csv")
    assert (reply.status_code, "secret" in reply.text) == (401, False)


def test_an_edit_that_would_break_a_deck_is_refused_whole(pair):
    deck = of_riddles(pair)
    before = deck.rows()
    change = {before[0]["id"]: {"hint": "Fine"}, before[1]["id"]: {"part2": ""}}
    reply = call(pair, "PATCH", deck.path, {"name": "New", "change": change}, deck.token)
    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_deck")
    assert [(e["card"], e["column"]) for e in reply.json()["errors"]] == [
        (before[1]["id"], "part2")
    ]
    assert (deck.rows(), pair.get(deck.path)["name"]) == (before, "Aficionado")


def test_an_edit_of_a_deck_that_has_changed_since_is_refused_if_it_says_so(pair):
    deck = of_riddles(pair)

    def rename(name, tag):
        return call(pair, "PATCH", deck.path, {"name": name}, deck.token, headers={"If-Match": tag})

    first = call(pair, "GET", deck.path).headers["ETag"]
    second = rename("Mine", first).headers["ETag"]
    assert rename("Yours", first).json()["code"] == "deck_changed"
    assert rename("Yours", "nonsense").status_code == 412
    assert deck.add_file(as_csv(riddles("new")), **{"If-Match": first}).status_code == 412
    assert (pair.get(deck.path)["name"], len(deck.rows())) == ("Mine", 3)
    assert [rename(tag[:1], tag).status_code for tag in (f"W/{second}", "*")] == [200, 200]


def test_edits_that_come_at_once_all_land(pair):
    deck = OwnDeck.copy_of(pair, "affinity-en")

    def add(n):
        body = {"add": [{"part": "end", "text": f"joke {n}"}]}
        return call(pair, "PATCH", deck.path, body, deck.token, replica=n).status_code

    with ThreadPoolExecutor(12) as pool:
        assert {*pool.map(add, range(24))} == {200}
    assert len(deck.rows()) == 180 + 24


def test_a_retried_file_is_added_once_and_a_retried_copy_is_made_once(pair):
    deck, file = of_riddles(pair), as_csv(riddles("new", 1))
    headers = {"Idempotency-Key": KEY, "If-Match": call(pair, "GET", deck.path).headers["ETag"]}
    deck.edit(remove=deck.add_file(file, **headers).json()["added"])
    assert deck.add_file(file, **headers).json()["deck"]["counts"]["a"] == 3
    assert deck.add_file(file + b"\n", **headers).json()["code"] == "idempotency_conflict"
    one, two = (
        call(pair, "POST", f"{deck.path}/copy", {"name": "Ours"}, deck.token, key=KEY, replica=n)
        for n in range(2)
    )
    assert (one.status_code, one.json()) == (201, two.json())


def test_a_game_plays_the_cards_that_its_deck_had_at_its_start(pair):
    deck = of_riddles(pair)
    playing, waiting = (pair.table("aficionado", deck=deck.id, start=s) for s in (True, False))
    deck.rewrite("new")
    waiting.control("start")
    assert (offered(playing), offered(waiting)) == ("old", "new")
    assert "update" not in types(playing)
    (second := rematch(playing)).control("start")
    assert offered(second) == "new"


def test_a_game_that_starts_as_its_lobby_is_told_of_an_edit_keeps_its_cards(pair, pair_settings):
    deck = of_riddles(pair)
    table = pair.table("aficionado", deck=deck.id)
    deck.rewrite("new")
    loop.run(Service(pair_settings), table.id, FollowDeck())
    assert offered(table) == "old"


def test_a_table_follows_its_deck_s_language_unless_it_chose_another(pair):
    deck = of_riddles(pair)
    lobby, own = (
        pair.table("aficionado", deck=deck.id, start=False, **f) for f in ({}, {"language": "de"})
    )
    playing = pair.table("aficionado", deck=deck.id)
    deck.edit(language="es")
    assert [table.view()["language"] for table in (lobby, own, playing)] == ["es", "de", "en"]
    assert rematch(playing).view()["language"] == "es"


def test_a_lobby_that_missed_an_edit_gets_it_at_the_start_of_its_round(pair, night, redis):
    deck = of_riddles(pair, private="true")
    night.crowd(6)
    night.seat("aficionado", table_size=3, **deck.chosen)
    (copy,) = redis.scan_iter(f"pair:cards:{deck.id}:*")
    # Listed by their codes alone, as lobbies that release 1.0 made are.
    redis.hset(copy, "holders", redis.hget(copy, "holders").replace(b'"s_', b'"gone_'))
    deck.rewrite("new")
    first, second = night.tables()
    first.control("start")
    night.control("start")
    assert (offered(first), offered(second)) == ("new", "new")


def test_a_lobby_shows_whether_its_edited_deck_lets_it_start(pair):
    deck = OwnDeck.copy_of(pair, "affinity-en")
    ends = [row for row in deck.rows() if row["part"] == "end"]
    table = pair.table("affinity", 4, deck=deck.id, start=False)
    deck.edit(remove=[row["id"] for row in ends[15:]])
    assert table.view()["start_refusal"] == "deck_too_small"
    deck.edit(add=ends[15:])
    assert table.view()["start_refusal"] is None
    pair.post(f"{table.path}/bots", {}, table.host_token)
    unrated = dict.fromkeys(("beautiful", "fun", "creepy", "sad"), "")
    deck.edit(change={row["id"]: unrated for row in ends})
    with problem("no_bots"):
        table.control("start")


def test_a_lobby_whose_deck_is_gone_keeps_its_cards(pair):
    deck = of_riddles(pair)
    table = pair.table("aficionado", deck=deck.id, start=False)
    deck.delete()
    table.control("start")
    assert offered(table) == "old"


def test_choosing_a_private_deck_takes_its_token_and_keeping_it_does_not(pair, night, redis):
    deck, other = of_riddles(pair, private="true"), of_riddles(pair)
    night.crowd(3)
    lobby, over = pair.table("aficionado", start=False), pair.table("aficionado")
    over.control("end")
    choices = [
        ("POST", "/sessions", {"game": "aficionado"}, None),
        ("PATCH", lobby.path, {}, lobby.host_token),
        ("POST", f"{over.path}/controls", {"type": "rematch"}, over.host_token),
        ("POST", f"{night.path}/rounds", {"game": "aficionado"}, night.token),
    ]
    for method, path, body, token in choices:
        for proof in ({}, {"deck_token": other.token}):
            with problem("forbidden"):
                pair.send(method, path, body | {"deck": deck.id} | proof, token)
        assert deck.token not in str(pair.send(method, path, body | deck.chosen, token))
    lobby.control("start")
    assert rematch(lobby, deck=deck.id).view()["deck"] == deck.id
    assert json.loads(redis.hget(f"pair:deck:{deck.id}", "data"))["format"] == 2
    assert json.loads(redis.hget(f"pair:deck:{other.id}", "data"))["format"] == 1


def test_a_copy_is_as_private_as_its_original_unless_it_says_otherwise(pair):
    deck = of_riddles(pair, private="true")
    copies = [OwnDeck.copy_of(pair, deck.id, deck.token, **f) for f in ({}, {"private": False})]
    assert [pair.get(copy.path)["private"] for copy in copies] == [True, False]


@pytest.mark.parametrize(("has_token", "mark"), [(True, "new"), (False, "old")])
def test_a_table_gets_a_newly_private_deck_s_edits_only_if_it_showed_the_token(
    pair, has_token, mark
):
    deck = of_riddles(pair)
    chosen = deck.chosen if has_token else {"deck": deck.id}
    table = pair.table("aficionado", start=False, shared_controls=True, **chosen)
    deck.edit(private=True)
    deck.rewrite("new")
    table.control("start")
    assert offered(table) == mark
    (away := rematch(table, game="affinity")).control("start")
    assert rematch(away, game="aficionado").view()["deck"] == (
        deck.id if has_token else "aficionado-en"
    )


@pytest.mark.parametrize("deck_goes_first", [True, False])
def test_cards_are_erased_with_their_deck_and_its_last_table(pair, night, redis, deck_goes_first):
    mark = f"gone{deck_goes_first}"
    deck = of_riddles(pair, mark)
    first, moving, expiring = (pair.table("aficionado", deck=deck.id, start=s) for s in (1, 0, 0))
    second = rematch(first)
    night.crowd(6)
    night.seat("aficionado", table_size=3, deck=deck.id)
    night.control("start")
    redis.delete(f"pair:session:{expiring.id}")
    pair.send("PATCH", moving.path, {"deck": None}, moving.host_token)
    if deck_goes_first:
        deck.delete()
    else:
        deck.rewrite(f"{mark}Later")
    for table in (second, first):
        delete(table)
        assert is_stored(redis, f"secret-{mark}0")
    assert offered(night.tables()[0]) == mark
    pair.send("DELETE", night.path, token=night.token)
    if not deck_goes_first:
        deck.delete()
    assert not is_stored(redis, f"secret-{mark}")
    assert [*redis.scan_iter(f"pair:*{deck.id}*")] == []


@pytest.mark.parametrize("first_game", ["deleted", "expired"])
def test_a_rematch_that_release_1_0_made_keeps_its_cards(pair, redis, first_game):
    deck = of_riddles(pair, mark := f"kept{first_game}")
    first, other = (pair.table("aficionado", deck=deck.id) for _ in range(2))
    (copy,) = redis.scan_iter(f"pair:cards:{deck.id}:*")
    holders = redis.hget(copy, "holders")
    second = rematch(first)
    second.control("start")
    last = rematch(second, deck=None) if first_game == "deleted" else second
    redis.hset(copy, "holders", holders)
    deck.delete()
    if first_game == "deleted":
        delete(first)
    else:
        redis.delete(f"pair:session:{first.id}")
    delete(other)
    assert is_stored(redis, f"secret-{mark}"), last.id


def test_tables_that_are_made_and_deleted_at_once_never_lose_their_cards(pair, redis):
    deck = of_riddles(pair, "busy")

    def visit(_):
        table = pair.table("aficionado", 0, deck=deck.id, start=False)
        assert [*redis.scan_iter(f"pair:cards:{deck.id}:*", count=10_000)]
        delete(table)

    with ThreadPoolExecutor(6) as pool:
        [*pool.map(visit, range(36))]
    assert [*redis.scan_iter(f"pair:cards:{deck.id}:*")] == []


def test_riddles_stay_fresh_through_an_edit_and_into_next_week_s_night(pair, night):
    deck, heard = OwnDeck.upload(pair, as_csv(riddles("x", 7))), []
    for week in range(3):
        table = night.table("aficionado", deck=deck.id, options={"reveal_seconds": 0})
        for _ in range(2):
            win(table, "p1" if table.view()["board"]["reader"] == "p2" else "p2")
        heard += [turn["solution"] for turn in pair.get(f"{table.path}/turns")["items"]]
        deck.edit(change={deck.rows()[week]["id"]: {"hint": "Mended"}})
        night = night.next_week()
    assert len({*heard}) == 6
