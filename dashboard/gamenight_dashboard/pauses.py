"""What the screens say of a pause."""

from collections.abc import Container

from gamenight_dashboard.words import Words


def pause_cause(reason: str | None, controls: Container[str]) -> str | None:
    """Its key under `pause`. A reason may have other words once the game can be resumed."""
    resumable = f"resumable.{reason}"
    return resumable if "resume" in controls and f"pause.{resumable}" in Words() else reason
