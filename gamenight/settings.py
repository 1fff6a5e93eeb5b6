"""An installation's settings, read from the environment."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any, Literal, Self
from urllib.parse import SplitResult, urlsplit

SENTINEL_PORT = 26379


class SettingsError(Exception):
    """A setting that cannot be used. The message is one line, and names the setting."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    redis_url: str | None = field(default=None, repr=False)
    key_prefix: str = "gamenight"
    sentinels: tuple[tuple[str, int], ...] = ()
    sentinel_master: str = "gamenight"
    sentinel_password: str | None = field(default=None, repr=False)
    min_replicas: int = 0
    operator_key: str | None = field(default=None, repr=False)
    create_key: str | None = field(default=None, repr=False)
    public_url: str | None = None
    api_url: str | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    cors_origins: tuple[str, ...] = ()
    webhook_networks: tuple[IPv4Network | IPv6Network | Literal["public"], ...] = ()
    rate_limits: bool = True
    keep_days: float = 90.0
    log_level: str | None = None
    log_format: str | None = None

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        """An empty variable counts as unset, since Compose passes unset ones that way."""
        values: dict[str, Any] = {}
        for name, parse in _PARSERS.items():
            if text := environment.get(variable(name), "").strip():
                try:
                    values[name] = parse(text)
                except ValueError as error:
                    raise SettingsError(f"{variable(name)} {error}") from None
        settings = cls(**values)
        if settings.create_key and settings.create_key == settings.operator_key:
            raise SettingsError("GAMENIGHT_CREATE_KEY must differ from GAMENIGHT_OPERATOR_KEY.")
        if settings.sentinels and (settings.redis_url or "").startswith("unix:"):
            raise SettingsError("GAMENIGHT_SENTINELS cannot be used with a unix:// REDIS_URL.")
        return settings


def variable(name: str) -> str:
    """The environment variable behind a field of `Settings`."""
    return "REDIS_URL" if name == "redis_url" else f"GAMENIGHT_{name.upper()}"


def _split_url(text: str, expected: str) -> SplitResult:
    try:
        url = urlsplit(text)
        _ = url.port
    except ValueError:
        raise ValueError(expected) from None
    return url


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _redis_url(text: str) -> str:
    # The value may hold a password, so the message does not repeat it.
    expected = "must be redis://HOST:PORT/DB, rediss://HOST:PORT/DB or unix:///PATH."
    url = _split_url(text, expected)
    if text.startswith("unix://") and url.path:
        return text
    if text.startswith(("redis://", "rediss://")) and re.fullmatch(r"/?[0-9]*", url.path):
        return text
    raise ValueError(expected)


def _name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_.:-]{1,64}", text):
        raise ValueError(f"must be 1 to 64 letters, digits or any of _ . : -, not {text!r}.")
    return text


def _sentinel(text: str) -> tuple[str, int]:
    expected = "must list HOST:PORT addresses, separated by commas."
    url = _split_url(f"//{text}", expected)
    if not url.hostname or url.netloc != text or "@" in text:
        raise ValueError(expected)
    return url.hostname, url.port or SENTINEL_PORT


def _key(text: str) -> str:
    if not re.fullmatch(r"[!-~]{8,256}", text):
        raise ValueError("must be 8 to 256 ASCII characters, with no space.")
    return text


def _web_url(text: str) -> str:
    expected = f"must be an address such as https://example.org/games, not {text!r}."
    url = _split_url(text, expected)
    plain = re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~-]+)*/?", text, re.ASCII)
    if not plain or not url.hostname:
        raise ValueError(expected)
    return text.rstrip("/")


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise ValueError(f"must list networks such as 10.0.0.0/8, not {text!r}.") from None


def _webhook_network(text: str) -> IPv4Network | IPv6Network | Literal["public"]:
    try:
        return "public" if text.lower() == "public" else ip_network(text)
    except ValueError:
        wanted = "public, addresses, or networks by their first address, such as 10.0.0.0/8"
        raise ValueError(f"must list {wanted}, not {text!r}.") from None


def _origin(text: str) -> str:
    if not re.fullmatch(r"\*|[a-z][a-z+.-]*://[\w.:\[\]-]+/?", text, re.ASCII):
        raise ValueError(f"must be * or list origins such as https://example.org, not {text!r}.")
    return text.rstrip("/").lower()


def _choice(text: str, *words: str) -> str:
    if text.lower() not in words:
        raise ValueError(f"must be {' or '.join(words)}, not {text!r}.")
    return text.lower()


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", text):
        raise ValueError(f"must be a whole number from 0 to 99, not {text!r}.")
    return int(text)


def _days(text: str) -> float:
    expected = f"must be a number of days above 0 and up to 36500, not {text!r}."
    try:
        days = float(text)
    except ValueError:
        raise ValueError(expected) from None
    if not 0 < days <= 36_500:
        raise ValueError(expected)
    return days


_PARSERS: dict[str, Callable[[str], object]] = {
    "redis_url": _redis_url,
    "key_prefix": _name,
    "sentinels": lambda text: tuple(map(_sentinel, _items(text))),
    "sentinel_master": _name,
    "sentinel_password": str,
    "min_replicas": _count,
    "operator_key": _key,
    "create_key": _key,
    "public_url": _web_url,
    "api_url": _web_url,
    "trusted_proxies": lambda text: tuple(map(_network, _items(text))),
    "cors_origins": lambda text: tuple(map(_origin, _items(text))),
    "webhook_networks": lambda text: tuple(map(_webhook_network, _items(text))),
    "rate_limits": lambda text: _choice(text, "on", "off") == "on",
    "keep_days": _days,
    "log_level": lambda text: _choice(text, "debug", "info", "warning", "error"),
    "log_format": lambda text: _choice(text, "json", "text"),
}
