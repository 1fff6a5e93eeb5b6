"""The lobby: how to join, the game in three lines, and the players as they arrive."""

from gamenight.games.registry import GAMES
from gamenight.sessions.views import PlayerView
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv import invitation
from gamenight_dashboard.tv.games import panel_of
from gamenight_dashboard.tv.panel import Scene
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted, listed

PLACES_IN_A_ROW = 3


def scene(table: ShownTable, origin: str) -> Scene:
    count = len(table.present)
    arrived = table.words("tv.players", count=count) if count else table.words("tv.nobody_yet")
    needs = _needs(table)
    blocks = [_door(table, origin), _pitch(table), _arrivals(table, arrived, needs)]
    return Scene("lobby", blocks, " · ".join(filter(None, [arrived, needs])))


def _needs(table: ShownTable) -> str | None:
    game, refusal = GAMES.get(table.view.game), table.view.start_refusal
    if table.in_teams and refusal in ("too_few_players", "bad_teams"):
        return table.words("tv.needs_teams")
    if not game or refusal != "too_few_players":
        return None
    return table.words("tv.needs", count=game.seat_range(table.options)[0] - len(table.present))


def _door(table: ShownTable, origin: str) -> Element:
    if way := invitation.to_table(table, origin):
        return invitation.door(way, table.words)
    if invitation.is_for_watchers(table):
        return invitation.watchers_door(table, origin)
    return invitation.shut(table.words("tv.locked" if table.view.locked else "tv.watching"))


def _pitch(table: ShownTable) -> Element:
    words, game = table.words, table.view.game
    if f"game.{game}.tagline" not in words:
        return html.Section(fitted(table.game_name, Area(56, 10, 6)), className="pitch")
    how = panel_of(table).how_to_play(table)
    steps = [html.Li(fitted(line, Area(16, 8.8, 1.7))) for line in how]
    tagline = fitted(words(f"game.{game}.tagline"), Area(57, 4, 2.8), "", html.H2)
    return html.Section([tagline, html.Ol(steps)], className="pitch")


def _arrivals(table: ShownTable, title: str, needs: str | None) -> Element:
    places = [_arrival(table, player) for player in table.present]
    # The row is filled with free places, and a full row is followed by a free one.
    room = table.view.max_players - len(places)
    free = min(PLACES_IN_A_ROW - len(places) % PLACES_IN_A_ROW, room)
    places += [html.Li(className="free", **marks.DECORATIVE) for _ in range(free)]
    heading = html.H2([title, html.Span([" · ", needs], className="needs") if needs else None])
    return html.Section([heading, html.Ul(places)], className="arrivals")


def _arrival(table: ShownTable, player: PlayerView) -> Element:
    notes = [table.name(player.team)] if player.team else []
    notes += [table.words("tv.child")] if player.child else []
    notes += [table.words("tv.bot")] if player.bot else []
    lines = [fitted(player.name, Area(13, 2.8 if notes else 4.4, 2))]
    if notes:
        lines.append(fitted(listed(notes, " · "), Area(13, 1.7, 1.25), "muted"))
    shown = [table.avatar(player.id), html.Div(lines)]
    return html.Li(shown, id=f"arrival-{player.id}", className="card row")
