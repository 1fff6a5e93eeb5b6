"""The errors and warnings of an uploaded deck, row by row."""

from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.widgets import Node, card, grid, note
from gamenight_dashboard.words import Words

API_LANGUAGE = "en"


def problem_list(
    title: Node, problems: list[Json], count: int, words: Words, kind: str = ""
) -> Node:
    titles = (words(f"console.decks.{name}") for name in ("row", "column", "message"))
    rows = [_problem(problem, words) for problem in problems]
    unseen = count - len(problems)
    return card(
        title,
        grid(titles, rows, "problems"),
        note(words("console.decks.more", count=unseen)) if unseen else None,
        kind=kind,
    )


def _problem(problem: Json, words: Words) -> Node:
    """A message that the organizer's language lacks is shown as the API gave it."""
    key, values = f"deck_note.{problem['code']}", problem["values"]
    named = values | ({"column": _column(values["column"], words)} if "column" in values else {})
    sheet = words.get("deck_sheet.name", **values) if "sheet" in values else ""
    message = (
        html.Td([sheet, *words.rich(key, **named)])
        if key in words
        else html.Td(html.Bdi(problem["message"]), lang=API_LANGUAGE)
    )
    place = problem["row"], _column(problem["column"], words)
    return html.Tr([*(html.Td(part or "–") for part in place), message])


def _column(name: str | None, words: Words) -> str | None:
    return words.get(f"deck_column.{name}") or name
