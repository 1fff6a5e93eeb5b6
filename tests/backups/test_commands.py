"""`gamenight backup` and `gamenight restore`, as an operator runs them."""

import gzip
import io
import os
import pty
import resource
import subprocess

import pytest

from gamenight.service.backups.file import Bundle, Heading, write
from gamenight.store.entries import Entry
from gamenight.store.keys import Kind
from gamenight.store.rights import ENOUGH
from tests.api.calls import call, sentence
from tests.harness.api import PlayedTable
from tests.harness.night import HostedNight
from tests.harness.processes import clean_environment
from tests.harness.programs import GAMENIGHT
from tests.harness.receiver import LOOPBACK
from tests.harness.redis_servers import start_redis
from tests.stored.recording import AFFINITY, composed, dump, guessed

NO_REDIS = {"REDIS_URL": ""}


def test_a_night_from_serve_plays_on_in_another_redis_with_the_same_tokens(
    launcher, connect, receiver, gamenight, tmp_path
):
    data, file = tmp_path / ("a long name " * 10), tmp_path / "games.jsonl.gz"
    serve = launcher.role("serve", "--data-dir", data, env=NO_REDIS | LOOPBACK)
    night, hook = HostedNight(api := connect(serve.url)), receiver()
    night.crowd(6), hook.hook(night)
    deck = api.post("/decks/affinity-en/copy", {"name": "Ours", "private": True})
    cards = {"deck": deck["deck"]["id"], "deck_token": deck["token"]}
    night.seat("affinity", table_size=3, options=AFFINITY, **cards), night.control("start")
    first, second = night.tables()
    guessed(composed(first), 1)
    move = f"{second.path}/moves", sentence(second, "p1"), second.tokens["p1"]
    call(api, "POST", *move, key="a move that is retried")
    hook.catches_up(first)
    hands, events = [table.view("p2")["you"] for table in (first, second)], second.events()

    said = gamenight("backup", file, "--data-dir", data, env=NO_REDIS).said
    assert f"Backed up 2 games, 1 night and 1 deck from {data}" in said
    assert file.stat().st_mode & 0o777 == 0o600
    serve.stop()
    redis = start_redis(launcher, config=f'save ""\nuser ours on >secret {ENOUGH}\n')
    there = {
        "REDIS_URL": redis.url.replace("//", "//ours:secret@"),
        "GAMENIGHT_KEY_PREFIX": "moved",
    }
    assert "Restored 2 games, 1 night and 1 deck" in gamenight("restore", file, env=there).said

    night.api = api = connect(launcher.role("serve", env=there | LOOPBACK).url)
    tables = night.tables()
    assert [table.view("p2")["you"] for table in tables] == hands
    assert call(api, "POST", *move, key="a move that is retried").status_code == 200
    assert tables[1].events() == events
    assert {table.play()["status"] for table in tables} == {"finished"}
    assert [games for _, games, _, _ in night.standings()] == [1] * 6
    assert api.get(f"/night-codes/{night.code}")["id"] == night.id
    assert api.get(f"/decks/{cards['deck']}", deck["token"])["cards"]
    hook.catches_up(tables[0])
    assert gamenight("backup", "-", env=there).stdout


def test_a_folder_that_nothing_serves_is_restored_to_and_backed_up(
    archive, gamenight, launcher, connect, stored, tmp_path
):
    folder = "--data-dir", tmp_path / "new"
    restored = gamenight("restore", "-", *folder, env=NO_REDIS, input=archive).said
    again = gamenight("backup", "-", *folder, env=NO_REDIS)
    assert again.said.split()[2:9] == restored.split()[1:8]
    assert gzip.decompress(again.stdout).count(b"\n") == gzip.decompress(archive).count(b"\n")
    api = connect(launcher.role("serve", *folder, env=NO_REDIS).url)
    assert PlayedTable(api, **stored["family"]["table"]).view("p1")["you"]["hand"]


def test_a_folder_with_no_games_is_not_taken_for_an_empty_installation(gamenight, tmp_path):
    words = "backup", tmp_path / "file", "--data-dir", tmp_path / "typo"
    assert "No games are kept in" in gamenight(*words, env=NO_REDIS, status=1).said
    assert [*tmp_path.iterdir()] == []


def small_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        ({"env": {"REDIS_URL": "unix:///nowhere"}}, "No backup was made. Redis failed"),
        ({"env": {"GAMENIGHT_KEY_PREFIX": "typo"}}, "There is nothing to back up"),
        ({"preexec_fn": small_files, "env": {"PYTHONDONTWRITEBYTECODE": "1"}}, "File too large"),
    ],
)
def test_a_backup_that_fails_leaves_the_last_one(stored, gamenight, tmp_path, trouble, said):
    (file := tmp_path / "games.jsonl.gz").write_text("the last one")
    assert said in gamenight("backup", file, status=1, **trouble).said
    assert [each.read_text() for each in tmp_path.iterdir()] == ["the last one"]


def test_a_backup_is_not_sent_to_a_terminal(environment):
    ours, theirs = pty.openpty()
    env = clean_environment() | environment
    done = subprocess.run(
        [*GAMENIGHT, "backup", "-"], env=env, stdout=theirs, stderr=subprocess.PIPE, check=False
    )
    os.close(ours), os.close(theirs)
    assert (done.returncode, b"A terminal would spoil" in done.stderr) == (1, True)


