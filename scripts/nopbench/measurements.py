"""What a section measures, and how it is shown."""

from collections.abc import Sequence
from statistics import median

import msgspec
from rich.console import Console
from rich.table import Table

MS, US, KB, MB = 1e3, 1e6, 1 / 1024, 1 / 2**20
"""Factors, from seconds and from bytes."""


class Measurement(msgspec.Struct, frozen=True, omit_defaults=True):
    """One line of the report.

    `value` is the median of `samples`. Its target is to be `at_most` or `at_least` so much.
    """

    name: str
    value: float
    unit: str
    samples: tuple[float, ...] = ()
    at_most: float | None = None
    at_least: float | None = None
    met: bool | None = None


def measurement(
    name: str,
    measured: float | Sequence[float],
    unit: str,
    at_most: float | None = None,
    at_least: float | None = None,
) -> Measurement:
    samples = tuple(map(_rounded, measured)) if isinstance(measured, Sequence) else ()
    value = median(measured) if isinstance(measured, Sequence) else measured
    met = value <= at_most if at_most is not None else None
    met = value >= at_least if at_least is not None else met
    return Measurement(name, _rounded(value), unit, samples, at_most, at_least, met)


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[int(len(samples) * share)]


def show(console: Console, title: str, measurements: Sequence[Measurement]) -> None:
    table = Table(title=title, title_justify="left", title_style="bold", box=None, pad_edge=False)
    for heading in ("", "Figure", "", "Range", "Target"):
        table.add_column(heading, justify="right" if heading == "Figure" else "left")
    for f in measurements:
        spread = f"{min(f.samples):,g} to {max(f.samples):,g}" if len(f.samples) > 1 else ""
        table.add_row(f.name, f"{f.value:,g}", f.unit, spread, _verdict(f))
    console.print(table, "")


def _verdict(f: Measurement) -> str:
    if f.met is None:
        return ""
    target = f"≤ {f.at_most:,g}" if f.at_least is None else f"≥ {f.at_least:,g}"
    return f"[green]{target} met" if f.met else f"[red]{target} MISSED"


def _rounded(value: float) -> float:
    return float(f"{value:.3g}")
