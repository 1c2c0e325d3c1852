#!/usr/bin/env python3
"""Gives lobshot an input past each of its limits, with 1 GiB of address space.

Each must be refused with that limit's own message, within a second of CPU time. Run alone, this lists every
input, where benches/peers.py prints a summary.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from limits import LIMITS, Limit
from measure import capped
from page import Row, table

BAD_INPUT = 2
# In seconds of CPU time.
ALLOWED = 1
# A run is killed after this many, so that one that is never refused does not hold up the rest.
PATIENCE = 30


@dataclass
class Refusal:
    limit: Limit
    size: int
    cpu: float
    mebibytes: float
    status: int
    message: str

    def name(self) -> str:
        return f"{self.limit.name} ({self.size:,})"

    def kind(self) -> str:
        if self.limit.is_on_work():
            return "Past a limit on work"
        return "Just past a limit" if self.size == self.limit.just_past else "Far past it"

    def flaw(self) -> Optional[str]:
        if self.status != BAD_INPUT:
            return f"exit status {self.status}"
        if self.limit.message not in self.message:
            return "another message"
        return f"{self.cpu:.2f} s" if self.cpu > ALLOWED else None


def refusal(lobshot: Path, limit: Limit, size: int) -> Refusal:
    timed = ["time", "--quiet", "-f", "%U %S %M", "-o", "cost.txt", "prlimit", f"--cpu={PATIENCE}"]
    command = [*timed, *capped([lobshot, *limit.arguments(size)])]
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    user, system, kibibytes = map(float, Path("cost.txt").read_text().split())
    return Refusal(limit, size, user + system, kibibytes / 1024, result.returncode, result.stderr)


def summary(label: str, refusals: list[Refusal]) -> Row:
    slowest = max(refusals, key=lambda one: one.cpu)
    largest = max(refusals, key=lambda one: one.mebibytes)
    failures = "; ".join(f"{one.name()}: {one.flaw()}" for one in refusals if one.flaw())
    return [
        label,
        f"{sum(not one.flaw() for one in refusals)} of {len(refusals)}",
        f"{slowest.cpu:.2f} s: {slowest.name()}",
        f"{largest.mebibytes:.0f} MiB: {largest.name()}",
        f"**missed**: {failures}" if failures else "none",
    ]


def each_refusal(lobshot: Path, word: str = "") -> Iterator[Refusal]:
    for limit in LIMITS:
        if word in limit.name:
            yield from (refusal(lobshot, limit, size) for size in limit.sizes())


def refusals_table(lobshot: Path) -> str:
    kinds: dict[str, list[Refusal]] = {}
    for one in each_refusal(lobshot):
        kinds.setdefault(one.kind(), []).append(one)
    header = ["Input", "Refused within a second", "Most CPU time", "Most memory", "Failures"]
    return table(header, (summary(kind, refusals) for kind, refusals in kinds.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the lobshot to measure")
    parser.add_argument("word", nargs="?", default="", help="try only the limits whose names have this")
    arguments = parser.parse_args()
    lobshot = arguments.binary.resolve()
    has_failed = False
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for one in each_refusal(lobshot, arguments.word):
            print(f"{one.cpu:5.2f} s {one.mebibytes:4.0f} MiB  {one.name()}", flush=True)
            if one.flaw():
                has_failed = True
                print(f"    failed: {one.flaw()}: {one.message[:200]!r}")
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
