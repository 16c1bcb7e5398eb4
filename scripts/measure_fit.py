#!/usr/bin/env python3
"""Tests the fit on real timings of known growth, and on whether its classes repeat.

Needs a C++ compiler and Google Benchmark (Debian: libbenchmark-dev).
"""

import itertools
import json
from collections import defaultdict
from typing import Any

import lab

RUNS = 5
# What Google Benchmark calls the classes that it has.
BIG_O = {"(1)": "1", "lgN": "log n", "N": "n", "NlgN": "n log n", "N^2": "n^2", "N^3": "n^3"}


def known_growth() -> None:
    source = lab.ROOT / "scripts" / "known_growth.cpp"
    lab.run("c++", "-O2", "-o", "known_growth", source, "-lbenchmark", "-lpthread")
    lab.run(lab.SCRATCH / "known_growth", "--benchmark_min_time=0.1", "--benchmark_out=known.json")
    runs = json.loads((lab.SCRATCH / "known.json").read_text())["benchmarks"]
    theirs = {run["run_name"]: BIG_O[run["big_o"]] for run in runs if "big_o" in run}

    rows, right, ruled_out, theirs_right = [], 0, 0, 0
    for fit in lab.result("fit", "known.json"):
        name, truth = fit["name"].split(" is ")
        rows.append([name, truth, fit["class"], ", ".join(fit["also"]), theirs[fit["name"]]])
        right += fit["class"] == truth
        ruled_out += truth not in allowed(fit)
        theirs_right += theirs[fit["name"]] == truth
    lab.table(["function", "truth", "class", "also", "Google Benchmark"], rows)
    print(f"{right} right and {ruled_out} ruled out; Google Benchmark has {theirs_right} right\n")


def allowed(fit: Any) -> set[str]:
    return {fit["class"], *fit["also"]} - {None}


def repeats() -> None:
    fits = defaultdict(list)
    for _, problem in itertools.product(range(RUNS), ["lock", "robot"]):
        for fit in lab.result("scale", problem, "--budget", "25")["fits"]:
            fits[fit["solver"], fit["axis"], fit["metric"], fit.get("counter")].append(fit)
    (lab.SCRATCH / "repeats.json").write_text(json.dumps(list(fits.values())))

    times = {key: runs for key, runs in fits.items() if key[2].startswith("time")}
    counts = {key: runs for key, runs in fits.items() if key not in times}
    changed = [key for key, runs in counts.items() if len({fit["class"] for fit in runs}) > 1]
    disjoint = [
        key
        for key, runs in times.items()
        if any(not allowed(a) & allowed(b) for a, b in itertools.combinations(runs, 2))
    ]
    overruled = [
        key
        for key, runs in times.items()
        if any(
            a["class"] and a["class"] not in allowed(b) for a, b in itertools.permutations(runs, 2)
        )
    ]
    print(f"Of {len(counts)} series of counts, the class changed in: {changed}")
    print(f"Of {len(times)} series of times, two runs had no class in common in: {disjoint}")
    print(f"and one run ruled out the class that another named in: {overruled}")


if __name__ == "__main__":
    lab.build()
    known_growth()
    repeats()
