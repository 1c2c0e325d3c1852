"""What a whole process costs in time and in memory."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, Union

ROOT = Path(__file__).resolve().parent.parent

Command = Sequence[Union[str, Path]]


@dataclass
class Cost:
    """In seconds."""

    wall: float
    cpu: float


def run(command: Command, cores: Optional[set[int]] = None) -> Cost:
    """One whole process with its children, on the given cores or on all."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores or allowed)
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    words = [str(word) for word in command]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(words[0], words, os.environ, file_actions=quiet), 0)
    wall = time.perf_counter() - start
    os.sched_setaffinity(0, allowed)
    if status:
        sys.exit(f"failed: {' '.join(words)}")
    return Cost(wall, usage.ru_utime + usage.ru_stime)


def render_afresh(lobshot: Path, path: Path) -> Cost:
    """Draws a scenario as ours.svg. lobshot would spare itself the writing if that were already right."""
    Path("ours.svg").unlink(missing_ok=True)
    return run([lobshot, "render", path, "-o", "ours.svg"])


def best(rounds: int, *works: Callable[[], Cost]) -> list[Cost]:
    """The least cost of each piece of work. They take turns, so that a busy moment hits them alike."""
    costs = zip(*([work() for work in works] for _ in range(rounds)))
    return [Cost(min(one.wall for one in runs), min(one.cpu for one in runs)) for runs in costs]


def mebibytes(command: Command) -> float:
    """The peak memory of the largest process. A child of this script would inherit the script's own peak."""
    run(["time", "-f", "%M", "-o", "peak.txt", *command])
    return int(Path("peak.txt").read_text()) / 1024


def capped(command: Command) -> Command:
    """The same command with 1 GiB of address space."""
    return ["prlimit", f"--as={1 << 30}", *command]


def written(name: str, text: str) -> str:
    """Writes a file in the current folder, and gives back its name."""
    Path(name).write_text(text)
    return name
