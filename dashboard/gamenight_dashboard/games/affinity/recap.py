"""Affinity's recap."""

from collections import Counter

from gamenight.games.affinity.views import AffinityRecap, Emotion, TracksRecap
from gamenight_dashboard.games.affinity.feelings import named, outcome
from gamenight_dashboard.html import Element
from gamenight_dashboard.recap.charts import Axis, Cell, Charts, Series
from gamenight_dashboard.recap.quotes import Quote, quotes
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets.palette import COLOURS

MOST_PLAYERS = 10  # Eight sit at once, and more have played only if some left.


def story(recap: AffinityRecap, charts: Charts) -> list[Element]:
    words, names = charts.words, _names(recap, charts)
    sentences = [
        Quote(turn.text, outcome(names[turn.author], turn, words), charts.cards_language)
        for turn in recap.turns
    ]
    return [*figures(recap, charts), quotes(words("recap.affinity.sentences"), sentences)]


def figures(recap: TracksRecap, charts: Charts) -> list[Element]:
    return [_tracks(recap, charts), _understanding(recap, charts), _confusions(recap, charts)]


def score(table: ShownTable) -> list[object]:
    """The two tracks, and the players unless they are named as its winners."""
    state, result = table.board, table.view.result
    tracks = table.words("tv.affinity.score", harmony=state.harmony, discord=state.discord)
    if result and result.winners:
        return [tracks]
    return [tracks, " · ", table.roll(table.players, MOST_PLAYERS)]


def _names(recap: TracksRecap, charts: Charts) -> dict[str, str]:
    return charts.names({player.id: player.name for player in recap.players})


def _tracks(recap: TracksRecap, charts: Charts) -> Element:
    words, first = charts.words, recap.timeline[0]
    # Each sentence moves one token one step, so the rest of Discord's is the Expert head start.
    head_start = first.harmony + first.discord - 1
    steps = {
        "harmony": [0, *(point.harmony for point in recap.timeline)],
        "discord": [head_start, *(point.discord for point in recap.timeline)],
    }
    lines = [Series(words(f"tv.track.{side}"), COLOURS[side], steps[side]) for side in steps]
    return charts.lines(words("recap.affinity.tracks"), words("recap.affinity.sentence"), lines)


def _understanding(recap: TracksRecap, charts: Charts) -> Element:
    words, names = charts.words, _names(recap, charts)
    involvement = Counter(dict.fromkeys(names, 0))
    for pair in recap.understanding:
        involvement.update({pair.author: pair.total, pair.guesser: pair.total})
    most_involved = dict(involvement.most_common(MOST_PLAYERS))
    shown = {player: name for player, name in names.items() if player in most_involved}
    cells = {
        (pair.author, pair.guesser): Cell(
            pair.right / pair.total,
            f"{pair.right}/{pair.total}",
            words(
                "recap.affinity.understood",
                author=names[pair.author],
                listener=names[pair.guesser],
                right=pair.right,
                total=pair.total,
            ),
        )
        for pair in recap.understanding
        if pair.total
    }
    return charts.grid(
        words("recap.affinity.understanding"),
        Axis(words("recap.affinity.author"), list(shown.values())),
        Axis(words("recap.affinity.listener"), list(shown.values())),
        [[cells.get((author, guesser)) for guesser in shown] for author in shown],
        left_out=len(names) - len(shown),
    )


def _confusions(recap: TracksRecap, charts: Charts) -> Element:
    words = charts.words
    counts = Counter({(pair.emotion, pair.guess): pair.count for pair in recap.confusions})
    seen = {emotion for pair in counts for emotion in pair}
    meant = [emotion for emotion in Emotion if emotion in seen]
    guessed = [emotion for emotion in (*Emotion, None) if emotion in seen]

    def cell(emotion: Emotion, guess: Emotion | None) -> Cell:
        count = counts[emotion, guess]
        told = {"emotion": named(emotion, words), "guess": named(guess, words), "count": count}
        meaning = words("recap.affinity.confused", **told)
        return Cell(count / max(counts.values()), str(count), meaning)

    return charts.grid(
        words("recap.affinity.confusions"),
        Axis(words("recap.affinity.meant"), [named(emotion, words) for emotion in meant]),
        Axis(words("recap.affinity.guessed"), [named(guess, words) for guess in guessed]),
        [[cell(emotion, guess) for guess in guessed] for emotion in meant],
    )
