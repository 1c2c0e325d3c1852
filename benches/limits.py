"""Every limit at which lobshot refuses, and how to write an input that is past it.

An input that is far past one limit is still within the others, such as that of 1 MiB on a scenario.
"""

import struct
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from measure import written

MIB = 1 << 20

WEAPON = "weapon = { speed = 30, gravity = 10 }\n"
TARGET = "target.position = [50, 8]\n"
SHOT = WEAPON + TARGET
# The target shakes at so many radians a second, and the shot can meet it twice in each turn.
SHAKING = "weapon = {{ speed = 30, gravity = 0 }}\ntarget.formula = ['60 + 50*sin({}*t)', 0]\n"

Arguments = list[str]


@dataclass
class Limit:
    name: str
    # The words by which the refusal names the limit.
    message: str
    just_past: int
    far_past: Optional[int]
    # Writes an input of a size in the current folder, and gives the command's arguments for it.
    arguments: Callable[[int], Arguments]

    def sizes(self) -> list[int]:
        return [self.just_past, self.far_past] if self.far_past else [self.just_past]

    def is_on_work(self) -> bool:
        """Whether lobshot can tell that it is passed only by doing some of the work."""
        return "limit on work" in self.message


LIMITS: list[Limit] = []


def limit(
    name: str, message: str, just_past: int, far_past: Optional[int], arguments: Callable[[int], Arguments]
) -> None:
    LIMITS.append(Limit(name, message, just_past, far_past, arguments))


def solve(text: str, *flags: str) -> Arguments:
    return ["solve", written("limit.toml", text), *flags]


def render(text: str, *flags: str) -> Arguments:
    return ["render", written("limit.toml", text), *flags]


def score(text: str, *flags: str) -> Arguments:
    return ["score", written("limit.toml", text), *flags]


def numbered(template: str, count: int) -> str:
    """Copies of a text, with 0, 1 and so on in place of `#`."""
    return "".join(template.replace("#", str(number)) for number in range(count))


def blank(name: str, size: int) -> str:
    """A file of zeros, which takes no room on the disk."""
    with open(name, "wb") as file:
        file.truncate(size)
    return name


def sweep(key: str, steps: int) -> str:
    return f"[[sweep]]\nkey = '{key}'\nfrom = 30\nto = 40\nsteps = {steps}\n"


def variants(count: int) -> str:
    return numbered("[[variant]]\nname = 'v#'\n", count)


def route(points: int) -> str:
    return f"{WEAPON}target = {{ speed = 1, waypoints = [{numbered('[#,5],', points)}] }}\n"


def obstacles(count: int) -> str:
    return f"{SHOT}world.obstacle = [{'{min=[9,0],max=[10,1]},' * count}]\n"


def formula(text: str) -> Arguments:
    return solve(f"{WEAPON}target.formula = ['{text}', 5]")


def bases(count: int) -> Arguments:
    """Each extends the next."""
    for base in range(count):
        written(f"base{base}.toml", f"extends = 'base{base + 1}.toml'" if base + 1 < count else "")
    return solve(f"extends = 'base0.toml'\n{SHOT}")


def control(key: str, more: str = "") -> str:
    return f"[[control]]\nkey = '{key}'\nfrom = 1\nto = 2\n{more}"


def sliders(count: int) -> str:
    return "[params]\n" + numbered("p# = 1\n", 12) + numbered(control("params.p#"), count)


def props(pictures: Iterable[str]) -> Arguments:
    tables = ",".join(f"{{picture='{picture}',at=[9,0]}}" for picture in pictures)
    return render(f"{SHOT}figure.prop = [{tables}]")


