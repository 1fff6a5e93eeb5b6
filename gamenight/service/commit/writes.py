"""A request that writes, and the receipt by which a retry of it acts only once."""

import msgspec
from msgspec import Struct

from gamenight.service.callers import Caller
from gamenight.service.commit.allowances import Allowance
from gamenight.service.commit.limits import Toll
from gamenight.service.errors import IdempotencyConflict
from gamenight.service.service import Service
from gamenight.service.tokens import derive_token, digest, new_secret
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind


class Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A hash of the request's body, the id of what it made, and the salt of the token it gave."""

    body: str
    made: str = ""
    salt: str = ""


class Write:
    """Its key is the `Idempotency-Key`, or else one of our own for our own retries."""

    def __init__(
        self,
        caller: Caller,
        toll: Toll,
        route: str,
        key: str | None,
        body: object = None,
        erases: bool = False,
    ) -> None:
        self.caller, self.toll, self._erases = caller, toll, erases
        self._key = key or new_secret()
        self.id = digest(f"{caller.token} {route} {self._key}", 12)
        self._body = digest(msgspec.json.encode(body, order="sorted"), 6)
        self.made = self._salt = ""

    @property
    def token(self) -> str:
        """The one that this request gives."""
        return derive_token(self._key, self._salt)

    @property
    def minted(self) -> bool:
        return bool(self._salt)

    def allowance(self, service: Service, halts: bool = False) -> Allowance:
        return Allowance(service, self.caller, winds_down=self._erases or halts)

    def mint_token(self) -> str:
        """Make a new `token`, and return its hash."""
        self._salt = new_secret()
        return digest(self.token)

    def receipt(self) -> str:
        return msgspec.json.encode(Receipt(self._body, self.made, self._salt)).decode()

    def leave_receipt(self, service: Service, batch: Batch, subject: str, now: int) -> None:
        """With the session, the night or the deck that it changes."""
        key = service.store.keys(Kind.RECEIPTS, subject)
        batch.set_field(key, self.id, self.receipt())
        batch.expire(now + service.retention.receipt, key)

    def recall(self, stored: bytes) -> None:
        """Take up what an earlier try made, and the token that it gave."""
        receipt = msgspec.json.decode(stored, type=Receipt)
        if receipt.body != self._body:
            raise IdempotencyConflict("This key was sent with another body; use a new key.")
        self.made, self._salt = receipt.made, receipt.salt
