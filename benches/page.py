"""The tables of docs/performance.md: their rows, and their places in the page."""

import re
import sys
from collections.abc import Iterable
from typing import Optional

from measure import ROOT

PAGE = ROOT / "docs/performance.md"

Row = list[str]

# The header above the rows of `faster`, `smaller` and `within`.
COMPARISON = ["Work", "lobshot", "Beside", "Ratio", "Must", "Aim"]


def seconds(value: float) -> str:
    scale, unit = (1e6, "µs") if value < 1e-3 else (1e3, "ms") if value < 1 else (1, "s")
    return f"{value * scale:.3g} {unit}"


def table(header: Row, rows: Iterable[Row]) -> str:
    return "\n".join("| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *rows])


def verdict(bar: str, is_met: bool) -> str:
    return f"{bar} {'met' if is_met else '**missed**'}"


def faster(
    work: str, ours: float, peer: str, theirs: float, must: Optional[float], aim: Optional[float] = None
) -> Row:
    """A time that is to be so many times shorter than a peer's."""
    ratio = theirs / ours
    bars = [verdict(f"{bar}×", ratio >= bar) if bar else "" for bar in (must, aim)]
    return [work, seconds(ours), f"{peer}: {seconds(theirs)}", f"{ratio:.3g}× faster", *bars]


def within(work: str, ours: float, other: str, theirs: float, must: float, aim: float) -> Row:
    """A time that is to be at most so many times another."""
    ratio = ours / theirs
    bars = [verdict(f"at most {bar}×", ratio <= bar) for bar in (must, aim)]
    return [work, seconds(ours), f"{other}: {seconds(theirs)}", f"{ratio:.3g}× its time", *bars]


def smaller(
    work: str,
    unit: str,
    ours: float,
    must: Optional[float],
    aim: Optional[float] = None,
    peer: Optional[str] = None,
    theirs: Optional[float] = None,
) -> Row:
    """A size that is to be at most so much, beside a peer's if there is one."""
    bars = [verdict(f"{bar:,} {unit}", ours <= bar) if bar else "" for bar in (must, aim)]
    beside = [f"{peer}: {theirs:,.0f} {unit}", f"{ours / theirs:.0%} of it"] if theirs else ["", ""]
    return [work, f"{ours:,.0f} {unit}", *beside, *bars]


def write(name: str, text: str) -> None:
    """Puts the text between the page's marks of this name."""
    marked = f"<!-- {name} -->\n\n{text}\n\n<!-- end -->"
    page, count = re.subn(f"(?s)<!-- {name} -->.*?<!-- end -->", lambda _: marked, PAGE.read_text())
    if not count:
        sys.exit(f"{PAGE} has no <!-- {name} --> with an <!-- end --> after it")
    PAGE.write_text(page)
