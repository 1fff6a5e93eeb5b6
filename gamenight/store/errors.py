"""Why the server cannot do something now. Unlike a refusal, it does not promise no change."""


class Unavailable(Exception):
    """Worth asking again."""


class StoreFailure(Unavailable):
    """A call to Redis failed. The message is Redis's own, and is not for callers."""


class StoreUnreachable(StoreFailure):
    """Redis did not answer, so a write may have landed."""


class StoreRefused(StoreFailure):
    """Redis answered with an error: it is full, say."""


class Unreplicated(Unavailable):
    """The primary has the write, but too few replicas do, so a failover could still lose it."""
