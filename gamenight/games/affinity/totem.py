"""Who reads whose sentence, and in what order."""

from collections.abc import Container

from msgspec.structs import replace

from gamenight.games.affinity.race import AnyRace, Phase, Race, RaceContext, end_round
from gamenight.games.affinity.views import Emotion
from gamenight.games.views import PlayerId


def begin_round(race: AnyRace, ctx: RaceContext) -> AnyRace:
    """Late joiners come in, and each round opens one seat later than the last."""
    opener = ctx.after(race.opener, ctx.present) if race.round else None
    return replace(
        race,
        turn=race.turn + 1,
        round=race.round + 1,
        phase=Phase.COMPOSING,
        playing=ctx.present,
        opener=opener or race.opener,
    )


def holder(race: Race, ctx: RaceContext) -> PlayerId | None:
    """Each sentence goes to the author's right."""
    if race.result or race.phase is Phase.RESHUFFLING:
        return None
    if race.phase is Phase.GUESSING:
        return ctx.after(race.unread[0], race.playing)
    if race.phase is Phase.REVEALING:
        return race.last.reader if race.last else None
    return next(ctx.lap(race.opener, race.playing), None)


def begin_reading(race: AnyRace, authors: Container[PlayerId], ctx: RaceContext) -> AnyRace:
    """The opener reads the sentence of the seat before theirs, and so on round the table."""
    holders = list(ctx.lap(race.opener, race.playing))
    unread = tuple(author for author in holders[-1:] + holders[:-1] if author in authors)
    opener = holders[0] if holders else race.opener
    return next_sentence(replace(race, opener=opener, unread=unread), ctx)


def next_sentence(race: AnyRace, ctx: RaceContext) -> AnyRace:
    if not race.unread or len(race.playing) < 2:
        return end_round(race, ctx)
    return replace(race, turn=race.turn + 1, phase=Phase.GUESSING)


def leave(race: AnyRace, player: PlayerId, ctx: RaceContext) -> AnyRace:
    """A leaver's unscored sentence is dropped, and so is one with nobody left to read it."""
    after = replace(
        race,
        playing=tuple(other for other in race.playing if other != player),
        unread=tuple(author for author in race.unread if author != player),
    )
    if race.phase is Phase.GUESSING and (race.unread[0] == player or len(after.playing) < 2):
        return next_sentence(after, ctx)
    return after


def tracks(
    race: Race, ctx: RaceContext
) -> tuple[int, int, int, int, tuple[Emotion, ...], PlayerId | None]:
    """The fields of `Tracks`, with which a board begins."""
    emotions = ctx.options.emotions
    return race.round, race.harmony, race.discord, race.jokers, emotions, holder(race, ctx)
