#!/usr/bin/env python3
"""Compares the CPU time of a first `cargo build --release` with that of the first release.

Each is built from `git archive`, in a target folder of its own and after `cargo fetch`. The working tree's
archive has every file that git tracks, with any changes that are not committed. It takes some minutes.
"""

import argparse
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import page
from measure import ROOT, run

FIRST_RELEASE = "bfd4d59"


def working_tree() -> str:
    """A commit of the working tree, which no branch or stash holds."""
    return subprocess.check_output(["git", "stash", "create"], cwd=ROOT, text=True).strip() or "HEAD"


def build_time(commit: str) -> float:
    """In seconds of CPU time."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        manifest = Path(folder, "Cargo.toml")
        subprocess.run(["cargo", "fetch", "--locked", "--manifest-path", manifest], check=True)
        target = Path(folder, "target")
        build = ["cargo", "build", "--release", "--frozen"]
        return run([*build, "--manifest-path", manifest, "--target-dir", target]).cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="put the table in docs/performance.md")
    arguments = parser.parse_args()
    # A compiler's cache would do the work outside the build, or not at all.
    os.environ["RUSTC_WRAPPER"] = ""
    # A virtual core's speed drifts by a fifth within minutes, so the two are built at once and drift alike.
    with ThreadPoolExecutor() as builds:
        first, ours = builds.map(build_time, [FIRST_RELEASE, working_tree()])
    row = page.within("A first `cargo build --release`: CPU time", ours, "version 0.1.0", first, 1, 0.5)
    table = page.table(page.COMPARISON, [row])
    print(table)
    if arguments.write:
        page.write("build", table)


if __name__ == "__main__":
    main()
