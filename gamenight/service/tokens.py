"""Ids, join codes and tokens. Redis holds only the hashes of tokens."""

import hashlib
import hmac
import re
import secrets
from base64 import b64encode, urlsafe_b64encode
from enum import StrEnum

CODE_LENGTH = 5
NIGHT_CODE_LENGTH = 6
# No vowel, nor the letters that stand in for one.
CODE_LETTERS = "BCDFGHJKLMNPQRSTXZ"
_STILL_A_WORD = re.compile(
    "FC?K|FXC|SHT|CNT|DC?K|CC?K|KKK|NGR|NGG|FGT|SLT|BTCH|PSS|SX|XXX|NZ|PD|FDP|NTM|PTN|MRD|STFU"
    "|BRRR|GRRR|PFFT|PHPHT|TSKS|SHHH|HMMM|MMM|ZZZ"
)


class Prefix(StrEnum):
    """The start of an id tells what it names, which saves a look-up."""

    SESSION = "s_"
    SESSION_WATCH = "w_"
    NIGHT = "n_n"
    NIGHT_WATCH = "n_w"
    DECK = "d_"
    WEBHOOK = "wh_"


def new_id(prefix: Prefix) -> str:
    return prefix + secrets.token_urlsafe(15)


def new_code(length: int = CODE_LENGTH) -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(length))
        if not _STILL_A_WORD.search(code):
            return code


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def new_signing_secret() -> str:
    """As Standard Webhooks writes one."""
    return "whsec_" + b64encode(secrets.token_bytes(24)).decode()


def digest(text: str | bytes, size: int = 15) -> str:
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return urlsafe_b64encode(hashlib.sha256(data).digest()[:size]).decode()


def hidden(string: str | None) -> str | None:
    """A `guest` string, as it is stored."""
    return digest(string, 12) if string else None


def derive_token(key: str, salt: str) -> str:
    """A retry wins the same token back from its key and the stored salt. Neither is enough."""
    return (
        "gn_" + urlsafe_b64encode(hmac.digest(key.encode(), salt.encode(), "sha256")[:24]).decode()
    )
