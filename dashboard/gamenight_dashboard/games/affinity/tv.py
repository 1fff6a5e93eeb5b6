"""The TV's panel of Affinity, played with our cards."""

from dataclasses import replace

from gamenight.games.affinity.views import AffinityBoard, AffinityTurn, Sentence, Tracks, Votes
from gamenight.sessions.views import PlayerState
from gamenight_dashboard import html
from gamenight_dashboard.games.affinity import board, circle, crowd, feelings, waits
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv import room
from gamenight_dashboard.tv.panel import Scene, TvPanel
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.clock import clock
from gamenight_dashboard.widgets.typography import Area, fitted, plain


class Panel(TvPanel):
    together = True

    def scene(self, table: ShownTable) -> Scene:
        state: AffinityBoard = table.board
        says = plain(self.headline(table))
        if table.view.phase == "revealing" and state.last:
            now = _revealing(table, state, state.last, says)
        elif state.sentence:
            now = _guessing(table, state, state.sentence, says)
        else:
            now = _composing(table, state, says)
        around = [board.board(state, table.options, table.words), board.tally(state, table.words)]
        return replace(now, blocks=[*around, *now.blocks])

    def headline(self, table: ShownTable) -> list[object]:
        state: AffinityBoard = table.board
        if table.view.phase == "revealing" and state.last:
            verdict = feelings.verdict(state.last, table.words)
            return [
                f"{verdict}. ",
                *feelings.outcome(table.label(state.last.author), state.last, table.words),
            ]
        if state.sentence:
            return [html.Bdi(state.sentence.text)]
        reshuffling = table.view.phase == "reshuffling"
        return [table.words("tv.affinity.reshuffling" if reshuffling else "tv.affinity.compose")]

    def score(self, table: ShownTable) -> list[object]:
        state: Tracks = table.board
        return [table.words("tv.affinity.score", harmony=state.harmony, discord=state.discord)]


def _composing(table: ShownTable, state: AffinityBoard, title: str) -> Scene:
    words, awaited = table.words, waits.awaited(table)
    playing = [player.id for player in table.present if player.state is PlayerState.PLAYING]
    busy = [player for player in playing if player not in state.composed]
    signs = dict.fromkeys(playing, marks.icon("done", words("tv.affinity.done")))
    signs |= dict.fromkeys(busy, marks.icon("quill", words("tv.affinity.composing")))
    count = words("tv.affinity.composed", done=len(playing) - len(busy), total=len(playing))
    waiting = room.waiting_for(table, awaited)
    lines: list[object] = [[count, " · ", *waiting] if waiting else count]
    if state.last:
        lines.append(feelings.outcome(table.label(state.last.author), state.last, words))
    blocks = [
        circle.composing(table, title, lines),
        feelings.choices(table, state.emotions, {}),
        circle.seats(table, signs, busy, awaited),
        clock(table.view.deadline),
    ]
    return Scene("affinity", blocks, f"{title} {plain(waiting)}".strip(), awaited=awaited)


def _guessing(table: ShownTable, state: AffinityBoard, sentence: Sentence, says: str) -> Scene:
    awaited = waits.awaited(table)
    question = circle.question(table, sentence.author, state.totem, awaited)
    text = fitted(sentence.text, Area(64, 13.2, 4.4))
    stage = [
        fitted(question, circle.LINE, "", html.H2),
        html.Div(text, className="paper sentence", lang=table.view.language),
    ]
    signs = _signs(table, sentence.author, state.totem, sentence.votes)
    blocks = [
        html.Div(stage, id=f"sentence-{table.view.turn}", className="stage stack"),
        feelings.choices(table, state.emotions, sentence.votes),
        circle.seats(table, signs, [state.totem], awaited),
        clock(table.view.deadline),
    ]
    return Scene("affinity", blocks, f"{says} {plain(question)}", awaited=awaited)


def _revealing(table: ShownTable, state: AffinityBoard, last: AffinityTurn, says: str) -> Scene:
    words, tally = table.words, table.crowd(last.turn)
    text = fitted(last.text, Area(64, 6.8, 2.7))
    paper = html.Div(text, className="paper", lang=table.view.language)
    # A reader who never guessed is shown with their own vote, like anyone else.
    guesser = None if last.by_vote or not last.guess else last.reader
    blocks = [
        feelings.reveal(table, last, paper),
        html.Ul(hidden=True),
        circle.seats(table, _signs(table, last.author, guesser, last.votes), []),
        crowd.shares(tally, state, last.emotion, words) if tally else clock(None),
    ]
    if tally:
        says = f"{says} {words('tv.crowd')}. {crowd.verdict(tally, words)}"
    return Scene("affinity", blocks, says, feelings.tune(last), revealed=last.turn)


def _signs(table: ShownTable, author: str, totem: str | None, votes: Votes) -> dict[str, Element]:
    faces = {p: feelings.face(vote, feelings.named(vote, table.words)) for p, vote in votes.items()}
    return {**faces, **circle.roles(table, author, totem)}
