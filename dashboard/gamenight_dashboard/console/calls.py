"""Names for Python functions, so that a button, a reply or a dialog can say what runs next."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

Function = TypeVar("Function", bound=Callable[..., Any])

_HANDLERS: dict[str, Callable[..., Any]] = {}


class Call(Struct, frozen=True):
    """A handler and its arguments, as JSON that the browser can hold."""

    name: str
    args: dict[str, Any] = {}

    def run(self, *first: object) -> Any:
        return _HANDLERS[self.name](*first, **self.args)


def handler(function: Function) -> Function:
    """Let the browser name this function. A handler has no effect but on its own console."""
    _HANDLERS[_name(function)] = function
    return function


def call(function: Callable[..., Any], /, **args: object) -> Call:
    name = _name(function)
    if name not in _HANDLERS:
        raise LookupError(f"{name} is not a @handler.")
    return Call(name, args)


def _name(function: Callable[..., Any]) -> str:
    return f"{function.__module__.removeprefix(f'{__package__}.')}.{function.__name__}"
