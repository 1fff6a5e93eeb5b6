"""What `gamenight backup` and `gamenight restore` do with their file, and what they say."""

import os
import shutil
import signal
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

import click

from gamenight.service.backups.backup import Backup
from gamenight.service.backups.file import BadBackup
from gamenight.service.backups.restore import Restore
from gamenight.service.live.quotas import MB
from gamenight.service.service import Service
from gamenight.settings import Settings
from gamenight.store.errors import Unavailable
from gamenight.store.keys import Kind
from gamenight_cli.local.redis_server import folder_for, visit
from gamenight_cli.logs import configure_logging
from gamenight_cli.redis_check import RedisCheck

# A whole night goes to Redis in one command.
REPLY_SECONDS = 60.0
_NOUNS = {Kind.SESSION: "game", Kind.NIGHT: "night", Kind.DECK: "deck"}
_STANDARD = Path("-")


def back_up(settings: Settings, data_dir: Path | None, path: Path) -> None:
    folder = _folder(settings, data_dir)
    place = _place(settings, folder)
    if folder and not (folder / "lock").exists():
        raise click.ClickException(
            f"No games are kept in {folder}. Name their folder with --data-dir, or set REDIS_URL."
        )
    try:
        with _service(settings, folder) as service, _written(path) as target:
            (backup := Backup(service)).write(target)
            if not backup.counts and path != _STANDARD and path.is_file():
                raise click.ClickException(
                    f"There is nothing to back up in {place}, so {path} is left as it was. "
                    "Check GAMENIGHT_KEY_PREFIX."
                )
    except KeyboardInterrupt:
        raise click.ClickException("No backup was made. It was interrupted.") from None
    except Unavailable as error:
        raise click.ClickException(f"No backup was made. Redis failed: {error}") from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None
    click.echo(f"Backed up {_counted(backup.counts)} from {place}.", err=True)
    if backup.left_out:
        reasons = (f"  {name}: {reason}" for name, reason in backup.left_out.items())
        raise click.ClickException("\n".join(["The backup lacks these:", *reasons]))


def restore(
    settings: Settings, data_dir: Path | None, source: IO[bytes], only_missing: bool
) -> None:
    folder = _folder(settings, data_dir)
    place = _place(settings, folder)
    if not folder:
        RedisCheck(settings)
    with _seekable(source) as file, _service(settings, folder) as service:
        try:
            job = Restore(service, file)
            service.store.ping()
            memory = service.store.memory()
        except BadBackup as error:
            raise _refusal(f"The file {error}.") from None
        except Unavailable as error:
            raise _refusal(f"Redis failed: {error}") from None
        if (job.present or job.stranded) and not only_missing:
            what = _counted(job.present) if job.present else "the codes or webhooks of others"
            raise _refusal(
                f"It would overwrite {what} in {place}. "
                "Restore somewhere empty, or add --only-missing to leave those as they are."
            )
        if memory.most and job.bytes > (room := max(memory.most - memory.used, 0)):
            raise _refusal(
                f"It needs over {job.bytes / MB:.1f} MB, and Redis has room for {room / MB:.1f}. "
                "Raise its maxmemory."
            )
        try:
            job.run()
        except (Unavailable, KeyboardInterrupt) as error:
            raise click.ClickException(
                f"Stopped after {_counted(job.restored)}: {str(error) or 'interrupted.'}\n"
                "Those are whole. Run it again with --only-missing for the rest."
            ) from None
    taken = f"{datetime.fromtimestamp(job.began / 1000, UTC):%Y-%m-%d %H:%M} UTC"
    left = f" Left as they were: {_counted(job.present)}." if job.present else ""
    click.echo(f"Restored {_counted(job.restored)} to {place}, as of {taken}.{left}", err=True)
    if job.stranded:
        why = "These are still missing, since their night, a rematch or their code is there:"
        click.echo("\n  ".join([why, *job.stranded]), err=True)


def _folder(settings: Settings, data_dir: Path | None) -> Path | None:
    return None if settings.redis_url or settings.sentinels else folder_for(data_dir)


@contextmanager
def _service(settings: Settings, folder: Path | None) -> Iterator[Service]:
    configure_logging(replace(settings, log_level="error"), quiet=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as held:
        if folder:
            settings = replace(settings, redis_url=held.enter_context(visit(folder)))
        yield Service(settings, REPLY_SECONDS)


@contextmanager
def _written(path: Path) -> Iterator[IO[bytes]]:
    """An earlier file of that name is replaced only by a whole one."""
    if path == _STANDARD or (path.exists() and not path.is_file()):
        with click.open_file(path, "wb") as stream:
            if stream.isatty():
                raise click.ClickException(
                    "A terminal would spoil the backup. Redirect it to a file; "
                    "give `docker compose exec` -T, and `kubectl exec` no -t."
                )
            yield stream
            stream.flush()
        return
    path = path.resolve()
    descriptor, name = tempfile.mkstemp(".part", f".{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def _seekable(source: IO[bytes]) -> Iterator[IO[bytes]]:
    """It is read more than once."""
    if source.seekable():
        yield source
        return
    with ExitStack() as held:
        try:
            shutil.copyfileobj(source, copy := held.enter_context(tempfile.TemporaryFile()))
            copy.flush()
        except OSError as error:
            raise _refusal(f"Cannot copy the input to TMPDIR: {error.strerror}.") from None
        yield copy


def _refusal(reason: str) -> click.ClickException:
    return click.ClickException(f"Nothing was restored. {reason}")


def _place(settings: Settings, folder: Path | None) -> str:
    return f"{folder or 'Redis'} (key prefix {settings.key_prefix})"


def _counted(counts: Counter[Kind]) -> str:
    games, nights, decks = (
        f"{counts[kind]:,} {noun}{'' if counts[kind] == 1 else 's'}"
        for kind, noun in _NOUNS.items()
    )
    return f"{games}, {nights} and {decks}"
