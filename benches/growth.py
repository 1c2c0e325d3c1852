"""The table of how time and memory grow when an input is ten times its usual size."""

import math
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from measure import ROOT, best, capped, mebibytes, run, written
from page import Row, seconds, table

# Each row is measured for about this many seconds, and within these counts of rounds.
TIME_FOR_A_ROW = 3
LEAST_ROUNDS = 2
MOST_ROUNDS = 20

KALMAN = """
weapon = { speed = 650, gravity = 400 }
target = { position = [500, 150], orbit = { radius = 120, period = 9 }, radius = 20 }
sensor = { noise = 2, latency = 0.1 }
predictor.kind = "kalman"
fire = { count = %d, every = 0.05 }
"""
CANNON = "weapon = { speed = 650, gravity = 400 }\n"
MOVING = (ROOT / "scenarios/moving.toml").read_text()
MERGING = (ROOT / "scenarios/merging.toml").read_text()
ANIMATE = "[figure]\nlayout = 'animate'"
CHART = "[figure]\nview = 'sweep'"

SOLVE = ("solve", "--json")
TABULATE = ("solve", "--csv")
SCORE = ("score",)
RENDER = ("render", "-o", "-")


@dataclass
class Growth:
    """`scenario` gives the text for a count of the `things`, and writes any file that it names."""

    command: tuple[str, ...]
    things: str
    usual: int
    scenario: Callable[[int], str]


def csv(name: str, rows: Iterable[str]) -> str:
    with open(name, "w") as file:
        file.writelines(rows)
    return name


def noisy_track(rows: int) -> str:
    rng = random.Random(1)
    times = (row / 1000 for row in range(rows))
    lines = (
        f"{t:.3f},{500 + 100 * math.cos(t) + rng.gauss(0, 0.5):.3f},{100 * math.sin(t):.3f}\n" for t in times
    )
    return f"{CANNON}target.track = '{csv(f'noisy-{rows}.csv', lines)}'"


def short_track(rows: int) -> str:
    """Eleven million of these rows nearly fill the 128 MiB that a track may have."""
    lines = (f"{row},1,2\n" for row in range(rows))
    return f"{CANNON}target.track = '{csv(f'short-{rows}.csv', lines)}'"


def speeds(points: int) -> str:
    return f"\n[sweep]\nkey = 'weapon.speed'\nfrom = 500\nto = 900\nsteps = {points}\n"


def sweep(points: int) -> str:
    return MOVING + speeds(points)


def listed_sweep(values: int) -> str:
    listed = [600 + 300 * value / values for value in range(values)]
    return f"{MOVING}\n[sweep]\nkey = 'weapon.speed'\nvalues = {listed}\n"


def heat_map(cells: int) -> str:
    across = "{ key = 'target.position.x', from = 100, to = 1200, steps = 100 }"
    up = f"{{ key = 'target.position.y', from = 0, to = 400, steps = {cells // 100} }}"
    return f"{CANNON}target.position = [450, 0]\nsweep = [{across}, {up}]\nfigure.view = 'sweep'"


def notes(count: int) -> str:
    """Standing callouts, following ones and dimensions. They are numbered, since twins are drawn once."""
    kinds = [
        "at = 'lob.apex'\ntext = '# peaks at {height}'",
        "at = 'optimal'\ntext = '# flies at {speed}'",
        "between = ['weapon.start', 'lob.end']\ntext = '# covers {length}'",
    ]
    tables = (kinds[note % len(kinds)].replace("#", str(note)) for note in range(count))
    return "".join(f"\n[[note]]\n{keys}\n" for keys in tables)


def long_note(characters: int) -> str:
    phrase = "it flies at {speed} "
    return f"{MOVING}\n[[note]]\nat = 'lob'\ntext = '{phrase * (characters // len(phrase))}'"


