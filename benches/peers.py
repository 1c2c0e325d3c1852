#!/usr/bin/env python3
"""Measures lobshot beside other ways of doing its job, and prints the tables of docs/performance.md.

    pip install drawsvg matplotlib scipy ballistic-solver==1.3.0
    python3 benches/peers.py [--write] [--binary PATH] [TABLE...]

It needs Linux, ffmpeg, GNU time, prlimit and two idle cores.
The peers' figures are drawn by the scripts in benches/peers/.
"""
import argparse
import importlib.metadata
import json
import math
import os
import platform
import random
import re
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import ballistic_solver
from scipy.integrate import solve_ivp

from drawings import reach_rows, sweep_rows
from growth import KALMAN, growth_table
from measure import ROOT, Cost, best, mebibytes, render_afresh, run, written as scenario
from page import COMPARISON, faster, smaller, table, write
from refusals import refusals_table

LOBSHOT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "release/lobshot"
MOVING = ROOT / "scenarios/moving.toml"
GRAVITY = 9.80665
FPS = 25
LAYERS = ["title", "parameters", "legend", "clock", "axes", "grid", "trails", "labels", "impacts", "prediction",
          "observations", "radius", "barrels", "shadows", "planes", "reach", "angles", "velocity", "dots",
          "lead", "closeup", "scale", "notes", "route", "assumed", "burnout", "exact"]


def size(name) -> int:
    return Path(name).stat().st_size


def svg_rows():
    theirs = [sys.executable, ROOT / "benches/peers/with_drawsvg.py", "theirs.svg"]
    costs = best(40, lambda: render_afresh(LOBSHOT, MOVING), lambda: run(theirs))
    run([LOBSHOT, "render", MOVING, "-o", "ours-bare.svg", "--set", f"figure.hide={json.dumps(LAYERS)}"])
    run([*theirs[:2], "theirs-bare.svg", "--bare"])
    yield faster("moving.toml to SVG, whole process", costs[0].wall, "drawsvg", costs[1].wall, 30, 60)
    yield smaller("Its size, with both letterings", "B", size("ours.svg"), 10_000, 7500, "drawsvg", size("theirs.svg"))
    yield smaller("Its size with every layer hidden", "B", size("ours-bare.svg"), 2860, 2000,
                  "drawsvg, bare", size("theirs-bare.svg"))


def gif_rows():
    ours = [LOBSHOT, "render", MOVING, "-o", "ours.gif", "--fps", str(FPS)]
    theirs = [sys.executable, ROOT / "benches/peers/with_matplotlib.py", "theirs.gif", str(FPS)]
    # Measured first, which also warms matplotlib's cache of fonts.
    memory = mebibytes(ours), mebibytes(theirs)
    [our_cost], [their_cost] = best(10, lambda: run(ours)), best(2, lambda: run(theirs))
    work = f"moving.toml to GIF, 800 px wide, {FPS} fps"
    yield faster(work, our_cost.wall, "matplotlib", their_cost.wall, 80, 200)
    yield smaller("Its size", "KB", size("ours.gif") / 1000, 120, 80, "matplotlib", size("theirs.gif") / 1000)
    yield smaller("Its peak memory", "MiB", memory[0], 100, None, "matplotlib", memory[1])


def drag_rows():
    launches, every = 3000, 0.001
    path = scenario("drag.toml", f"""
        world.up = "z"
        weapon = {{ speed = 90, gravity = {GRAVITY}, drag.quadratic = 0.002 }}
        target = {{ position = [120, 30, 5], velocity = [2, -1, 0] }}
        fire = {{ count = {launches}, every = {every} }}
    """)

    def peer():
        start = time.process_time()
        for now in (launch * every for launch in range(launches)):
            for arc in ("low", "high"):
                assert ballistic_solver.solve((120 + 2 * now, 30 - now, 5), (2, -1, 0), 90, 0.002, arc)["success"]
        return Cost(math.nan, time.process_time() - start)

    assert len(solve(path)) == 2 * launches
    ours, theirs = best(4, lambda: run([LOBSHOT, "solve", path, "--json"]), peer)
    work = "Both arcs, quadratic drag: CPU time a launch"
    yield faster(work, ours.cpu / launches, "ballistic-solver", theirs.cpu / launches, 9, 20)


def score_rows():
    command = [LOBSHOT, "score", scenario("kalman.toml", KALMAN % 10_000)]
    first, second, *_ = sorted(os.sched_getaffinity(0))
    alone = shlex.join(map(str, command))
    apart = ["sh", "-c", f"taskset -c {first} {alone} & taskset -c {second} {alone}; wait"]
    two, one, both = best(20, lambda: run(command, {first, second}), lambda: run(command, {first}), lambda: run(apart))
    yield faster("`score`, 10,000 launches, on two cores", two.wall, "one core", one.wall, 1.7)
    yield smaller("Its peak memory", "MiB", mebibytes(command), 100)
    yield faster("Control: two one-core runs at once, halved", both.wall / 2, "one core", one.wall, None)


def solve(path):
    return json.loads(subprocess.check_output([LOBSHOT, "solve", path, "--json"]))["shots"]


