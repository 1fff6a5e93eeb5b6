"""The QR codes and links that bring another device in."""

from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from gamenight_dashboard import html, qr
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import sheet
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, card, note, present
from gamenight_dashboard.console.parts import links
from gamenight_dashboard.console.parts.address import private_link
from gamenight_dashboard.console.parts.guests import why_closed
from gamenight_dashboard.console.parts.navigation import page_link
from gamenight_dashboard.shown_table import ShownTable


def on_stage(console: Console, table: ShownTable) -> Node:
    invite = _to_table(console, table)
    return card(None, invite, loopback_notice(console), kind=f"tinted {table.view.game}")


@handler
def invite_dialog(console: Console, session: str) -> Node:
    title, invite = console.words("console.invite.open"), _to_table(console, console.table(session))
    return sheet(
        console, title, invite, loopback_notice(console), *links.to_table(console, session)
    )


def night_on_stage(console: Console) -> Node:
    return card(None, _to_night(console), loopback_notice(console))


@handler
def night_dialog(console: Console) -> Node:
    title, invite = console.words("console.invite.open"), _to_night(console)
    return sheet(console, title, invite, loopback_notice(console), *links.to_night(console))


@handler
def guest_dialog(console: Console, guest: str, token: str) -> Node:
    night = console.night()
    title = console.words.rich("console.invite.seat_title", name=console.guest(guest).label)
    secret = urlencode({"id": night.id, "guest": guest, "token": token})
    return sheet(console, title, *_private(console, "guest", f"/play/{night.code}", secret))


@handler
def seat_dialog(console: Console, code: str, name: str, token: str) -> Node:
    title = console.words.rich("console.invite.seat_title", name=name)
    return sheet(console, title, *_private(console, "seat", f"/play/{code}", f"token={token}"))


def hand_over(console: Console) -> Node:
    tap = intents.dialog(call(console_dialog))
    return button(console.words("console.invite.console_title"), tap, "quiet")


@handler
def console_dialog(console: Console) -> Node:
    secret = private_link(console.evening) if console.evening else ""
    title = console.words("console.invite.console_title")
    return sheet(console, title, *_private(console, "console", "/", secret))


def loopback_notice(console: Console) -> Node:
    if not _is_loopback(urlsplit(qr.link("/", console.page["origin"])).hostname or ""):
        return None
    words = console.words
    commands = {"command": html.Code("gamenight --lan"), "make": html.Code("make run LAN=1")}
    advice = words.rich("console.invite.loopback_fix", **commands)
    return html.P([html.B(words("console.invite.loopback")), " ", *advice], className="warning")


def _is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _to_table(console: Console, table: ShownTable) -> Node:
    closed = why_closed(table)
    if closed and table.deals_cards and not table.view.result:
        closed = f"{closed} {console.words('console.invite.to_audience')}"
    return _invite(console, table.view.code or "", table.id, "qr", closed)


def _to_night(console: Console) -> Node:
    night = console.night()
    closed = console.words("console.night.locked_text") if night.locked else None
    return _invite(console, night.code or "", night.id, "qr_night", closed)


def _invite(console: Console, code: str, to: str, alt: str, closed: str | None) -> Node:
    words, origin = console.words, console.page["origin"]
    joining = page_link(words("console.invite.join"), f"/play/{code}#id={to}")
    steps = [
        html.H2(words("console.invite.title")),
        note(words.rich("console.invite.or_type", address=html.B(qr.join_address(origin)))),
        html.P(code, className="join-code"),
        note(closed) if closed else joining,
    ]
    image = qr.invitation_image(code, to, origin, words(f"console.invite.{alt}"))
    return html.Div([image, html.Div(steps)], className="invite")


def _private(console: Console, what: str, path: str, secret: str) -> list[Node]:
    words, origin = console.words, console.page["origin"]
    link = qr.link(path, origin, secret=secret)
    parts = [
        html.P(words(f"console.invite.{what}_text")),
        qr.image(path, origin, words("console.invite.qr_private"), secret=secret),
        links.copyable(words, link, words("console.links.private"), "private-link"),
        loopback_notice(console),
    ]
    return present(parts)
