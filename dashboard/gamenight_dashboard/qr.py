"""QR codes that open one of our pages on another device."""

from urllib.parse import urlencode

import segno
from dash import html

from gamenight_dashboard.addresses import addresses


def link(path: str, origin: str, *, secret: str = "") -> str:
    """A page's address. A secret goes in the fragment, which a browser never sends."""
    if "?" in path or "#" in path:
        raise ValueError("A link takes a plain path; pass anything private as `secret`.")
    return addresses().public(path, origin) + (f"#{secret}" if secret else "")


def join_address(origin: str) -> str:
    """Where to type a table's code, as short as it can be typed."""
    return link("/play", origin).partition("://")[2]


def invitation_link(code: str, id: str, origin: str) -> str:
    """To a night or a table. Its id spares a look-up, which a hall's wrong codes can shut."""
    return link(f"/play/{code}", origin, secret=urlencode({"id": id}))


def invitation_image(code: str, id: str, origin: str, alt: str) -> html.Img:
    return _drawn(invitation_link(code, id, origin), alt)


def image(path: str, origin: str, alt: str, *, secret: str = "") -> html.Img:
    return _drawn(link(path, origin, secret=secret), alt)


def _drawn(address: str, alt: str) -> html.Img:
    code = segno.make_qr(address, error="m")
    source = code.svg_data_uri(border=3, dark="#1a0f3d", light="#fff", omitsize=True)
    return html.Img(src=source, alt=alt, className="qr")
