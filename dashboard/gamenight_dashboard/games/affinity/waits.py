"""Whom Affinity is waiting for, on the TV and the console alike."""

from gamenight_dashboard.shown_table import ShownTable


def awaited(table: ShownTable) -> list[str]:
    """A bot with the totem waits for the people's votes."""
    if table.board.totem in table.bots:
        voters = (player for player in table.able_to("vote") if player not in table.bots)
        if silent := [voter for voter in voters if voter not in table.board.sentence.votes]:
            return silent
    return table.able_to("compose", "guess")
