"""The room round a table: who is connected, and what the audience makes of each turn."""

from collections import Counter
from collections.abc import Container, Mapping

from gamenight.games.game import CrowdAnswer
from gamenight.games.views import PlayerId
from gamenight.sessions.moves import unless_playing
from gamenight.sessions.refusals import StaleTurn
from gamenight.sessions.table import Table
from gamenight.sessions.views import CrowdTally, Status

MOST_AUDIENCE = 1_000


def connected(table: Table, streaming: Container[PlayerId]) -> tuple[PlayerId, ...]:
    return tuple(player.id for player in table.present if player.bot or player.id in streaming)


def held_up_by(table: Table, streaming: Container[PlayerId]) -> tuple[str, ...]:
    """The names of the people whom the game is waiting for, and whose phones are away."""
    if table.status is not Status.PLAYING:
        return ()
    here, awaited = connected(table, streaming), table.game.awaited(table.session.state, table.ctx)
    return tuple(table.player(player).name for player in awaited if player not in here)


def mark(table: Table, answer: CrowdAnswer) -> str:
    if answer.turn != table.turn:
        raise StaleTurn(f"It is turn {table.turn} now; look at the view again.")
    if refusal := unless_playing(table):
        raise refusal
    return table.game.mark(table.session.state, answer, table.ctx)


def tally(table: Table, marks: Mapping[str, str]) -> tuple[CrowdTally | None, dict[str, bool]]:
    """Of the last settled turn, from each member's mark; and whether each was right."""
    if not table.last:
        return None, {}
    key, counts = table.game.answer_key(table.last, table.session.options), Counter(marks.values())
    emotions = {emotion: counts[emotion] for emotion in key.counted} or None
    right = {member: given == key.right for member, given in marks.items()}
    return CrowdTally(table.last.turn, len(marks), counts[key.right], emotions), right
