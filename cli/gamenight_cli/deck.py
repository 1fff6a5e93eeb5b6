"""`gamenight deck`: work with deck files."""

from typing import BinaryIO

import click
import msgspec

from gamenight.decks.intake import MAX_FILE_BYTES
from gamenight.decks.refusal import InvalidDeck
from gamenight.decks.sandbox import SandboxUnavailable, read_upload
from gamenight.games.registry import DECK_FORMATS


@click.group()
def deck() -> None:
    """Work with deck files."""


@deck.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--game",
    required=True,
    type=click.Choice(DECK_FORMATS, case_sensitive=False),
    help="The game that the cards are for.",
)
@click.option("--json", "as_json", is_flag=True, help="Print {cards, warnings}, or {errors}.")
def check(file: BinaryIO, game: str, as_json: bool) -> None:
    """Read FILE as an upload would. Exits with 1 if it would be refused."""
    try:
        checked = read_upload(file.read(MAX_FILE_BYTES + 1), game)
    except SandboxUnavailable as error:
        raise click.ClickException(str(error)) from error
    except InvalidDeck as refusal:
        if as_json:
            _print_json({"errors": refusal.errors})
        raise click.ClickException(f"The deck is refused.\n{refusal}") from None
    if as_json:
        _print_json(checked)
        return
    for warning in checked.warnings:
        click.echo(f"Warning: {warning}")
    counts = ", ".join(
        f"{kind}: {n}" for kind, n in DECK_FORMATS[game].counts(checked.cards).items()
    )
    click.echo(f"The deck is ready to play, with {len(checked.cards)} cards ({counts}).")


def _print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))