def test_what_cannot_be_read_is_named_and_the_rest_is_kept(
    stored, gamenight, redis, settings, other, tmp_path
):
    prefix, file = settings.key_prefix, tmp_path / "file"
    damaged, newer = (table["id"] for table in stored["tables"][:2])
    night = stored["league"]["path"].removeprefix("/nights/")
    redis.hset(f"{prefix}:session:{damaged}", "data", b"{\xff")
    redis.hset(f"{prefix}:session:{newer}", "data", '{"format":99}')
    redis.hset(f"{prefix}:night:{night}", "data", "{")
    said = gamenight("backup", file, status=1).said
    assert f"{damaged}: it is damaged" in said
    assert f"{newer}: a newer release stored it" in said
    assert f"{night}: it is damaged" in said
    gamenight("restore", file, env=other)
    redis.hset(f"{prefix}:session:{damaged}", "data", "")
    lost = dump(redis, prefix).keys() - dump(redis, *other.values()).keys()
    records = {key for key in lost if key.startswith((":session:", ":night:", ":deck:"))}
    assert records == {f":session:{damaged}", f":session:{newer}", f":night:{night}"}


def test_a_restore_overwrites_nothing(archive, stored, gamenight, redis, settings, other):
    """The deck comes last in the file."""
    deck = f"{other['GAMENIGHT_KEY_PREFIX']}:deck:{stored['night']['deck']}"
    redis.hset(deck, "data", "ours")
    said = gamenight("restore", "-", env=other, input=archive, status=1).said
    assert "Nothing was restored. It would overwrite 0 games, 0 nights and 1 deck" in said
    assert len(dump(redis, *other.values())) == 1

    said = gamenight("restore", "-", "--only-missing", env=other, input=archive).said
    assert "Left as they were: 0 games, 0 nights and 1 deck" in said
    assert redis.hgetall(deck) == {b"data": b"ours"}
    assert f":session:{stored['tables'][0]['id']}" in dump(redis, *other.values())


def test_what_is_restored_only_if_missing_is_told_apart_from_what_stays_missing(
    archive, stored, gamenight, launcher, connect
):
    api, table, league = connect(launcher.role("api").url), stored["tables"][0], stored["league"]
    api.send("DELETE", f"/sessions/{table['id']}", token=table["host_token"])
    api.send("DELETE", league["path"], token=league["token"])
    said = gamenight("restore", "-", "--only-missing", input=archive).said
    assert f"Restored {len(league['tables'])} games, 1 night and 0 decks" in said
    assert said.endswith(f"is there:\n  {table['id']}\n")
    assert api.get(league["path"])["tables"]


def test_a_replica_is_backed_up_but_not_restored_to(archive, gamenight, launcher):
    primary = start_redis(launcher)
    primary.freeze()
    env = {"REDIS_URL": start_redis(launcher, "--replicaof", "127.0.0.1", primary.port).url}
    gamenight("backup", "-", env=env)
    said = gamenight("restore", "-", env=env, input=archive, status=1).said
    assert "Nothing was restored. Redis failed: This Redis is a replica" in said


def test_a_folder_s_name_is_not_taken_for_a_file_s(gamenight, tmp_path):
    assert "Name a file" in gamenight("backup", f"{tmp_path}/new/", status=2).said


def test_a_cut_file_restores_nothing(archive, gamenight, redis, other):
    said = gamenight("restore", "-", env=other, input=archive[:-9], status=1).said
    assert said == "Error: Nothing was restored. The file is cut short.\n"
    assert dump(redis, *other.values()) == {}


def test_a_restore_that_has_no_room_counts_megabytes_as_maxmemory_does(gamenight, launcher):
    log = Entry(Kind.EVENTS, "s_long", 0, items=["x" * 1024] * 5 * 1024)
    write(backup := io.BytesIO(), Heading(0), [Bundle([log])])
    small = start_redis(launcher, "--maxmemory", "4mb")
    done = gamenight(
        "restore", "-", env={"REDIS_URL": small.url}, input=backup.getvalue(), status=1
    )
    assert "It needs over 5.0 MB" in done.said


def test_a_restore_that_fills_redis_is_finished_once_there_is_room(
    archive, gamenight, launcher, redis, settings
):
    small = start_redis(launcher)
    env, used = {"REDIS_URL": small.url}, small.client.info()["used_memory"]
    small.client.config_set("maxmemory", used + 50_000)
    said = gamenight("restore", "-", env=env, input=archive, status=1).said
    assert "Raise its maxmemory" in said
    assert small.client.dbsize() == 0

    # Without INFO, it finds out only on the way.
    small.client.config_set("maxmemory", used + 900_000)
    small.client.execute_command("ACL SETUSER default -info")
    said = gamenight("restore", "-", env=env, input=archive, status=1).said
    assert "Run it again with --only-missing" in said
    assert small.client.dbsize() > 0
    # A full Redis can still be backed up.
    gamenight("backup", "-", env=env)
    small.client.config_set("maxmemory", 0)
    gamenight("restore", "-", "--only-missing", env=env, input=archive)
    wanted = {key for key in dump(redis, settings.key_prefix) if key.count(":") > 1}
    assert wanted <= dump(small.client, settings.key_prefix).keys()
