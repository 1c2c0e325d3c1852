#!/usr/bin/env python3
"""Measures lobshot beside other ways of doing its job, and prints the tables of docs/performance.md.

    pip install drawsvg matplotlib scipy ballistic-solver==1.3.0
    python3 benches/peers.py [--write]

It needs Linux, ffmpeg, GNU time and two idle cores. With --write it puts the tables in the page.
The peers' figures are drawn by the scripts in benches/peers/.
"""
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

ROOT = Path(__file__).resolve().parent.parent
LOBSHOT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "release/lobshot"
MOVING = ROOT / "scenarios/moving.toml"
PAGE = ROOT / "docs/performance.md"
GRAVITY = 9.80665
FPS = 25
LAYERS = ["title", "parameters", "legend", "clock", "axes", "grid", "trails", "labels", "impacts", "prediction",
          "observations", "radius", "barrels", "shadows", "planes", "reach", "angles", "velocity", "dots",
          "lead", "closeup", "scale", "notes", "route", "assumed", "burnout", "exact"]
KALMAN = """
weapon = { speed = 650, gravity = 400 }
target = { position = [500, 150], orbit = { radius = 120, period = 9 }, radius = 20 }
sensor = { noise = 2, latency = 0.1 }
predictor.kind = "kalman"
fire = { count = %d, every = 0.05 }
"""


@dataclass
class Cost:
    wall: float
    cpu: float


def run(command, cores=None) -> Cost:
    """One whole process with its children, on the given cores or on all."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores or allowed)
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ, file_actions=quiet), 0)
    wall = time.perf_counter() - start
    os.sched_setaffinity(0, allowed)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(wall, usage.ru_utime + usage.ru_stime)


def best(rounds, *works) -> list[Cost]:
    """The least cost of each piece of work. They take turns, so that a busy moment hits them alike."""
    costs = zip(*([work() for work in works] for _ in range(rounds)))
    return [Cost(min(one.wall for one in runs), min(one.cpu for one in runs)) for runs in costs]


def mebibytes(command) -> float:
    """The peak memory of the largest process. A child of this script would inherit the script's own peak."""
    run(["time", "-f", "%M", "-o", "peak.txt", *command])
    return int(Path("peak.txt").read_text()) / 1024


def scenario(name, text) -> str:
    Path(name).write_text(text)
    return name


def size(name) -> int:
    return Path(name).stat().st_size


def seconds(value) -> str:
    scale, unit = (1e6, "µs") if value < 1e-3 else (1e3, "ms") if value < 1 else (1, "s")
    return f"{value * scale:.3g} {unit}"


def table(header, rows) -> str:
    return "\n".join("| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *rows])


def verdict(bar, is_met) -> str:
    return f"{bar} {'met' if is_met else '**missed**'}"


def faster(work, ours, peer, theirs, must, aim=None):
    ratio = theirs / ours
    bars = [verdict(f"{bar}×", ratio >= bar) if bar else "" for bar in (must, aim)]
    return [work, seconds(ours), f"{peer}: {seconds(theirs)}", f"{ratio:.3g}× faster", *bars]


def smaller(work, unit, ours, must, aim=None, peer=None, theirs=None):
    bars = [verdict(f"{bar:,} {unit}", ours <= bar) if bar else "" for bar in (must, aim)]
    beside = [f"{peer}: {theirs:,.0f} {unit}", f"{ours / theirs:.0%} of it"] if peer else ["", ""]
    return [work, f"{ours:,.0f} {unit}", *beside, *bars]


def svg_rows():
    ours = [LOBSHOT, "render", MOVING, "-o", "ours.svg"]
    theirs = [sys.executable, ROOT / "benches/peers/with_drawsvg.py", "theirs.svg"]

    def afresh():
        # lobshot spares itself the writing if the file is already right.
        Path("ours.svg").unlink(missing_ok=True)
        return run(ours)

    costs = best(40, afresh, lambda: run(theirs))
    run([LOBSHOT, "render", MOVING, "-o", "ours-bare.svg", "--set", f"figure.hide={json.dumps(LAYERS)}"])
    run([*theirs[:2], "theirs-bare.svg", "--bare"])
    yield faster("moving.toml to SVG, whole process", costs[0].wall, "drawsvg", costs[1].wall, 20, 50)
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
    yield faster(work, our_cost.wall, "matplotlib", their_cost.wall, 10, 40)
    yield smaller("Its size", "KB", size("ours.gif") / 1000, 150, 80, "matplotlib", size("theirs.gif") / 1000)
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
    yield faster(work, ours.cpu / launches, "ballistic-solver", theirs.cpu / launches, 3, 10)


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


def scaling_table():
    def track(rows):
        rng = random.Random(1)
        with open(f"{rows}.csv", "w") as file:
            for t in (row / 1000 for row in range(rows)):
                file.write(f"{t:.3f},{500 + 100 * math.cos(t) + rng.gauss(0, 0.5):.3f},{100 * math.sin(t):.3f}\n")
        path = scenario(f"{rows}.toml", f'weapon = {{ speed = 650, gravity = 400 }}\ntarget.track = "{rows}.csv"')
        return [LOBSHOT, "render", path, "-o", "track.svg"]

    def volley(launches):
        return [LOBSHOT, "solve", scenario(f"volley-{launches}.toml", KALMAN % launches), "--json"]

    def sweep(points):
        return [LOBSHOT, "solve", ROOT / "scenarios/moving.toml", "--csv", "--sweep", f"weapon.speed=500:900:{points}"]

    rows = []
    for work, command, count in (("`render`, rows of a noisy track", track, 100_000), ("`solve --json`, launches", volley, 1000),
                                 ("`solve --csv`, points of a sweep", sweep, 1000)):
        small, large = command(count), command(10 * count)
        times = [cost.cpu for cost in best(5, lambda: run(small), lambda: run(large))]
        memory = [mebibytes(small), mebibytes(large)]
        rows.append([f"{work}: {count:,} to {10 * count:,}",
                     f"{seconds(times[0])} to {seconds(times[1])} ({times[1] / times[0]:.1f}×)",
                     f"{memory[0]:.0f} to {memory[1]:.0f} MiB ({memory[1] / memory[0]:.1f}×)"])
    return table(["Ten times the input", "CPU time", "Peak memory"], rows)


def machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    rustc = " ".join(subprocess.check_output(["rustc", "--version"], text=True, cwd=ROOT).split()[:2])
    peers = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in ("drawsvg", "matplotlib", "ballistic-solver"))
    return (f"Measured on {len(os.sched_getaffinity(0))} cores ({model[1] if model else platform.machine()}), Linux, "
            f"{rustc} and Python {platform.python_version()},\nwith {peers}.")


def main():
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    # Without the features, the command is not built a second time.
    bench = ["cargo", "bench", "--quiet", "--no-default-features", "--bench", "aim"]
    library = subprocess.check_output(bench, cwd=ROOT, text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        rows = [row for rows in (svg_rows, gif_rows, drag_rows, score_rows) for row in rows()]
        command = table(["Work", "lobshot", "Beside", "Ratio", "Must", "Aim"], rows)
        parts = {"machine": machine(), "command": command, "library": library, "wind": wind_table(), "scaling": scaling_table()}
        os.chdir(ROOT)
    print(*parts.values(), sep="\n\n")
    if "--write" in sys.argv:
        page = PAGE.read_text()
        for name, text in parts.items():
            page = re.sub(f"(?s)<!-- {name} -->.*?<!-- end -->", f"<!-- {name} -->\n\n{text}\n\n<!-- end -->", page)
        PAGE.write_text(page)


if __name__ == "__main__":
    main()