@dataclass
class Scene:
    speed: float
    drag: float
    wind: list
    position: list
    velocity: list

    @classmethod
    def draw(cls, rng):
        speed, drag = rng.uniform(60, 300), math.exp(rng.uniform(math.log(5e-4), math.log(8e-3)))
        # A share of about the weapon's range, so that most targets have both arcs.
        distance = rng.uniform(0.1, 0.65) * math.log1p(drag * speed**2 / GRAVITY) / drag
        bearing = rng.uniform(0, math.tau)
        position = [distance * math.cos(bearing), distance * math.sin(bearing), distance * rng.uniform(-0.1, 0.2)]
        wind, velocity = ([rng.uniform(-most, most), rng.uniform(-most, most), 0.0] for most in (8, 5))
        return cls(speed, drag, wind, position, velocity)

    def ours(self):
        shots = solve(scenario("scene.toml", f"""
            world = {{ up = "z", wind = {self.wind} }}
            weapon = {{ speed = {self.speed}, gravity = {GRAVITY}, drag.quadratic = {self.drag} }}
            target = {{ position = {self.position}, velocity = {self.velocity} }}
            solver.max_time = 40
        """))
        return {shot["role"]: (shot["velocity"], shot["flight_time"]) for shot in shots}

    def theirs(self):
        settings, shots = ballistic_solver.BallisticParams(), {}
        settings.wind = self.wind
        for role, arc in (("optimal", "low"), ("lob", "high")):
            found = ballistic_solver.solve(self.position, self.velocity, self.speed, self.drag, arc, settings)
            pitch, yaw = found["theta"], found["phi"]
            direction = [math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw), math.sin(pitch)]
            if found["success"]:
                shots[role] = ([self.speed * part for part in direction], found["tStar"])
        return shots

    def miss(self, launch, flight_time) -> float:
        """Judges a shot with neither program's integrator."""
        def slope(_, state):
            air = state[3:] - self.wind
            return [*state[3:], *(-self.drag * math.hypot(*air) * air - [0, 0, GRAVITY])]

        end = solve_ivp(slope, (0, flight_time), [0, 0, 0, *launch], "DOP853", rtol=1e-11, atol=1e-9).y[:3, -1]
        return math.dist(end, [at + pace * flight_time for at, pace in zip(self.position, self.velocity)])


def wind_table():
    rng = random.Random(1)
    scenes = [Scene.draw(rng) for _ in range(360)]
    rows = []
    for name, aim in (("lobshot", Scene.ours), ("ballistic-solver", Scene.theirs)):
        low, high, repeated, worst = 0, 0, 0, 0.0
        for scene in scenes:
            shots = aim(scene)
            misses = {role: scene.miss(*shot) for role, shot in shots.items()}
            times = {role: shots[role][1] for role, miss in misses.items() if miss < 0.05}
            is_repeated = len(times) == 2 and times["lob"] < 1.01 * times["optimal"]
            low, high = low + ("optimal" in times), high + ("lob" in times and not is_repeated)
            repeated, worst = repeated + is_repeated, max([worst, *misses.values()])
        rows.append([name, str(low), str(high), str(repeated), f"{worst:.1e} m"])
    return table([f"Of {len(scenes)} scenes", "Low shots", "High shots", "Low shot given as the high", "Worst miss"], rows)


def machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    rustc = " ".join(subprocess.check_output(["rustc", "--version"], text=True, cwd=ROOT).split()[:2])
    peers = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in ("drawsvg", "matplotlib", "ballistic-solver"))
    return (f"Measured on {len(os.sched_getaffinity(0))} cores ({model[1] if model else platform.machine()}), Linux, "
            f"{rustc} and Python {platform.python_version()},\nwith {peers}.")


def command_table():
    rows = [*svg_rows(), *gif_rows(), *drag_rows(), *sweep_rows(LOBSHOT), *reach_rows(LOBSHOT), *score_rows()]
    return table(COMPARISON, rows)


def library_table():
    # Without the features, the command is not built a second time.
    bench = ["cargo", "bench", "--quiet", "--no-default-features", "--bench", "aim"]
    return subprocess.check_output(bench, cwd=ROOT, text=True).strip()


def main():
    global LOBSHOT
    tables = {"machine": machine, "command": command_table, "library": library_table, "wind": wind_table,
              "scaling": lambda: growth_table(LOBSHOT), "refusals": lambda: refusals_table(LOBSHOT)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="TABLE", help=f"any of {', '.join(tables)}; by default all")
    parser.add_argument("--write", action="store_true", help="put the tables in the page")
    parser.add_argument("--binary", type=Path, metavar="PATH",
                        help="measure this lobshot and build none; `library`, which is built, is left out unless named")
    arguments = parser.parse_args()
    names = arguments.names or [name for name in tables if not (arguments.binary and name == "library")]
    for name in set(names) - set(tables):
        parser.error(f"there is no table `{name}`")
    if arguments.binary:
        LOBSHOT = arguments.binary.resolve()
    else:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in names:
            text = tables[name]()
            print(text, end="\n\n", flush=True)
            if arguments.write:
                write(name, text)
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
