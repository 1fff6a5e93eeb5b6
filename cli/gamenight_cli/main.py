"""The `gamenight` command. Each command imports what it runs, so that every role starts quickly."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import click

from gamenight.settings import Settings, SettingsError
from gamenight_cli import roles
from gamenight_cli.listeners import LOOPBACK, listen
from gamenight_cli.redis_check import RedisCheck

PORTS = click.IntRange(0, 65535)

Command = Callable[..., None]


class Commands(click.Group):
    """Runs `serve` when no command is named, and reports a bad setting in one line."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        serve_flags = {flag for option in serve.params for flag in option.opts}
        if not args or args[0].partition("=")[0] in serve_flags:
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, "deck"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name == "deck":
            from gamenight_cli.deck import deck

            return deck
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SettingsError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gamenight", prog_name="gamenight")
def main() -> None:
    """Host the party games Affinity and Aficionado. With no command, runs `serve`."""


def port_option(default: int) -> Callable[[Command], Command]:
    return click.option(
        "--port", type=PORTS, default=default, show_default=True, help="0 takes any free port."
    )


host_option = click.option(
    "--host", default=LOOPBACK, show_default=True, help="The address to listen on."
)
lan_option = click.option("--lan", is_flag=True, help="Let phones on the local network join.")
data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where games are kept, unless REDIS_URL is set.  [default: your user's data folder]",
)


@main.command()
@port_option(8000)
@lan_option
@data_dir_option
def serve(port: int, lan: bool, data_dir: Path | None) -> None:
    """Run everything, on one port."""
    from gamenight_cli.local.installation import run

    run(Settings.from_environment(), port, lan, data_dir)


@main.command()
@port_option(8000)
@lan_option
@data_dir_option
def demo(port: int, lan: bool, data_dir: Path | None) -> None:
    """Run everything, with bots playing both games."""
    from gamenight_cli.bots.demo import start_demo
    from gamenight_cli.local.installation import run

    run(Settings.from_environment(), port, lan, data_dir, when_ready=start_demo)


@main.command()
@host_option
@port_option(8000)
def api(host: str, port: int) -> None:
    """Run the REST API alone."""
    settings = Settings.from_environment()
    check = RedisCheck(settings)
    roles.run_api(settings, listen(host, port), check)


@main.command()
@host_option
@port_option(8050)
def dashboard(host: str, port: int) -> None:
    """Run the console, the TV and the phone page alone."""
    roles.run_dashboard(Settings.from_environment(), listen(host, port))


@main.command()
@host_option
@click.option("--port", type=PORTS, help="Serve /healthz, /readyz and /metrics on this port.")
def worker(host: str, port: int | None) -> None:
    """Run the timers, the bots and the webhooks alone."""
    settings = Settings.from_environment()
    RedisCheck(settings).follow_up()
    roles.run_worker(settings, None if port is None else listen(host, port))


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@data_dir_option
def backup(file: str, data_dir: Path | None) -> None:
    """Copy every game, night and deck to FILE, while games go on.

    FILE is gzipped, so name it like games.jsonl.gz, or give - for standard output.
    """
    from gamenight_cli import backups

    if file.endswith("/"):
        raise click.BadParameter(f"Name a file, such as {file}games.jsonl.gz.")
    backups.back_up(Settings.from_environment(), data_dir, Path(file))


@main.command()
@click.argument("file", type=click.File("rb"))
@data_dir_option
@click.option("--only-missing", is_flag=True, help="Leave what is there already; restore the rest.")
def restore(file: BinaryIO, data_dir: Path | None, only_missing: bool) -> None:
    """Bring back the backup in FILE. Nothing is overwritten.

    Give - for standard input.
    """
    from gamenight_cli import backups

    backups.restore(Settings.from_environment(), data_dir, file, only_missing)


@main.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from gamenight_api.app import openapi_document

    click.echo(json.dumps(openapi_document(), indent=2, ensure_ascii=False).encode())
