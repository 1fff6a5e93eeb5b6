"""One table on the TV."""

from dataclasses import replace

from gamenight.sessions.views import Status
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv import ending, invitation, lobby
from gamenight_dashboard.tv.games import panel_of
from gamenight_dashboard.tv.header import header
from gamenight_dashboard.tv.panel import Scene
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.clock import stopped_at
from gamenight_dashboard.widgets.typography import Area, fitted


def scene(table: ShownTable, origin: str) -> Scene:
    view = table.view
    if view.result:
        shown = ending.scene(table, view.result)
    elif view.status is Status.LOBBY:
        shown = lobby.scene(table, origin)
    else:
        shown = _with_curtain(table, panel_of(table).scene(table), origin)
    playing = view.status in (Status.PLAYING, Status.PAUSED)
    way = invitation.to_table(table, origin) if playing else None
    blocks: list[Element] = [header(table, invitation.invite(way, table.words) if way else None)]
    if playing and invitation.is_for_watchers(table):
        blocks.append(invitation.watchers_corner(table, origin))
    awaited = [player for player in shown.awaited if player in table.on_phones]
    return replace(shown, blocks=[*blocks, *shown.blocks], awaited=awaited)


def _with_curtain(table: ShownTable, game: Scene, origin: str) -> Scene:
    """The game, with the reason if it has come to a halt. Its scores stay in sight."""
    view, words = table.view, table.words
    if view.status is not Status.PAUSED and not table.is_full:
        return replace(game, blocks=[*game.blocks, html.Div(hidden=True)])
    title, why = words("status.paused"), table.why_paused("pause")
    way = invitation.to_table(table, origin) if table.pause_cause == "too_few_players" else None
    if table.is_full:
        title, why, way = words("status.full"), words.error("session_full"), None
    wanted = way if way and not way.no_seat else None
    emblem = invitation.qr_code(wanted, words) if wanted else marks.icon("pause")
    told: list[Element] = [html.H2(title), fitted(why, Area(25 if wanted else 34, 8.4, 2.2))]
    if view.remaining_seconds:
        kept = words("tv.time_kept", time=stopped_at(view.remaining_seconds))
        told.append(html.P(kept, className="loud"))
    curtain = html.Div([emblem, html.Div(told, className="stack")], className="curtain card row")
    return replace(game, blocks=[*game.blocks, curtain], says=f"{title}. {why}", tune=None)
