"""The API's problems, in an organizer's words."""

from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework.state import Console


class Mistake(Exception):
    """Something typed that cannot be sent. Its text is for the organizer."""


def code_of(reply: Reply) -> str:
    return str((reply["body"] or {}).get("code"))


def explain(console: Console, reply: Reply) -> None:
    console.desk.notice = in_words(console, reply)


def in_words(console: Console, reply: Reply) -> str:
    code = code_of(reply)
    return console.words.get(f"console.error.{code}") or console.words.error(code)
