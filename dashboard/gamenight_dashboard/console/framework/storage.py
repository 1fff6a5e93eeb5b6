"""The memory as the browser stores it. What cannot be read is passed over, and written back."""

from typing import Any

import msgspec

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.memory import Memory


def read(stored: Any) -> tuple[Memory, Json]:
    """The memory, and the entries that it leaves out: another release may know them."""
    if not isinstance(stored, dict):
        return Memory(), {} if stored is None else {"unread": stored}
    known = {name: stored[name] for name in stored if name in Memory.__struct_fields__}
    unknown = {name: stored[name] for name in stored if name not in known}
    try:
        return msgspec.convert(known, Memory), unknown
    except msgspec.ValidationError:
        readable, unread = _sift(known)
        return msgspec.convert(readable, Memory), unknown | unread


def _sift(known: Json) -> tuple[Json, Json]:
    """The entries that fit their field's type, and those that do not."""
    readable: Json = {}
    unread: Json = {}
    for name, value in known.items():
        if _fits(name, value):
            readable[name] = value
        elif isinstance(value, list) and _fits(name, []):
            readable[name] = [entry for entry in value if _fits(name, [entry])]
            unread[name] = [entry for entry in value if not _fits(name, [entry])]
        elif isinstance(value, dict) and _fits(name, {}):
            readable[name] = {key: value[key] for key in value if _fits(name, {key: value[key]})}
            unread[name] = {key: value[key] for key in value if key not in readable[name]}
        else:
            unread[f"unread_{name}"] = value
    return readable, unread


def written(memory: Memory, unread: Json) -> Json:
    stored: Json = msgspec.to_builtins(memory)
    for name, entries in unread.items():
        if name not in stored:
            stored[name] = entries
        elif isinstance(entries, list):
            stored[name] += entries
        else:
            stored[name] = entries | stored[name]
    return stored


def _fits(name: str, value: object) -> bool:
    try:
        msgspec.convert({name: value}, Memory)
    except msgspec.ValidationError:
        return False
    return True
