"""The TV's panel of the printed Aficionado: its namesake's race, without the cards."""

from gamenight.games.aficionado_box.views import AficionadoBoxBoard
from gamenight_dashboard import html
from gamenight_dashboard.games.aficionado import banner, race, tv
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv.panel import Scene
from gamenight_dashboard.widgets.typography import Area, fitted, plain


class Panel(tv.Panel):
    def scene(self, table: ShownTable) -> Scene:
        state: AficionadoBoxBoard = table.board
        opening = banner.Banner([table.words("tv.aficionado-box.first")])
        news = banner.settled(table, state.last) if state.last else opening
        reading = table.words.rich("tv.aficionado.reading", reader=table.label(state.reader))
        reader = [table.avatar(state.reader), fitted(reading, Area(42, 14, 5), "", html.H2)]
        blocks = [
            race.race(table, state, table.options.target, race.Duties(state.reader)),
            banner.draw(news, table.view.turn),
            html.Div(reader, id=f"reader-{state.reader}", className="spotlight card stack"),
        ]
        return Scene("aficionado boxed", blocks, f"{news.spoken} {plain(reading)}", news.tune)
