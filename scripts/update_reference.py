#!/usr/bin/env python3
"""Measures reports/reference again, and rewrites every figure that the docs quote from it.

Those stand between `<!-- reference: NAME -->` and `<!-- end -->`. Run nothing else meanwhile.
"""

import argparse
import json
import re
import statistics
import subprocess
from collections.abc import Callable
from typing import Any

import lab

REFERENCE = lab.ROOT / "reports" / "reference"
MOST_BYTES = 2_000_000
OURS = ["array-bfs", "bitset-bfs", "astar", "auto"]
# The textbook's bound for string BFS, by the axis and the metric that test each factor.
FACTORS = {
    ("wheels", "states"): "A^N as N grows",
    ("positions", "states"): "A^N as A grows",
    ("wheels", "allocations-per-state"): "the first N of N^2",
    ("wheels", "time-per-state"): "all of N^2",
    ("deadends", "time"): "+ D in time",
    ("wheels", "heap"): "A^N in space",
    ("deadends", "heap"): "+ D in space",
}


def times(problem: Any) -> dict[str, dict[str, float]]:
    """Microseconds per solve, by workload and solver."""
    found: dict[str, dict[str, float]] = {}
    for row in problem["race"]["rows"]:
        found.setdefault(row["workload"], {})[row["solver"]] = row["ns"] / 1e3
    return found


def best_peer(time: dict[str, float]) -> str:
    return min((name for name in time if name.startswith("pathfinding-")), key=time.__getitem__)


def gains(lock: Any) -> dict[str, float]:
    return {name: time[best_peer(time)] / time["auto"] for name, time in times(lock).items()}


def mean_gain(lock: Any, without: str = "") -> str:
    kept = (gain for workload, gain in gains(lock).items() if workload != without)
    return f"{statistics.geometric_mean(kept):.1f}"


def headline(lock: Any, robot: Any) -> str:
    grid = times(robot)["judge-max"]
    return (
        f"- On judge-size locks, `auto` is {mean_gain(lock)} times as fast as the best of the"
        " `pathfinding` crate's searches\n"
        f"  by geometric mean, and at least {min(gains(lock).values()):.1f} times on each workload.\n"
        f"- `digit-dp` is {grid['dp'] / grid['digit-dp']:.1f} times as fast as `dp` on a 100 by 100"
        " grid, and counts sides up to 10^18.\n"
    )


def locks(lock: Any, _: Any) -> str:
    rows = []
    for workload in lock["race"]["workloads"]:
        time, gain = times(lock)[workload["name"]], gains(lock)[workload["name"]]
        peer = best_peer(time)
        rows.append(
            [
                workload["about"].removeprefix("4 wheels; "),
                *(lab.three_digits(time[solver]) for solver in OURS),
                f"{lab.three_digits(time[peer])} (`{peer.removeprefix('pathfinding-')}`)",
                lab.three_digits(gain),
            ]
        )
    header = ["4 wheels", *(f"`{solver}`" for solver in OURS), "best peer", "peer / `auto`"]
    return lab.markdown(header, rows) + (
        f"\nThe geometric mean of the last column is {mean_gain(lock)}, or"
        f" {mean_gain(lock, without='walled-in')} without the walled-in target.\n"
    )


def grids(_: Any, robot: Any) -> str:
    solvers = [solver["name"] for solver in robot["solvers"] if not solver["known_wrong"]]
    rows = [
        [load["about"], *(lab.three_digits(times(robot)[load["name"]][name]) for name in solvers)]
        for load in robot["race"]["workloads"]
    ]
    return lab.markdown(["Grid", *(f"`{solver}`" for solver in solvers)], rows)


def textbook(lock: Any, _: Any) -> str:
    verdicts = {
        (row["claim"]["axis"], row["claim"]["metric"]): row["verdict"].replace("-", " ")
        for sweep in lock["sweeps"]
        for row in sweep["claims"]
        if row["solver"] == "level-count-bfs"
    }
    rows = [
        [factor, f"`{metric}` along `{axis}`", verdicts[axis, metric]]
        for (axis, metric), factor in FACTORS.items()
    ]
    return lab.markdown(["Factor", "Tested by", "Verdict"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", action="store_true", help="keep the results and measure nothing")
    parser.add_argument("--check", action="store_true", help="only fail if a figure is stale")
    options = parser.parse_args()
    if not options.check:
        job = ["report", REFERENCE / "results.json"] if options.keep else ["--out", REFERENCE]
        subprocess.run(["cargo", "bench", "--", *map(str, job)], cwd=lab.ROOT, check=True)
    size = sum(file.stat().st_size for file in REFERENCE.rglob("*") if file.is_file())
    if size >= MOST_BYTES:
        raise SystemExit(f"the reference run takes {size:,} bytes, which is too much to commit")

    problems = json.loads((REFERENCE / "results.json").read_text())["problems"]
    figures: list[Callable[[Any, Any], str]] = [headline, locks, grids, textbook]
    texts = {figure.__name__: figure(*problems) for figure in figures}
    quoted = re.compile(r"(<!-- reference: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    for page in [lab.ROOT / "README.md", *(lab.ROOT / "docs").glob("*.md")]:
        old = page.read_text()
        new = quoted.sub(lambda found: f"{found[1]}\n{texts[found[2]]}\n{found[3]}", old)
        if new != old:
            if options.check:
                raise SystemExit(f"{page.name} does not match the reference run")
            page.write_text(new)


if __name__ == "__main__":
    main()