def log(shots: int) -> str:
    """A game that aims at a circling target with no lead, so that `score` has a bug to name."""

    def row(t: float) -> str:
        x = 500 + 120 * math.cos(math.tau * t / 9)
        y = 150 + 120 * math.sin(math.tau * t / 9)
        root = math.sqrt(650**4 - 400 * (400 * x * x + 2 * y * 650**2))
        return f"{t:.2f},{math.degrees(math.atan2(650**2 - root, 400 * x)):.3f}\n"

    file = csv(f"log-{shots}.csv", (row(shot / 20) for shot in range(shots)))
    target = "target = { position = [500, 150], orbit = { radius = 120, period = 9 }, radius = 20 }"
    return f"{CANNON}{target}\nsolver = {{ method = 'log', log = '{file}' }}"


def hills(corners: int) -> str:
    """The same rough hills, however finely they are given."""
    places = (1000 * corner / corners for corner in range(corners))
    ground = [[x, round(40 * math.sin(x / 90) ** 2 + 3 * math.sin(x), 3)] for x in places]
    weapon = "weapon = { position = [0, 10], speed = 650, gravity = 400 }"
    return f"{weapon}\ntarget = {{ position = [700, 80], velocity = [-5, 0] }}\nworld.ground = {ground}\n"


GROWTHS = [
    Growth(SOLVE, "rows of a noisy track", 100_000, noisy_track),
    Growth(RENDER, "rows of a noisy track", 100_000, noisy_track),
    Growth(SOLVE, "short rows of a track, up to 126 MiB", 1_100_000, short_track),
    Growth(SOLVE, "launches", 1000, lambda launches: KALMAN % launches),
    Growth(TABULATE, "points of a sweep", 1000, sweep),
    Growth(SCORE, "points of a sweep", 1000, sweep),
    Growth(RENDER, "points of an animated sweep", 100, sweep),
    Growth(RENDER, "values that an animation steps through", 25, lambda n: listed_sweep(n) + ANIMATE),
    Growth(RENDER, "runs in an overlay", 6, listed_sweep),
    Growth(RENDER, "points of a sweep's chart", 1000, lambda points: sweep(points) + CHART),
    Growth(RENDER, "cells of a heat map", 1000, heat_map),
    Growth(RENDER, "notes", 3, lambda count: MOVING + notes(count)),
    Growth(RENDER, "notes in an animated sweep", 3, lambda count: MERGING + notes(count)),
    Growth(RENDER, "characters of a note that follows a shot", 40, long_note),
    Growth(SOLVE, "shots in a log", 1000, log),
    Growth(SCORE, "shots in a log", 1000, log),
    Growth(RENDER, "shots in a log", 1000, log),
    Growth(SOLVE, "corners of the ground, under 100 launches", 1000, lambda n: hills(n) + "fire.count = 100"),
    Growth(RENDER, "corners of the ground", 1000, hills),
    Growth(RENDER, "corners of the ground, in an animated sweep", 1000, lambda n: hills(n) + speeds(11)),
]


def row(lobshot: Path, growth: Growth) -> Row:
    counts = [growth.usual, 10 * growth.usual]
    files = [written(f"{count}.toml", growth.scenario(count)) for count in counts]
    usual, large = ([str(lobshot), *growth.command, file] for file in files)
    memory = [mebibytes(capped(usual)), mebibytes(capped(large))]
    rounds = min(max(round(TIME_FOR_A_ROW / run(large).wall), LEAST_ROUNDS), MOST_ROUNDS)
    times = [cost.cpu for cost in best(rounds, lambda: run(usual), lambda: run(large))]
    return [
        f"`{growth.command[0]}`, {growth.things}: {counts[0]:,} to {counts[1]:,}",
        f"{seconds(times[0])} to {seconds(times[1])} ({times[1] / times[0]:.1f}×)",
        f"{memory[0]:.0f} to {memory[1]:.0f} MiB ({memory[1] / memory[0]:.1f}×)",
    ]


def growth_table(lobshot: Path) -> str:
    return table(
        ["Ten times the input", "CPU time", "Peak memory"], (row(lobshot, growth) for growth in GROWTHS)
    )
