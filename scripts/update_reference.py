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
MOST_BYTES = 2_500_000
OURS = ["array-bfs", "bitset-bfs", "astar", "auto"]
# The notes of the claims that test the textbook's bound for string BFS.
FACTORS = [
    "A^N as N grows",
    "A^N as A grows, at N = 3",
    "the first N of N^2",
    "all of N^2",
    "+ D in time",
    "A^N in space",
    "+ D in space",
]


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


def median_gain(lock: Any) -> str:
    return f"{statistics.median(gains(lock).values()):.1f}"


def least_interval(lock: Any) -> str:
    """A race's intervals are over its best solver, so there is none unless that is `auto`."""
    workload = min(gains(lock), key=gains(lock).__getitem__)
    rows = (row for row in lock["race"]["rows"] if row["workload"] == workload)
    ratios = {row["solver"]: row["placing"]["ratio"] for row in rows}
    peer = ratios[best_peer(times(lock)[workload])]
    known = ratios["auto"]["value"] == 1
    return f" (95% interval: {peer['low']:.1f} to {peer['high']:.1f})" if known else ""


def headline(lock: Any, robot: Any) -> str:
    grid = times(robot)["judge-max"]
    return (
        f"- On judge-size locks, `auto` is {median_gain(lock)} times as fast as the best of the"
        " `pathfinding` crate's searches\n"
        f"  on the median workload, and {min(gains(lock).values()):.1f} times on its worst"
        f"{least_interval(lock)}.\n"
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
    return lab.markdown(header, rows)


def grids(_: Any, robot: Any) -> str:
    solvers = [solver["name"] for solver in robot["solvers"] if not solver["known_wrong"]]
    rows = [
        [load["about"], *(lab.three_digits(times(robot)[load["name"]][name]) for name in solvers)]
        for load in robot["race"]["workloads"]
    ]
    return lab.markdown(["Grid", *(f"`{solver}`" for solver in solvers)], rows)


def textbook(lock: Any, _: Any) -> str:
    rows = {}
    for sweep in lock["sweeps"]:
        for row in (row for row in sweep["claims"] if row["solver"] == "level-count-bfs"):
            claim = row["claim"]
            keys = {
                "solver": row["solver"],
                "metric": claim["metric"],
                "counter": claim.get("counter"),
            }
            [fit] = [fit for fit in sweep["fits"] if all(fit.get(key) == keys[key] for key in keys)]
            what = claim.get("counter", claim["metric"])
            what += " per state" if claim["metric"] == "counter-per-state" else ""
            found = (
                f"{fit['base']['value']:.2f}^n" if fit["base"] else fit.get("formula", fit["class"])
            )
            verdict = row["verdict"].replace("-", " ")
            rows[claim["note"]] = [claim["note"], f"{what} along `{sweep['axis']}`", found, verdict]
    return lab.markdown(
        ["Factor", "What is counted", "Measured", "Verdict"], map(rows.__getitem__, FACTORS)
    )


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
    for page in [lab.ROOT / "README.md", *(lab.ROOT / "docs").rglob("*.md")]:
        old = page.read_text()
        new = quoted.sub(lambda found: f"{found[1]}\n{texts[found[2]]}\n{found[3]}", old)
        if new != old:
            if options.check:
                raise SystemExit(f"{page.name} does not match the reference run")
            page.write_text(new)


if __name__ == "__main__":
    main()
