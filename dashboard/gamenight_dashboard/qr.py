"""QR codes that open one of our pages on another device."""

from functools import lru_cache
from urllib.parse import urlencode

import segno

from gamenight_dashboard import effort, html
from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.html import Element

# A code costs as much to make as this many letters, for each one of its address.
LETTERS_A_LETTER = 500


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


def audience_link(watch_id: str, origin: str) -> str:
    return link("/play/", origin, secret=urlencode({"watch": watch_id}))


def invitation_image(code: str, id: str, origin: str, alt: str) -> Element:
    return html.Img(src=_kept(invitation_link(code, id, origin)), alt=alt, className="qr")


def audience_image(watch_id: str, origin: str, alt: str) -> Element:
    return html.Img(src=_kept(audience_link(watch_id, origin)), alt=alt, className="qr")


def image(path: str, origin: str, alt: str, *, secret: str = "") -> Element:
    return html.Img(src=_drawn(link(path, origin, secret=secret)), alt=alt, className="qr")


def _drawn(address: str) -> str:
    effort.spend(LETTERS_A_LETTER * len(address))
    code = segno.make_qr(address, error="m")
    return code.svg_data_uri(border=3, dark="#1a0f3d", light="#fff", omitsize=True)


# A TV asks for its invitation at every paint. A private link, which holds a token, is not kept.
_kept = lru_cache(maxsize=256)(_drawn)