def svg(name: str, body: str) -> str:
    return written(name, f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'>{body}</svg>")


def png(width: int) -> str:
    """One black row."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(1 + width)))
    Path("wide.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b""))
    return "wide.png"


def track(file: str, keys: str = "") -> str:
    return f"{WEAPON}target.track = {{ file = '{file}', {keys} }}\n"


def walk(name: str, size: int) -> str:
    """A track of exactly this many bytes, in rows of 16."""
    rows = "".join(f"{row:07}.5,50,8.\n" for row in range(size // 16))
    return written(name, rows + "\n" * (size - len(rows)))


def logged(file: str) -> str:
    return f"{SHOT}solver = {{ method = 'log', log = '{file}' }}\n"


def answered(*words: str) -> Arguments:
    return solve(f"{SHOT}predictor = {{ kind = 'command', command = {list(words)} }}", "--allow-exec")


# The file and its values.
limit("bytes of a scenario", "1 MiB for a scenario", MIB + 1, 8192 * MIB,
      lambda n: ["solve", blank("limit.toml", n)])
limit("bytes of a base", "1 MiB for a scenario", MIB + 1, 8192 * MIB,
      lambda n: solve(f"extends = '{blank('base.toml', n)}'\n{SHOT}"))
limit("bases", "limit of 16 files", 17, 1000, bases)
limit("a number's power of ten", "limit of 1e18", 19, 308,
      lambda n: solve(f"{WEAPON}target.position = [1e{n}, 0]"))
limit("a positive number's decimal places", "limit of 1e-18", 19, 308,
      lambda n: solve(f"{TARGET}weapon = {{ speed = 1e-{n}, gravity = 10 }}"))
limit("bytes of a formula", "limit of 4 KiB", 4097, 1_000_001, lambda n: formula("t+" * (n // 2) + "t"))
limit("levels of a formula", "limit of 64 levels", 65, 2000, lambda n: formula("(" * n + "t" + ")" * n))
limit("waypoints", "limit of 10,000 items", 10_001, 90_000, lambda n: solve(route(n)))
limit("corners of the ground", "limit of 10,000 corners", 10_001, 90_000,
      lambda n: solve(f"{SHOT}world.ground = [{numbered('[#,0],', n)}]"))
limit("obstacles", "limit of 1,000 obstacles", 1001, 45_000, lambda n: solve(obstacles(n)))
limit("characters of `world.unit`", "limit of 16 characters", 17, 1_000_000,
      lambda n: solve(f"{SHOT}world.unit = '{'m' * n}'"))
limit("variants", "limit of 64 variants", 65, 35_000, lambda n: solve(SHOT + variants(n)))
limit("params", "limit of 32 names", 33, 80_000,
      lambda n: solve(f"{SHOT}[params]\n" + numbered("p# = 1\n", n)))

# Notes, words, pictures and fonts.
limit("notes", "limit of 32 notes", 33, 50_000, lambda n: render(SHOT + "[[note]]\ntext = 'a'\n" * n))
limit("characters of a note", "limit of 400 characters", 401, 1_000_000,
      lambda n: render(f"{SHOT}[[note]]\ntext = '{'a' * n}'"))
limit("decimals in a note", "with 0 to 12", 13, 10**12,
      lambda n: render(f"{SHOT}[[note]]\nat = 'lob'\ntext = '{{x:.{n}}}'"))
limit("characters of a phrase", "limit of 400 characters", 401, 1_000_000,
      lambda n: render(f"{SHOT}words.lob = '{'a' * n}'"))
limit("repeats of a phrase's field", "more than twice", 3, 66,
      lambda n: render(f"{SHOT}words.hits_at = '{'{time}' * n}'"))
limit("props", "limit of 100 props", 101, 35_000, lambda n: props(["tree"] * n))
limit("bytes of a picture", "2 MiB for a picture", 2 * MIB + 1, 8192 * MIB,
      lambda n: props([blank("large.png", n)]))
limit("pictures of 1.7 MiB", "together over the limit of 8 MiB", 5, 100,
      lambda n: props(svg(f"{index}.svg", "<g/>" * 445_000) for index in range(n)))
limit("pixels across a picture", "limit of 4,096 px a side", 4097, 10_000_000, lambda n: props([png(n)]))
limit("levels of a picture", "limit of 128 levels", 129, 290_000,
      lambda n: props([svg("deep.svg", "<g>" * (n - 1) + "</g>" * (n - 1))]))
limit("bytes of a font", "32 MiB for a font", 32 * MIB + 1, 8192 * MIB,
      lambda n: render(f"{SHOT}figure.font = '{blank('large.ttf', n)}'"))
limit("characters of font families", "not a list of font families", 401, 1_000_000,
      lambda n: render(f"{SHOT}figure.font = '{'a' * n}'"))

# Sweeps, sliders and handles.
limit("swept keys", "limit of 8 keys", 9, 15_000,
      lambda n: solve(SHOT + numbered(sweep("params.p#", 2), n) + "[params]\n" + numbered("p# = 1\n", 9)))
limit("steps of a sweep", "limit of 10,000", 10_001, 10**15, lambda n: solve(SHOT + sweep("weapon.speed", n)))
limit("steps of `--sweep`", "limit of 10,000", 10_001, 10**15,
      lambda n: solve(SHOT, "--sweep", f"weapon.speed=30:40:{n}"))
limit("values of a sweep", "limit of 10,000", 10_001, 500_000,
      lambda n: solve(f"{SHOT}sweep = {{ key = 'weapon.speed', values = [{'9,' * n}] }}"))
limit("steps on each side of a grid", "limit of 10,000 points", 101, 10_000,
      lambda n: solve(SHOT + sweep("weapon.speed", n) + sweep("weapon.gravity", n)))
limit("variants at 10,000 points", "points are over the limit of 100,000", 11, 64,
      lambda n: solve(SHOT + variants(n) + sweep("weapon.speed", 10_000)))
limit("points of a sweep over 10,000 waypoints", "points are over the limit of 5,000,000", 250, 10_000,
      lambda n: solve(route(10_000) + sweep("weapon.speed", n)))
limit("characters of `sweep.unit`", "limit of 16 characters", 17, 1_000_000,
      lambda n: solve(f"{SHOT}{sweep('weapon.speed', 10_000)}unit = '{'m' * n}'"))
limit("sliders", "limit of 12 sliders", 13, 20_000, lambda n: solve(SHOT + sliders(n)))
limit("variants with 12 sliders and 10,000 waypoints", "× 3 × its sliders", 7, 64,
      lambda n: solve(route(10_000) + variants(n) + sliders(12)))
limit("characters of `control.unit`", "limit of 16 characters", 17, 1_000_000,
      lambda n: solve(SHOT + control("weapon.speed", f"unit = '{'m' * n}'")))
limit("waypoints to drag", "at most 100 `waypoints`", 101, 10_000,
      lambda n: render(route(n) + "figure.drag = 'waypoints'"))
limit("obstacles to drag", "from 1 to 100 of", 101, 1000,
      lambda n: render(obstacles(n) + "figure.drag = 'obstacles'"))

# Tracks and logs.
limit("bytes of a track", "128 MiB for a track", 128 * MIB + 1, 8192 * MIB,
      lambda n: solve(track(blank("large.csv", n))))
limit("bytes of a log", "limit of 128 MiB", 128 * MIB + 1, 8192 * MIB,
      lambda n: solve(logged(blank("large.csv", n))))
limit("bytes of a log beside a track of 64 MiB", "together over the limit of 128 MiB", 64 * MIB + 1, None,
      lambda n: solve(track(walk("walk.csv", 64 * MIB))
                      + f"solver = {{ method = 'log', log = '{blank('large.csv', n)}' }}"))
limit("ways of reading a track of 1 MiB", "together over the limit of 128 MiB", 129, 500,
      lambda n: solve(track(walk("walk.csv", MIB)) + sweep("target.track.scale", n)))
limit("ways of reading a short track", "limit of 500 ways", 501, 10_000,
      lambda n: solve(track(walk("walk.csv", 1600)) + sweep("target.track.scale", n)))
limit("rows of a log", "limit of 1,000,000 rows", 1_000_001, 25_000_000,
      lambda n: solve(logged(written("log.csv", "t,pitch\n" + "0,45\n" * n))))
limit("lines that are counted for the time", "limit of 16,000,000 lines", 16_000_001, 33_000_000,
      lambda n: solve(WEAPON + "target.track = { time = 'row', rate = 60, file = '%s' }"
                      % written("rows.csv", "x,y\n" + "9,8\n" * n)))
limit("shots in a log", "limit of 100,000 shots", 100_001, 1_000_000,
      lambda n: solve(logged(written("log.csv", "t,pitch\n" + "0,45\n" * n))))
limit("columns", "limit of 4,096 columns", 4097, 60_000_000,
      lambda n: solve(track(written("wide.csv", "t,x,y\n0,1,2\n" + "1," * (n - 1) + "1\n"))))
limit("columns in `where`", "limit of 16 columns", 17, 80_000,
      lambda n: solve(track(walk("walk.csv", 1600), f"where = {{ {numbered('c#=1,', n)} }}")))
limit("lines above a track's data", "200 lines", 201, 20_000_000,
      lambda n: solve(track(written("late.csv", "notes\n" * n + "0,1,2\n1,2,3\n"))))
limit("a cell's power of ten", "this is over the limit of 1e18", 19, 308,
      lambda n: solve(track(written("far.csv", f"t,x,y\n0,1,2\n1,1e{n},2\n"))))
limit("a time's power of ten", "limit of 1e18 seconds", 19, 308,
      lambda n: solve(track(written("far.csv", f"t (s),x,y\n0,1,2\n1e{n},1,2\n"))))

# The size of a run.
limit("launches", "limit of 100,000", 100_001, 10**15, lambda n: solve(f"{SHOT}fire.count = {n}"))
limit("launches in each of 10 variants", "500,000 launches in all", 50_001, 100_000,
      lambda n: solve(f"{SHOT}fire.count = {n}\n{variants(10)}"))
limit("launches at each of 10,000 points", "500,000 launches in all", 51, 100_000,
      lambda n: solve(f"{SHOT}fire.count = {n}\n{sweep('weapon.speed', 10_000)}"))
limit("launches for each of 1,000 seeds", "--seeds takes the scenario over the limit", 501, 100_000,
      lambda n: score(f"{SHOT}sensor.noise = 1\npredictor.kind = 'linear'\nfire.count = {n}", "--seeds=1000"))
limit("seeds", "1..=1000", 1001, 10**15, lambda n: score(SHOT, f"--seeds={n}"))
limit("observations for a launch", "limit of 100,000 observations", 100_001, 10**15,
      lambda n: solve(f"{SHOT}sensor = {{ rate = {n}, history = 1 }}"))
limit("launches with 10,000 observations", "limit of 100,000,000 observations", 10_001, 100_000,
      lambda n: solve(f"{SHOT}sensor = {{ rate = 9999, history = 1 }}\nfire.count = {n}"))
limit("points with 100,000 observations", "a variant over the limit of 100,000,000", 1001, 10_000,
      lambda n: solve(f"{SHOT}sensor = {{ rate = 99999, history = 1 }}\n{sweep('weapon.speed', n)}"))
limit("samples before a launch", "limit of 1e12 samples", 10**12 + 1, 10**18,
      lambda n: solve(f"{SHOT}sensor.rate = 1\nfire.start = {n}"))
limit("iterations", "limit of 10,000", 10_001, 10**15,
      lambda n: solve(f"{SHOT}solver = {{ method = 'iterate', iterations = {n} }}"))
limit("steps of `stepping`", "limit of 1,000,000 steps", 1_000_001, 10**15,
      lambda n: solve(f"{SHOT}solver = {{ method = 'stepping', step = 1, max_time = {n} }}"))
limit("ticks in a flight", "limit of 500,000 ticks", 500_001, 10**7,
      lambda n: solve(f"weapon = {{ speed = 30, gravity = 0, thrust.acceleration = 1, tick.rate = {n} }}\n"
                      f"{TARGET}solver = {{ method = 'given', pitch = 45, max_time = 1 }}"))
limit("seconds of a flight that spin keeps circling", "limit of steps", 10_000, 10**12,
      lambda n: solve(f"{TARGET}weapon = {{ speed = 30, gravity = 0, lift.back = 1 }}\n"
                      f"solver = {{ method = 'given', pitch = 45, max_time = {n} }}"))
limit("launches whose search is cut short", "limit on work in more than 8 launches", 9, None,
      lambda n: solve(f"{SHAKING.format(1e6)}solver.shots = 'all'\nfire.count = {n}"))
limit("launches of about 500 shots", "would pass the limit on work for one run", 2100, 100_000,
      lambda n: solve(f"{SHAKING.format(470)}solver.shots = 'all'\nfire.count = {n}"))
limit("points of about 500 shots", "this sweep would pass the limit on work", 2100, 10_000,
      lambda n: solve(f"{SHAKING.format(470)}solver.shots = 'all'\n{sweep('fire.start', n)}"))
limit("launches of 100,000 steps", "would pass the limit on work for one run", 40_000, 100_000,
      lambda n: solve(f"{SHOT}solver = {{ method = 'stepping', step = 2e-5, shots = 'optimal' }}\n"
                      f"fire.count = {n}"))
limit("launches of 100,000 steps under drag", "would pass the limit on work for one run", 40_000, None,
      lambda n: solve(f"{SHOT}solver = {{ method = 'stepping', step = 2e-5, shots = 'optimal' }}\n"
                      f"fire.count = {n}", "--set", "weapon.drag.quadratic=0.001"))

# A command's answer. One that never comes is waited for, which takes no CPU time.
limit("bytes of an answer", "limit of 16 MiB", 16 * MIB + 1, 8192 * MIB,
      lambda n: answered("cat", blank("answer.txt", n)))
limit("seconds for an answer", "limit of 10 s", 11, None, lambda n: answered("sleep", str(n)))

# Figures.
limit("launches of two shots in a figure", "shots, over the limit of 1,000", 501, 100_000,
      lambda n: render(f"{SHOT}fire.count = {n}\nfigure.launch = 'all'"))
limit("runs in an overlay", "runs at once, over the limit of 64", 65, 10_000,
      lambda n: render(f"{SHOT}figure.layout = 'overlay'\n{sweep('weapon.speed', n)}"))
limit("values that an animation steps through", "limit of 256", 257, 10_000,
      lambda n: render(f"{SHOT}figure.layout = 'animate'\nfire.count = 50\n"
                       f"sweep = {{ key = 'weapon.speed', values = {list(range(30, 30 + n))} }}"))
limit("seconds of an animation", "limit of 24 hours", 86_401, 10**15,
      lambda n: render(f"{SHOT}fire = {{ count = 2, every = {n} }}\nfigure.playback = 1"))
limit("seconds of `pause`", "outside its limits", 3601, 10**15, lambda n: render(f"{SHOT}figure.pause = {n}"))
limit("pixels across a figure", "outside its limits", 20_001, 10**15,
      lambda n: render(f"{SHOT}figure.width = {n}"))
limit("pixels of text", "outside its limits", 49, 10**15, lambda n: render(f"{SHOT}figure.text_size = {n}"))
limit("`stretch`", "outside its limits", 1_000_001, 10**15, lambda n: render(f"{SHOT}figure.stretch = {n}"))
limit("pixels across a PNG", "limit of 4,096 px a side", 4097, 20_000,
      lambda n: render(f"{SHOT}figure.width = {n}", "--format=png"))
limit("pixels across a GIF", "limit of 4,096 px a side", 4097, 20_000,
      lambda n: render(f"{SHOT}figure.width = {n}", "--format=gif"))
limit("seconds of a GIF's pause", "limit of 3,600", 139, 3600,
      lambda n: render(f"{SHOT}figure.pause = {n}", "--format=gif"))
limit("seconds of an MP4's pause", "limit of 3,600", 115, 3600,
      lambda n: render(f"{SHOT}figure.pause = {n}", "--format=mp4"))
limit("frames a second in a GIF", "no more than 50 frames a second", 51, 240,
      lambda n: render(SHOT, "--format=gif", f"--fps={n}"))
limit("frames a second in an MP4", "240", 241, 10**15, lambda n: render(SHOT, "--format=mp4", f"--fps={n}"))
