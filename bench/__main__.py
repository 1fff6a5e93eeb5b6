"""`python -m bench`: measure, print a table, and write JSON."""

import asyncio
import resource
import sys
from pathlib import Path

import click

from bench import report
from bench.figures import Figure
from bench.rows import (
    audience,
    contention,
    growth,
    moves,
    night,
    pages,
    reading,
    replicas,
    replication,
    storage,
    streams,
    timers,
    webhooks,
)

ROWS = {
    row.__name__.rpartition(".")[2]: row.measure
    for row in (
        *(moves, replicas, replication, streams, contention, timers, growth, reading),
        *(night, audience, webhooks, storage),
    )
} | {"tv": pages.tv, "console": pages.console, "picture": pages.first_picture}
OPEN_FILES = 8192


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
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
        click.echo(f"Measuring {name}…", err=True)
        figures += asyncio.run(ROWS[name](quick))
        path.write_bytes(report.as_json(figures, quick))
    click.echo(f"{report.table(figures)}\n\n{report.machine()}. Every run is in {path}.")
    sys.exit(not quick and any(figure.missed for figure in figures))


def _allow_open_files() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    except ValueError:
        raise click.ClickException(f"Allow {OPEN_FILES} open files: see `ulimit -Hn`.") from None


if __name__ == "__main__":
    main()
