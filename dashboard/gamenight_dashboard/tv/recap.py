"""The recap under an ending. It is asked for apart, and drawn again when the window changes."""

from dash import Dash, Input, Output, State

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Json, Page, Reply
from gamenight_dashboard.fingerprints import digest
from gamenight_dashboard.html import Element
from gamenight_dashboard.recap import report
from gamenight_dashboard.recap.charts import Canvas
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.words import Words

IN_REM = Canvas(type=1.25, height=19.4, names=19)  # As ending.css has it.
OUTPUT = Output("recap", "children")


def connect(app: Dash) -> None:
    app.callback(
        OUTPUT,
        Input("reply", "data"),
        Input("ended", "data"),
        Input("rem", "data"),
        State("page", "data"),
        State("language", "data"),
        prevent_initial_call=True,
    )(draw)


def ended(view: Json, words: Words) -> Json | None:
    """For the `ended` Store. A correction or a new name makes another `story`.

    It has the watch id, since a browser shows where the recap's links lead.
    """
    if not view.get("result"):
        return None
    table = ShownTable(view, words)
    names = [side["name"] for side in (*view["players"], *view["teams"])]
    story = digest([view["id"], view["board"], view["result"], names])
    return {
        "id": table.view.watch_id,
        "story": story,
        "left": sorted(table.left),
        "bots": sorted(table.bots),
        "language": table.view.language,
    }


def ask(ended: Json | None) -> Json | None:
    """The same request for the same story, so that a repaint does not ask again."""
    if not ended:
        return None
    story = ended["story"]
    return bridge.request("GET", f"/sessions/{ended['id']}/recap", tag=story) | {"key": story}


def draw(
    reply: Reply | None, ended: Json | None, rem: float | None, page: Page, language: str
) -> Element | None:
    """`rem` is in pixels, and set once the window has changed."""
    if not ended or not reply or reply["tag"] != ended["story"] or reply["status"] != 200:
        return None
    rem = rem or page["rem"]
    canvas = Canvas(*(length * rem for length in IN_REM))
    marked = ended["left"], ended.get("bots", ()), ended.get("language")
    return report.of_session(reply["body"], ended["id"], Words(language), canvas, *marked)
