"""The rows that time an animated sweep and the `reach` layer."""

import sys
from collections.abc import Iterator
from pathlib import Path

from measure import ROOT, best, render_afresh, run
from page import Row, faster, smaller, within

ROUNDS = 40


def sweep_rows(lobshot: Path) -> Iterator[Row]:
    peer = [sys.executable, str(ROOT / "benches/peers/sweep_with_drawsvg.py"), "theirs.svg"]
    merging = ROOT / "scenarios/merging.toml"
    ours, theirs = best(ROUNDS, lambda: render_afresh(lobshot, merging), lambda: run(peer))
    yield faster("merging.toml, an animated sweep, to SVG", ours.wall, "drawsvg", theirs.wall, 20, 50)
    our_size = Path("ours.svg").stat().st_size
    yield smaller("Its size", "B", our_size, None, None, "drawsvg", Path("theirs.svg").stat().st_size)


def reach_rows(lobshot: Path) -> Iterator[Row]:
    reach, plain = best(
        ROUNDS,
        lambda: render_afresh(lobshot, ROOT / "scenarios/anatomy.toml"),
        lambda: render_afresh(lobshot, ROOT / "scenarios/moving.toml"),
    )
    yield within("anatomy.toml, with the `reach` layer, to SVG", reach.wall, "moving.toml", plain.wall, 5, 2)
