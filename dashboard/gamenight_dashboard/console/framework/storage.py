"""The memory as the browser stores it. What cannot be read is passed over, and written back."""

from typing import Any

import msgspec

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.memory import Memory


def read(stored: Any) -> tuple[Memory, Json]:
    """The memory, and the entries that it leaves out: another release may know them."""
    if not isinstance(stored, dict):
        return Memory(), {} if stored is None else {"unread": stored}
    readable: Json = {}
    unread: Json = {}
    for name, value in stored.items():
        if name not in Memory.__struct_fields__:
            unread[name] = value
        elif _fits(name, value):
            readable[name] = value
        elif isinstance(value, list) and _fits(name, []):
            readable[name] = [entry for entry in value if _fits(name, [entry])]
            unread[name] = [entry for entry in value if not _fits(name, [entry])]
        elif isinstance(value, dict) and _fits(name, {}):
            readable[name] = {key: value[key] for key in value if _fits(name, {key: value[key]})}
            unread[name] = {key: value[key] for key in value if key not in readable[name]}
        else:
            unread[f"unread_{name}"] = value
    return msgspec.convert(readable, Memory), unread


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
