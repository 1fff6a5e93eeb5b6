"""The TV's panel of Aficionado, played with our cards."""

from gamenight.games.aficionado.views import AficionadoBoard, AficionadoTurn
from gamenight_dashboard.games.aficionado import banner, race, riddle
from gamenight_dashboard.games.aficionado.banner import Banner
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv.panel import Scene, TvPanel
from gamenight_dashboard.widgets.clock import clock


class Panel(TvPanel):
    def scene(self, table: ShownTable) -> Scene:
        state: AficionadoBoard = table.board
        now, solved = _banner(table, state), _solved(table, state)
        if solved:
            duties, told = race.Duties(solved.reader), [solved.solution]
            middle = riddle.solved(solved)
        else:
            duties = race.Duties(state.reader, state.floor, state.locked_out)
            told, middle = [*state.parts[-1:], *state.hints[-1:]], riddle.being_read(table, state)
        deadline = None if solved else table.view.deadline
        blocks = [
            race.race(table, state, table.options.target, duties),
            banner.draw(now, table.view.turn, untimed=not deadline),
            clock(deadline),
            *middle,
        ]
        return Scene("aficionado", blocks, " ".join([now.spoken, *told]), now.tune)

    def score(self, table: ShownTable) -> list[object]:
        return race.score(table, table.board)


def _solved(table: ShownTable, state: AficionadoBoard) -> AficionadoTurn | None:
    return state.last if table.view.phase == "revealing" else None


def _banner(table: ShownTable, state: AficionadoBoard) -> Banner:
    def say(key: str, **values: str) -> list[object]:
        return table.words.rich(f"tv.aficionado.{key}", reader=table.label(state.reader), **values)

    if solved := _solved(table, state):
        return banner.settled(table, solved)
    if state.floor:
        name, team = table.name(state.floor), table.players[state.floor].team
        title = say("ole" if team else "buzzed", name=name)
        if table.view.phase == "judging":
            return Banner(title, say("judging"), "urgent")
        detail = say("answering_for", team=table.name(team)) if team else say("answering")
        return Banner(title, detail, "urgent", "buzz")
    match table.view.phase:
        case "choosing":
            return Banner(
                say("choosing"), say("last", solution=state.last.solution) if state.last else ()
            )
        case "open":
            return Banner(say("open"), say("join_up"), "open", "wrong" if state.attempts else None)
        case "reshuffling":
            return Banner(say("reshuffling"))
    return Banner(say("reading"), say("listen"))
