"""Links to send to someone, each with a button that `assets/copy.js` works."""

from gamenight_dashboard import html, qr
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, note, row
from gamenight_dashboard.words import Words


def to_table(console: Console, session: str) -> list[Node]:
    table, origin = console.table(session), console.page["origin"]
    view, watchers = table.view, "watchers" if table.deals_cards else "box_watchers"
    return [
        _offer(console.words, "players", qr.invitation_link(view.code or "", view.id, origin)),
        _offer(console.words, watchers, qr.audience_link(view.watch_id, origin)),
        _offer(console.words, "tv", qr.link(f"/tv/{view.watch_id}", origin)),
    ]


def to_night(console: Console) -> list[Node]:
    """An audience belongs to one table, so a night's watchers have its TV."""
    night, origin = console.night(), console.page["origin"]
    return [
        _offer(console.words, "guests", qr.invitation_link(night.code or "", night.id, origin)),
        _offer(console.words, "night_tv", qr.link(f"/tv/{night.watch_id}", origin)),
    ]


def copyable(words: Words, link: str, label: str, kind: str = "") -> Node:
    marks: Json = {
        "aria-label": label,
        "data-copied": words("console.links.copied"),
        "data-not-copied": words("console.links.not_copied"),
    }
    copy = html.Button(words("console.links.copy"), type="button", className="button", **marks)
    parts = row(html.Code(link, className=kind), copy)
    return html.Div([parts, html.P(role="status")], className="copyable")


def _offer(words: Words, who: str, link: str) -> Node:
    key = f"console.links.{who}"
    copy = copyable(words, link, words(f"{key}.copy"))
    parts = [html.H3(words(f"{key}.title")), note(words(f"{key}.text")), copy]
    return html.Div(parts, className="link")
