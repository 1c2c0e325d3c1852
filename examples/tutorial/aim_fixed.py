"""The same aiming function, with the flight time of the real arc."""

import json
import sys
from math import atan2, cos, degrees, hypot, sqrt

Vector = list[float]


def pitch_to(point: Vector, origin: Vector, speed: float, gravity: float) -> float:
    """The low arc's angle to a point that stands still, in radians."""
    run = hypot(point[0] - origin[0], point[2] - origin[2])
    rise = point[1] - origin[1]
    root = sqrt(speed**4 - gravity * (gravity * run**2 + 2 * rise * speed**2))
    return atan2(speed**2 - root, gravity * run)


def lead(position: Vector, velocity: Vector, origin: Vector, speed: float, gravity: float) -> Vector:
    """Where the target will be when the shot arrives."""
    point = position
    for _ in range(5):
        run = hypot(point[0] - origin[0], point[2] - origin[2])
        time = run / (speed * cos(pitch_to(point, origin, speed, gravity)))
        point = [p + v * time for p, v in zip(position, velocity)]
    return point


for line in sys.stdin:
    request = json.loads(line)
    target, weapon = request["state"], request["weapon"]
    origin, speed, gravity = weapon["position"], weapon["speed"], weapon["gravity"]
    point = lead(target["position"], target["velocity"], origin, speed, gravity)
    pitch = pitch_to(point, origin, speed, gravity)
    yaw = atan2(point[2] - origin[2], point[0] - origin[0])
    print(json.dumps({"pitch_deg": degrees(pitch), "yaw_deg": degrees(yaw)}), flush=True)
