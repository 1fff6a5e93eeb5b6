"""Whom Aficionado is waiting for, on the TV and the console alike."""

from gamenight_dashboard.shown_table import ShownTable


def awaited(table: ShownTable) -> list[str]:
    """Not those who may buzz: some of them call out instead, and have no phone."""
    return table.able_to("choose", "read", "answer", "judge")
