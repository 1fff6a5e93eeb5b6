"""The TV's panel of Aficionado, played with our cards."""

from gamenight.games.aficionado.views import AficionadoBoard, AficionadoOptions, AficionadoTurn
from gamenight_dashboard import html
from gamenight_dashboard.games.aficionado import banner, race, riddle, waits
from gamenight_dashboard.games.aficionado.banner import Banner
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv import room
from gamenight_dashboard.tv.panel import Scene, TvPanel
from gamenight_dashboard.widgets.clock import clock


class Panel(TvPanel):
    def scene(self, table: ShownTable) -> Scene:
        state: AficionadoBoard = table.board
        if table.view.phase == "revealing" and state.last:
            return _solved(table, state, state.last)
        return _unsolved(table, state)

    def how_to_play(self, table: ShownTable) -> list[str]:
        if isinstance(table.options, AficionadoOptions) and table.options.narrator:
            return [table.words(f"tv.aficionado.narrated.how.{n}") for n in (1, 2, 3)]
        return super().how_to_play(table)

    def score(self, table: ShownTable) -> list[object]:
        return race.score(table, table.board)


def _solved(table: ShownTable, state: AficionadoBoard, last: AficionadoTurn) -> Scene:
    now, crowd = banner.settled(table, last), _crowd(table, last)
    blocks = [
        race.race(table, state, table.options.target, race.Duties(last.reader)),
        banner.draw(now, table.view.turn, untimed=True),
        clock(None),
        *riddle.solved(last, crowd, table.view.language),
    ]
    says = " ".join(filter(None, [now.spoken, last.solution, crowd]))
    return Scene("aficionado", blocks, says, now.tune, revealed=last.turn)


def _crowd(table: ShownTable, last: AficionadoTurn) -> str | None:
    if not (tally := table.crowd(last.turn)):
        return None
    share = room.percent(tally.right, tally.answers, table.words)
    return table.words("tv.aficionado.crowd", count=tally.right, answers=tally.answers, share=share)


def _unsolved(table: ShownTable, state: AficionadoBoard) -> Scene:
    now, awaited, deadline = _banner(table, state), waits.awaited(table), table.view.deadline
    # While any one of them is there, the riddle can go on.
    if awaited and set(awaited) <= table.away:
        now = now._replace(detail=room.waiting_for(table, awaited))
    duties = race.Duties(state.reader, state.floor, state.locked_out, awaited)
    blocks = [
        race.race(table, state, table.options.target, duties),
        banner.draw(now, table.view.turn, untimed=not deadline),
        clock(deadline),
        *riddle.being_read(table, state),
    ]
    says = " ".join([now.spoken, *state.parts[-1:], *state.hints[-1:]])
    narration = [*state.parts, *state.hints] if table.options.narrator else []
    return Scene("aficionado", blocks, says, now.tune, narration=narration, awaited=awaited)


def _banner(table: ShownTable, state: AficionadoBoard) -> Banner:
    def say(key: str, **values: object) -> list[object]:
        return table.words.rich(f"tv.aficionado.{key}", reader=table.label(state.reader), **values)

    def recall(last: AficionadoTurn) -> list[object]:
        return say("last", solution=html.Bdi(last.solution, lang=table.view.language))

    narrated = table.options.narrator
    if state.floor:
        name, team = table.name(state.floor), table.players[state.floor].team
        title = say("ole" if team else "buzzed", name=name)
        if table.view.phase == "judging":
            return Banner(title, say("judging"), "urgent")
        detail = say("answering_for", team=table.name(team)) if team else say("answering")
        return Banner(title, detail, "urgent", "buzz")
    match table.view.phase:
        case "choosing":
            return Banner(say("choosing"), recall(state.last) if state.last else ())
        case "open":
            title = say("narrated.open" if narrated else "open")
            return Banner(title, say("join_up"), "open", "wrong" if state.attempts else None)
        case "reshuffling":
            return Banner(say("reshuffling"))
    # With no reveal and nobody choosing, this is the last solution's only chance to be seen.
    if narrated and state.last and table.options.reveal_seconds == 0:
        return Banner(say("reading"), recall(state.last))
    return Banner(say("reading"), say("listen"))
