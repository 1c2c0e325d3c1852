"""usage: sweep_with_drawsvg.py OUT.svg

scenarios/merging.toml as a short script would draw it: two arcs that change with the speed, faint arcs at
the sweep's points, a chart of their pitch with a cursor, grids, ticks, a title and a legend.
"""

import math
import sys
from collections.abc import Callable, Iterable

import drawsvg as draw

GRAVITY = 9.81
TARGET_X = 50
TARGET_Y = 8
FASTEST = 28
SLOWEST = 22
POINTS = 7
# There and back makes 45 frames, as in lobshot's figure.
FRAMES_EACH_WAY = 23
LOOP = "8s"

Point = tuple[float, float]


def world(x: float, y: float) -> Point:
    return round(60 + 7.5 * x, 1), round(380 - 7.5 * y, 1)


def chart(speed: float, degrees: float) -> Point:
    return round(530 + 40 * (speed - SLOWEST), 1), round(380 - 3.75 * degrees, 1)


def speeds(count: int) -> list[float]:
    return [FASTEST + (SLOWEST - FASTEST) * step / (count - 1) for step in range(count)]


def discriminant(speed: float) -> float:
    return speed**4 - GRAVITY * (GRAVITY * TARGET_X**2 + 2 * TARGET_Y * speed**2)


def pitch(speed: float, arc: int) -> float:
    """Of the low (-1) or the high (1) shot. Where there is none, it is that of the longest."""
    return math.atan2(speed**2 + arc * math.sqrt(max(discriminant(speed), 0)), GRAVITY * TARGET_X)


def outline(speed: float, arc: int) -> str:
    """A parabola is one quadratic curve."""
    corners = [(0, 0), (TARGET_X / 2, TARGET_X / 2 * math.tan(pitch(speed, arc))), (TARGET_X, TARGET_Y)]
    return "M{} {}Q{} {} {} {}".format(*(part for corner in corners for part in world(*corner)))


def animation(attribute: str, values: Iterable[object], mode: str = "linear") -> object:
    return draw.Animate(attribute, LOOP, ";".join(map(str, values)), calcMode=mode, repeatCount="indefinite")


def grid(place: Callable[[float, float], Point], across: range, up: range) -> None:
    for x in across:
        left, bottom = place(x, up[0])
        figure.append(draw.Line(left, bottom, *place(x, up[-1]), stroke="#ddd"))
        figure.append(draw.Text(str(x), 12, left, bottom + 18, text_anchor="middle"))
    for y in up:
        left, bottom = place(across[0], y)
        figure.append(draw.Line(left, bottom, *place(across[-1], y), stroke="#ddd"))
        figure.append(draw.Text(str(y), 12, left - 8, bottom, text_anchor="end"))


way = speeds(FRAMES_EACH_WAY)
frames = way + way[-2::-1]
figure = draw.Drawing(800, 450, font_family="sans-serif")
figure.append(draw.Rectangle(0, 0, 800, 450, fill="white"))
figure.append(draw.Text("Slow down, and the two shots become one", 18, 60, 28))
grid(world, range(0, 51, 10), range(0, 41, 10))
grid(chart, range(SLOWEST, FASTEST + 1), range(0, 81, 20))
figure.append(draw.Circle(*world(TARGET_X, TARGET_Y), 6, fill="#12873f"))
for row, (label, colour, arc) in enumerate((("Optimal", "#1a66d9", -1), ("Lob", "#d92d20", 1))):
    figure.append(draw.Text(label, 13, 60 + 80 * row, 56, fill=colour))
    for speed in speeds(POINTS):
        if discriminant(speed) >= 0:
            figure.append(draw.Path(outline(speed, arc), fill="none", stroke=colour, opacity=0.2))
    shot = draw.Path(outline(FASTEST, arc), fill="none", stroke=colour, stroke_width=2)
    shot.append_anim(animation("d", (outline(speed, arc) for speed in frames)))
    shot.append_anim(animation("opacity", (int(discriminant(speed) >= 0) for speed in frames), "discrete"))
    figure.append(shot)
    curve = [chart(speed, math.degrees(pitch(speed, arc))) for speed in way if discriminant(speed) >= 0]
    figure.append(draw.Lines(*(part for point in curve for part in point), fill="none", stroke=colour))
cursor = draw.Rectangle(*chart(FASTEST, 80), 1, 300, fill="black")
cursor.append_anim(animation("x", (chart(speed, 0)[0] for speed in frames)))
figure.append(cursor)
figure.save_svg(sys.argv[1])
