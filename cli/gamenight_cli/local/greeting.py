"""What the terminal says once everything is running."""

import sys
from io import StringIO
from pathlib import Path

import click
import segno

from gamenight_cli.local.lan import under_wsl

WSL = (
    "Under WSL, an address on the local network works only with mirrored networking: set "
    "networkingMode=mirrored under [wsl2] in .wslconfig, and open the port in Windows's firewall."
)


def greet(address: str, public_url: str | None, other_urls: list[str], folder: Path | None) -> None:
    lines = [f"Gamenight is ready at {address}/", f"  API docs     {address}/docs"]
    if folder:
        lines.append(f"  Saved games  {folder}")
    if public_url:
        lines += [f"  Phones join  {public_url}/play", "", _qr_code(f"{public_url}/play")]
    else:
        lines.append("  Only this machine can connect. For phones, add --lan (with make, LAN=1).")
    if public_url and under_wsl():
        lines.append(WSL)
    if other_urls:
        lines.append(
            "If phones cannot connect, set GAMENIGHT_PUBLIC_URL to another of this machine's "
            f"addresses: {', '.join(other_urls)}"
        )
    click.echo("\n".join([*lines, "Press Ctrl-C to stop."]))


def _qr_code(url: str) -> str:
    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=blocks)
    # The blocks are the light squares. The colours are fixed, as a camera needs dark on light.
    return "".join(
        click.style(line, fg="bright_white", bg="black") + "\n"
        for line in drawing.getvalue().splitlines()
    )
