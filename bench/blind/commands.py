"""The command line: `sheets`, then `guesses`, then `score`."""

from pathlib import Path

import click

from bench.blind import bots, decks, grammar, hands, pairs, riddles
from bench.blind.sheet import Sheet
from gamenight.languages import languages as known_languages

LANGUAGES = tuple(known_languages())
SCORERS = {
    "riddles": riddles.score,
    "pairs": pairs.score,
    "grammar": grammar.score,
    "hands": hands.score,
    "family-hands": hands.score,
    "bot-sentences": bots.score_sentences,
    "bot-hands": bots.score_hands,
}

directory = click.argument("root", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
seeded = click.option("--seed", default=1, show_default=True)
by_language = click.option(
    "--language", "languages", type=click.Choice(LANGUAGES), multiple=True, default=LANGUAGES
)
by_test = click.option(
    "--test", "tests", type=click.Choice(list(SCORERS)), multiple=True, default=list(SCORERS)
)


@click.group()
def main() -> None:
    """Blind tests of the built-in decks.

    A reader sees neither the decks nor DIR/keys. Since pairs.tsv shows solutions, its reader
    does not go on to riddles.tsv. Since the sheets of hands show emotions, theirs do not go on to
    the guesses or to bot-sentences.tsv.
    """


@main.command()
@directory
@seeded
@by_language
@by_test
@click.option(
    "--crossed",
    type=(click.Choice(LANGUAGES), click.Path(exists=True, dir_okay=False, path_type=Path)),
    multiple=True,
    metavar="LANGUAGE FILE",
    help="Crossed riddles for the pairs, as TSV: part1, part2, part3, solution.",
)
def sheets(
    root: Path,
    seed: int,
    languages: tuple[str, ...],
    tests: tuple[str, ...],
    crossed: tuple[tuple[str, Path], ...],
) -> None:
    """Write the sheets to DIR/LANGUAGE and their keys to DIR/keys."""
    rivals = {language: pairs.read_crossed(path) for language, path in crossed}
    for sheet in (Sheet(root, language, test) for language in languages for test in tests):
        match sheet.name:
            case "riddles":
                riddles.write(sheet, decks.riddles(sheet.language), seed)
            case "pairs" if sheet.language not in rivals:
                click.echo(f"No {sheet.path}: it needs --crossed {sheet.language} FILE.", err=True)
                continue
            case "pairs":
                pairs.write(sheet, decks.riddles(sheet.language), rivals[sheet.language], seed)
            case "grammar":
                grammar.write(sheet, decks.piles(sheet.language), seed)
            case "hands" | "bot-hands":
                hands.write(sheet, decks.piles(sheet.language), seed)
            case "family-hands":
                hands.write(sheet, decks.piles(sheet.language, family=True), seed)
            case "bot-sentences":
                bots.write_sentences(sheet, seed)
        click.echo(sheet.path)


@main.command()
@directory
@seeded
@by_language
def guesses(root: Path, seed: int, languages: tuple[str, ...]) -> None:
    """Turn the composed hands into a sheet of sentences for another reader."""
    made = (Sheet(root, each, test) for each in languages for test in ("hands", "family-hands"))
    composed = [sheet for sheet in made if sheet.key_path.exists() and sheet.answers_path.exists()]
    if not composed:
        raise click.ClickException(f"{root} has no hands.answers.tsv beside a sheet of hands.")
    for sheet in composed:
        missing = hands.write_guesses(sheet, seed)
        click.echo(f"{hands.guesses_for(sheet).path} (hands that made no sentence: {missing})")


@main.command()
@directory
@by_language
@by_test
def score(root: Path, languages: tuple[str, ...], tests: tuple[str, ...]) -> None:
    """Print each figure and each miss. Exit with 1 if a bar is missed."""
    wanted = [Sheet(root, language, test) for language in languages for test in tests]
    if not any(sheet.key_path.exists() for sheet in wanted):
        raise click.ClickException(f"{root} has no such sheets: run `sheets` first.")
    met = True
    for sheet in wanted:
        if not sheet.key_path.exists():
            click.echo(f"{sheet.language} {sheet.name}: no sheet")
            continue
        figures = SCORERS[sheet.name](sheet)
        for figure in figures:
            click.echo(f"{sheet.language} {figure}")
        for miss in figures[0].misses:
            click.echo(f"  miss {miss}")
        met &= all(figure.met for figure in figures)
    if not met:
        raise SystemExit(1)
