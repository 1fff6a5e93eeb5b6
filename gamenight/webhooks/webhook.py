"""A webhook as it is stored: how far it has read each log, and how its receiver is doing."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from gamenight.webhooks.views import WebhookView

MOST_WEBHOOKS = 5

FIRST_RETRY_MS = 2_000
RETRY_GROWTH = 1.5
SLOWEST_RETRY_MS = 3_600_000
GIVE_UP_MS = 24 * 3_600_000
FIRST_LOOK_MS = 10_000


class NewWebhook(Struct, frozen=True):
    url: str
    types: list[str] | None = None


class Failure(Struct, frozen=True):
    """`reason` is shown to the host, so it holds nothing of a reply but its status."""

    reason: str
    # The receiver wants no more.
    final: bool = False


class Report(Struct):
    """What one spell of sending came to."""

    cursors: dict[str, int] = {}
    delivered: int = 0
    failure: Failure | None = None


class Webhook(Struct, frozen=True, kw_only=True):
    id: str
    url: str
    types: list[str] | None
    secret: str
    made: int
    # By session or night, how many entries of its log are done with. A later one starts at 0.
    cursors: dict[str, int]
    # When one of them last moved.
    moved: int
    failures: int = 0
    failing_since: int = 0
    last_error: str | None = None
    disabled: bool = False
    # The same for all that one address has added. Empty where there are no limits by address.
    maker: str = ""

    @property
    def party(self) -> str:
        """Whose share of a worker it uses. Those with no maker share one while they fail."""
        return self.maker or ("failing" if self.failures else "")

    def view(self) -> WebhookView:
        status = "disabled" if self.disabled else "failing" if self.failures else "active"
        return WebhookView(self.id, self.url, self.types, status, self.last_error)

    def wants(self, kind: str) -> bool:
        return self.types is None or kind in self.types

    def behind(self, lengths: Mapping[str, int]) -> dict[str, int]:
        """Its cursor in each log that has more for it."""
        cursors = {} if self.disabled else {log: self.cursors.get(log, 0) for log in lengths}
        return {log: cursor for log, cursor in cursors.items() if cursor < lengths[log]}

    def after(self, report: Report, now: int) -> "Webhook":
        """A receiver that took anything starts afresh, with its first retry and its whole day."""
        if self.disabled:
            return self
        cursors = self.cursors | report.cursors
        hook = replace(self, cursors=cursors, moved=self.moved if cursors == self.cursors else now)
        if not (failure := report.failure):
            return replace(hook, failures=0, last_error=None)
        failures = 1 if report.delivered else self.failures + 1
        since = now if failures == 1 else self.failing_since
        return replace(
            hook,
            failures=failures,
            failing_since=since,
            last_error=failure.reason,
            disabled=failure.final or now - since >= GIVE_UP_MS,
        )

    def rest_ms(self, now: int) -> int:
        """Until its next retry, or else until its logs are looked at with no commit to ask it.

        Those looks find what release 1.0 has logged, and that its sessions have expired.
        """
        if self.failures and not self.disabled:
            return min(
                round(FIRST_RETRY_MS * RETRY_GROWTH ** min(self.failures - 1, 20)), SLOWEST_RETRY_MS
            )
        return max(FIRST_LOOK_MS, now - self.moved)
