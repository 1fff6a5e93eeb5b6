"""QR codes that open one of our pages on another device."""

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


def image(path: str, origin: str, alt: str, *, secret: str = "") -> html.Img:
    code = segno.make_qr(link(path, origin, secret=secret), error="m")
    source = code.svg_data_uri(border=3, dark="#1a0f3d", light="#fff", omitsize=True)
    return html.Img(src=source, alt=alt, className="qr")
