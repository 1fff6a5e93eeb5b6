"""Names for Python functions, so that a button, a reply or a dialog can say what runs next."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

Function = TypeVar("Function", bound=Callable[..., Any])

_HANDLERS: dict[str, Callable[..., Any]] = {}


class UnknownHandler(LookupError):
    """A tab that another release drew may name one."""


class Call(Struct, frozen=True):
    """A handler and its arguments, as JSON that the browser can hold."""

    name: str
    args: dict[str, Any] = {}

    def run(self, *first: object) -> Any:
        # `assets/inbox.js`, and a tab that release 1.0 drew, put a module before the name.
        name = self.name.rpartition(".")[2]
        if name not in _HANDLERS:
            raise UnknownHandler(name)
        return _HANDLERS[name](*first, **self.args)


def handler(function: Function) -> Function:
    """Let the browser name this function. A handler has no effect but on its own console."""
    if _HANDLERS.setdefault(function.__name__, function) is not function:
        raise ValueError(f"Two handlers are named {function.__name__}. Rename the new one.")
    return function


def call(function: Callable[..., Any], /, **args: object) -> Call:
    if _HANDLERS.get(function.__name__) is not function:
        raise LookupError(f"{function.__name__} is not a @handler.")
    return Call(function.__name__, args)
