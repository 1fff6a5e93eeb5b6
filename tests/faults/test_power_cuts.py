"""What a power cut or a bad disk does to the append-only file of real games."""

import re
import shutil
import subprocess
from contextlib import closing
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from gamenight_cli.local.redis_server import CAUTIOUS, DURABLE, MEND, PORTABLE, checker_of
from tests.harness.api import Api
from tests.harness.processes import Launcher
from tests.harness.redis_servers import RedisServer, redis_program, start_redis
from tests.harness.waiting import wait_for

EXEC = b"*1\r\n$4\r\nEXEC\r\n"
ZEROS = bytes(4096)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A game with a rewrite in its middle. Its last move starts at the byte `last`."""
    with closing(Launcher(tmp_path_factory.mktemp("played"))) as launcher:
        redis = start_redis(launcher, *DURABLE, *PORTABLE)
        env = {"REDIS_URL": redis.url, "GAMENIGHT_RATE_LIMITS": "off"}
        with closing(Api(launcher.role("serve", env=env).url)) as api:
            table = api.table("affinity", options={"reveal_seconds": 0})
            redis.client.bgrewriteaof()
            wait_for(lambda: [*redis.folder.glob("*/*.2.base.aof")], "a rewrite")
            wait_for(lambda: not [*redis.folder.glob("*/*.1.*")], "the old files to go")
            table.play(until=lambda view: view["board"]["round"] == 2)
            before, view = table.view(), table.control("pause")
    folder = redis.folder / "appendonlydir"
    data = increment(redis.folder).read_bytes()
    # Heartbeats may follow the last move.
    end = data.index(EXEC, data.rindex(b'"pause"')) + len(EXEC)
    increment(redis.folder).write_bytes(data := data[:end])
    last = data.rindex(b"*1\r\n$5\r\nMULTI\r\n")
    return SimpleNamespace(
        folder=folder, data=data, last=last, path=table.path, before=before, view=view
    )


@pytest.fixture
def disk(played, tmp_path):
    shutil.copytree(played.folder, tmp_path / "data" / "appendonlydir")
    return tmp_path / "data"


def increment(disk):
    return min(disk.glob("appendonlydir/*.incr.aof"))


def add_increment(disk, data):
    """As while a rewrite is under way."""
    (later := disk / "appendonlydir/appendonly.aof.3.incr.aof").write_bytes(data)
    with (disk / "appendonlydir/appendonly.aof.manifest").open("a") as manifest:
        manifest.write(f"file {later.name} seq 3 type i\n")
    return later


def contents(disk):
    return {path: path.read_bytes() for path in disk.glob("appendonlydir/*")}


def mend(disk, consent="", checker=None):
    checker = checker or checker_of(redis_program())
    command = ["env", f"REDIS_SET_ASIDE={consent}", "sh", MEND, checker]
    return subprocess.run(command, cwd=disk, capture_output=True, text=True, check=False)


def take_what_was_set_aside(said):
    kept = Path(re.findall(r"set aside in (.*)\.$", said, re.MULTILINE)[-1])
    data = kept.read_bytes()
    kept.unlink()
    return data


def refusal(disk):
    """Returns the consent that it asks for."""
    before, done = contents(disk), mend(disk)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert contents(disk) == before
    return re.search(r"REDIS_SET_ASIDE=(\S+)", done.stderr)[1]


def keys_in(disk, launcher):
    redis = RedisServer(launcher.path("redis"), *DURABLE, *CAUTIOUS, "--dir", disk)
    keys = launcher.adopt(redis).ready().client.dbsize()
    redis.kill()
    return keys


def inside_a_value(data, start=0):
    return re.compile(rb"\$\d{4,}\r\n").search(data, start).end() + 100


def overwritten(data, at, new):
    return data[:at] + new + data[at + len(new) :]


@pytest.mark.parametrize("checker", [None, "/nowhere/redis-check-aof"], ids=["with", "without"])
def test_whole_files_are_left_alone_with_or_without_redis_s_checker(disk, checker):
    assert checker_of(redis_program()).exists()
    before, done = contents(disk), mend(disk, checker=checker)
    assert (done.returncode, done.stderr, contents(disk)) == (0, "", before)


@pytest.mark.parametrize("padding", [b"", ZEROS], ids=["cut", "padded"])
def test_a_move_that_is_torn_anywhere_is_set_aside_whole(played, disk, padding):
    data, last = played.data, played.last
    line_ends = [found.end() for found in re.finditer(b"\r\n", data) if last < found.end()][:-1]
    places = {
        *range(last + 1, last + 20),
        *range(len(data) - 18, len(data)),
        *Random(0).sample(line_ends, 10),
        inside_a_value(data, last),
    }
    for place in places:
        increment(disk).write_bytes(data[:place] + padding)
        said = mend(disk).stderr
        assert increment(disk).read_bytes() == data[:last], (place, said)
        assert take_what_was_set_aside(said) == data[last:place] + padding


@pytest.mark.parametrize("whole", [True, False], ids=["after a whole move", "and nothing else"])
def test_zeros_are_set_aside(played, disk, launcher, whole):
    data = played.data if whole else b""
    increment(disk).write_bytes(data + ZEROS)
    assert take_what_was_set_aside(mend(disk).stderr) == ZEROS
    assert increment(disk).read_bytes() == data
    assert keys_in(disk, launcher)


def test_zeros_that_just_fill_the_last_value_are_not_taken_for_it(played, disk):
    torn = b"*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$6\r\nabc" + bytes(5)
    increment(disk).write_bytes(played.data + torn)
    assert take_what_was_set_aside(mend(disk).stderr) == torn


def test_a_binary_value_such_as_a_job_is_no_damage(played, disk):
    value = b"x\0\0\1\xff\r\n*1\r\n$4\r\nEXEC\r\n\n\0"
    data = played.data + b"*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$%d\r\n%b\r\n" % (len(value), value)
    increment(disk).write_bytes(data + ZEROS)
    assert take_what_was_set_aside(mend(disk).stderr) == ZEROS


def test_the_last_of_several_files_may_be_torn(played, disk, launcher):
    increment(disk).write_bytes(played.data[: played.last])
    later = add_increment(disk, played.data[played.last :] + ZEROS)
    assert take_what_was_set_aside(mend(disk).stderr) == ZEROS
    assert increment(disk).read_bytes() + later.read_bytes() == played.data
    assert keys_in(disk, launcher)


def test_an_earlier_file_may_be_torn_only_if_nothing_follows(played, disk, launcher):
    increment(disk).write_bytes(played.data[:-3])
    later = add_increment(disk, played.data[played.last :])
    assert mend(disk, refusal(disk)).returncode == 0
    assert (increment(disk).read_bytes(), later.read_bytes()) == (played.data[: played.last], b"")
    increment(disk).write_bytes(played.data[:-3])
    assert mend(disk).returncode == 0
    assert keys_in(disk, launcher)


DAMAGE = {
    "zeros": lambda data: overwritten(data, len(data) // 2, ZEROS),
    "zeros inside a value": lambda data: overwritten(data, inside_a_value(data), bytes(512)),
    "zeros between moves": lambda data: data.replace(EXEC, EXEC + ZEROS, 1),
    "zeros and a torn end": lambda data: overwritten(data, len(data) // 2, ZEROS)[:-3] + ZEROS,
    "garbage": lambda data: overwritten(data, len(data) // 2, Random(0).randbytes(4096)),
    "a length past the end": lambda data: re.sub(rb"\$\d{4}\r", b"$9999999\r", data, count=1),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_in_the_middle_is_refused_and_the_advice_works(played, disk, launcher, damage):
    increment(disk).write_bytes(spoilt := DAMAGE[damage](played.data))
    consent = refusal(disk)
    assert mend(disk, consent + "0").returncode == 1
    rest = take_what_was_set_aside(mend(disk, consent).stderr)
    assert played.data.startswith(left := increment(disk).read_bytes())
    assert left + rest == spoilt
    assert keys_in(disk, launcher)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("*.base.aof", lambda data: data[:-3]),
        ("*.base.aof", DAMAGE["zeros inside a value"]),
        ("*.manifest", lambda data: bytes(len(data))),
        ("*.manifest", lambda data: data[:-1]),
        ("*.manifest", lambda data: data.splitlines(keepends=True)[0]),
        ("*.manifest", None),
        ("*.incr.aof", None),
    ],
)
def test_a_damaged_base_or_manifest_is_refused_and_the_advice_works(disk, launcher, name, damage):
    (file,) = disk.glob(f"appendonlydir/{name}")
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    before = sorted(contents(disk).values())
    assert mend(disk, refusal(disk)).returncode == 0
    assert sorted(path.read_bytes() for path in disk.glob("set-aside-*/*/*")) == before
    assert keys_in(disk, launcher) == 0


def test_gamenight_refuses_damage_and_opens_with_every_whole_move(played, disk, launcher, connect):
    def serve(**env):
        env = {"REDIS_URL": "", "GAMENIGHT_KEY_PREFIX": "", **env}
        return launcher.role("serve", "--data-dir", disk, env=env, wait=False)

    spoilt = overwritten(played.data, inside_a_value(played.data, played.last), bytes(512))
    increment(disk).write_bytes(spoilt)
    refused = serve()
    assert refused.wait() == 1
    assert increment(disk).read_bytes() == spoilt
    server = serve(REDIS_SET_ASIDE=re.search(r"REDIS_SET_ASIDE=(\S+)", refused.log)[1]).ready()
    view = connect(server.url).get(played.path)
    assert (view["version"], view["board"]) == (played.before["version"], played.before["board"])
    assert server.stop() == 0

    increment(disk).write_bytes(played.data + ZEROS)
    server = serve().ready()
    assert "4096 bytes are set aside" in server.log
    view = connect(server.url).get(played.path)
    assert (view["version"], view["status"]) == (played.view["version"], "paused")
