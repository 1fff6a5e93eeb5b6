"""The page's address: the place in its query, and the private link in its fragment."""

import re
from urllib.parse import parse_qsl

from gamenight_dashboard.console.framework.calls import handler
from gamenight_dashboard.console.framework.memory import Evening, EveningKind
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.parts import earlier, own_decks

PLACES = ("game", "night", "table", "recap", "decks", "deck")
ID = re.compile(r"[\w-]{1,200}", re.ASCII)
TOKEN = re.compile(r"[\w.~-]{1,400}", re.ASCII)


@handler
def arrive(console: Console, query: str, fragment: str) -> None:
    """The page was opened, or the Back button or a pasted link changed its address."""
    asked = dict(parse_qsl(query))
    console.go(**{part: asked[part] for part in PLACES if ID.fullmatch(asked.get(part, ""))})
    console.memory.language = asked.get("lang", console.memory.language)
    if deck := console.memory.deck(asked.get("play")):
        # The editor's button. The address then loses `play`, so Back opens no second lobby.
        console.go(deck=deck.id)
        own_decks.play(console, deck.id)
    if fragment:
        _follow_private_link(console, dict(parse_qsl(fragment)))


def private_link(evening: Evening) -> str:
    """The fragment that hands an evening to another browser."""
    link, leads = f"{evening.kind}={evening.id}&token={evening.token}", earlier.leads_of(evening)
    return f"{link}&earlier={'.'.join(leads)}" if leads else link


def _follow_private_link(console: Console, link: dict[str, str]) -> None:
    kind: EveningKind = "night" if "night" in link else "game"
    wanted, token = link.get(kind, ""), link.get("token", "")
    if not (ID.fullmatch(wanted) and TOKEN.fullmatch(token)):
        console.desk.notice = console.words("console.lost.broken_link")
        return
    known = console.memory.evening(wanted)
    if known is None:
        console.memory.evenings.insert(0, Evening(kind, wanted, token))
    elif known.refused:
        # A token that works is never replaced: it may be the only copy.
        known.token, known.refused = token, False
    console.go(**{str(kind): wanted})
    leads = link.get("earlier", "").split(".")[: earlier.MOST_LEADS]
    earlier.trace(console, wanted, [lead for lead in leads if ID.fullmatch(lead)])
