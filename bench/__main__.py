"""`python -m bench`: measure, print a table, and write JSON."""

import asyncio
import resource
import sys
import time
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path

import click

from bench import disk, report
from bench.figures import Figure
from bench.rows import (
    audience,
    contention,
    growth,
    moves,
    night,
    pages,
    picture,
    reading,
    replicas,
    replication,
    rest,
    storage,
    streams,
    timers,
    webhooks,
)

ROWS: dict[str, Callable[[bool], Coroutine[None, None, list[Figure]]]] = {
    row.__name__.rpartition(".")[2]: row.measure
    for row in (
        *(moves, streams, pages, replicas, rest, picture, contention, timers, growth),
        *(storage, night, audience, webhooks, replication, reading),
    )
}
# Each half of `pages` can be asked for alone.
HALVES = {page.row: partial(pages.measure, shown=[page]) for page in pages.PAGES}
# Their delays include a sync. `moves` samples the disk itself, between its repeats.
ON_THE_DISK = {"pages", "tv", "timers", "night", "audience", "webhooks", "replication"}
OPEN_FILES = 8192


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice([*ROWS, *HALVES]))
@click.option("--quick", is_flag=True, help="Small runs, which only show that the bench works.")
@click.option(
    "--json",
    "path",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    default="dist/bench.json",
    show_default=True,
    help="Where to write every run's figures.",
)
def main(rows: tuple[str, ...], quick: bool, path: Path) -> None:
    """Measure Gamenight beside boardgame.io, on loopback. Exits with 1 if a target is missed."""
    _allow_open_files()
    path.parent.mkdir(parents=True, exist_ok=True)
    figures: list[Figure] = []
    for name in rows or ROWS:
        click.echo(f"Measuring {name}…", err=True, nl=False)
        began = time.monotonic()
        figures += _measure(name, quick)
        click.echo(f" {time.monotonic() - began:.0f} s", err=True)
        path.write_bytes(report.as_json(figures, quick))
    click.echo(f"{report.table(figures)}\n\n{report.machine()}. Every run is in {path}.")
    sys.exit(not quick and any(figure.missed for figure in figures))


def _measure(name: str, quick: bool) -> list[Figure]:
    row = (ROWS | HALVES)[name]
    if name not in ON_THE_DISK:
        return asyncio.run(row(quick))
    before, figures, after = disk.sample(), asyncio.run(row(quick)), disk.sample()
    return figures + disk.figures(name, [before, after])


def _allow_open_files() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    except ValueError:
        raise click.ClickException(f"Allow {OPEN_FILES} open files: see `ulimit -Hn`.") from None


if __name__ == "__main__":
    main()
