"""What the screens say of a pause."""

from collections.abc import Container


def pause_cause(reason: str | None, controls: Container[str]) -> str | None:
    """`pause_reason` stays `too_few_players` after someone has joined, until the game resumes."""
    return "enough_players" if reason == "too_few_players" and "resume" in controls else reason
