"""The figures as a table, and as JSON."""

import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import msgspec

from bench.figures import Figure

HEADINGS = ("Measure", "Gamenight", "Baseline", "Ratio", "Must", "Aim", "Verdict")


def table(figures: Sequence[Figure]) -> str:
    """In Markdown. Each cell is the median of the runs, with the least and the most."""
    rows = [HEADINGS, *map(_row, figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, tuple("-" * width for width in widths))
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def as_json(figures: Sequence[Figure], quick: bool) -> bytes:
    rows = [
        {**msgspec.to_builtins(figure), "judged": figure.judged, "verdict": figure.verdict}
        for figure in figures
    ]
    whole = {"machine": machine(), "quick": quick, "figures": rows}
    return msgspec.json.format(msgspec.json.encode(whole))


def machine() -> str:
    about = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", about.read_text()) if about.exists() else None
    processor = named[1] if named else platform.machine()
    return f"{os.cpu_count()} cores of {processor}, Python {platform.python_version()}"


def _row(figure: Figure) -> tuple[str, ...]:
    target, unit = figure.target, f" {figure.unit}".rstrip()
    bounds = (
        "" if bound is None else f"{_number(bound)}{'×' if target.relative else unit}"
        for bound in (target.must, target.aim)
    )
    spreads = (
        _spread(figure.runs, unit),
        _spread(figure.baseline, unit),
        _spread(figure.ratios, "×"),
    )
    return figure.name, *spreads, *bounds, figure.verdict


def _spread(values: Sequence[float], unit: str) -> str:
    if not values:
        return ""
    least, middle, most = (_number(pick(values)) for pick in (min, median, max))
    return f"{middle}{unit}" if least == most else f"{middle}{unit} ({least} to {most})"


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 2):.3g}"
