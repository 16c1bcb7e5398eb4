#!/usr/bin/env python3
"""Measures what docs/evidence.md says of a race's verdicts. Run nothing else meanwhile.

Name the parts to run: gaps, twins, load, seeds, peers, caches. All of them take about an hour.
"""

import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lab
import race_pairs

SEEDS = range(1, 21)
GAPS = {"rs": 5, "cpp": 5, "py": 5, "java": 10, "js": 10}
PEER_SECONDS = 3
PEER_MANIFEST = """[package]
name = "peers"
edition = "2024"

[dependencies]
criterion = "0.8.2"
zenbench = "=0.1.11"

[workspace]
"""
# Each edit makes a solution of tests/solutions keep its answers.
CACHING = {
    "py": ("def moving_count", "@cache\ndef moving_count"),
    "java": (
        "    public int movingCount(",
        """    static Map<Integer, Integer> kept = new HashMap<>();
    public int movingCount(int threshold, int rows, int cols) {
        return kept.computeIfAbsent((threshold * 128 + rows) * 128 + cols, key -> count(threshold, rows, cols));
    }
    int count(""",
    ),
    "cpp": (
        "int wardrobeFinishing(",
        """int count(int m, int n, int cnt);
int wardrobeFinishing(int m, int n, int cnt) {
  static int kept[101][101][21];
  return kept[m][n][cnt] ? kept[m][n][cnt] : kept[m][n][cnt] = count(m, n, cnt);
}
int count(""",
    ),
}


def race(folder: Path, language: str, seed: int, *flags: str) -> tuple[list[Any], float]:
    """The pairs of one race between a folder's two solvers, and its seconds."""
    solvers = lab.repeated("--solver", [f"a.{language}", f"b.{language}"])
    start = time.monotonic()
    pairs = lab.result("race", folder, *solvers, "--seed", str(seed), *flags)["pairs"]
    return pairs, time.monotonic() - start


def faster(pair: Any) -> str:
    return str(pair["a"][0] if pair["verdict"] == "ahead" else pair["verdict"])


def tally(title: str, percents: dict[str, int]) -> None:
    """Each race has three workloads, and counts by its worst."""
    print(title)
    table = []
    for language, percent in percents.items():
        folder = race_pairs.folder(language, percent)
        races = [race(folder, language, seed) for seed in SEEDS]
        verdicts = [{faster(pair) for pair in pairs} for pairs, _ in races]
        right, wrong = ("a", {"b", "equal"}) if percent else ("equal", {"a", "b"})
        ratios = [
            pair["ratio"]["value"] ** (1 if pair["a"][0] == "a" else -1)
            for pairs, _ in races
            for pair in pairs
        ]
        row = [
            f"{language} {percent}%",
            sum(own == {right} for own in verdicts),
            sum(bool(own & wrong) for own in verdicts),
            f"{min(ratios):.3f} to {max(ratios):.3f}",
            f"{statistics.median(seconds for _, seconds in races):.0f}",
        ]
        table.append(row)
    lab.table(["Pair", "Right on all workloads", "Wrong on any", "Ratios", "Seconds"], table)


def gaps() -> None:
    tally("A known gap", GAPS)


def twins() -> None:
    tally("Two copies", dict.fromkeys(["rs", "cpp", "py"], 0))


def load() -> None:
    with lab.busy(3):
        tally("Two copies beside three busy loops", dict.fromkeys(["cpp", "py"], 0))


def seeds() -> None:
    """Holds the races of all seeds against each other, on every built-in workload."""
    leads: dict[tuple[str, ...], float] = defaultdict(float)
    intervals: dict[tuple[str, ...], list[Any]] = defaultdict(list)
    for (problem, against), seed in itertools.product(
        {"lock": "auto", "robot": "dp"}.items(), SEEDS
    ):
        rows = lab.result("race", problem, "--seed", str(seed), "--against", against)["rows"]
        placed = [row for row in rows if row["placing"]]
        for row in placed:
            intervals[problem, row["workload"], row["solver"]].append(row["against"])
        for one, other in itertools.combinations(placed, 2):
            level = one["placing"]["ties"] + one["placing"].get("unsure", [])
            if one["workload"] == other["workload"] and other["solver"] not in level:
                key = (one["workload"], one["solver"], other["solver"])
                leads[key] = max(leads[key], other["ns"] / one["ns"])
    for (workload, a, b), lead in leads.items():
        if (workload, b, a) in leads and a < b:
            print(f"reversed: {workload}, {a} by {lead:.3f}, {b} by {leads[workload, b, a]:.3f}")
    print(f"{len(leads)} pairs were ahead in some race.")
    held = [
        own["low"] <= statistics.fmean(other["value"] for other in each) <= own["high"]
        for each in intervals.values()
        for own in each
        if own["low"] < own["high"]
    ]
    print(f"{sum(held)} of {len(held)} intervals held the mean of all seeds.\n", flush=True)


def build_peers(percent: int) -> Path:
    crate = lab.SCRATCH / "peers"
    (crate / "src").mkdir(parents=True, exist_ok=True)
    (crate / "Cargo.toml").write_text(PEER_MANIFEST)
    shutil.copyfile(lab.ROOT / "scripts" / "race_peers.rs", crate / "src" / "main.rs")
    for name in "a.rs", "b.rs":
        shutil.copyfile(race_pairs.folder("rs", percent) / name, crate / "src" / name)
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=crate, check=True)
    return crate / "target" / "release" / "peers"


def by_peer(program: Path, tool: str) -> tuple[str, float]:
    """criterion gives no verdict on a pair, so it names a lead where its two intervals do not overlap."""
    home = lab.SCRATCH / "criterion"
    shutil.rmtree(home, ignore_errors=True)
    os.environ["CRITERION_HOME"] = str(home)
    start = time.monotonic()
    printed = lab.run(program, tool, str(PEER_SECONDS))
    seconds = time.monotonic() - start
    if tool != "criterion":
        return printed.split("faster: ")[-1].strip(), seconds
    files = (home / name / "new" / "estimates.json" for name in "ab")
    a, b = (json.loads(file.read_text())["slope"]["confidence_interval"] for file in files)
    is_apart = a["upper_bound"] < b["lower_bound"] or b["upper_bound"] < a["lower_bound"]
    return ("a" if a["lower_bound"] < b["lower_bound"] else "b") if is_apart else "neither", seconds


def peers() -> None:
    results: dict[str, list[tuple[int, str, float]]] = defaultdict(list)
    for percent in 0, 5, 10:
        program, folder = build_peers(percent), race_pairs.folder("rs", percent)
        flags = ["--workload", "largest", "--budget", str(PEER_SECONDS)]
        race(folder, "rs", 0, *flags)
        for seed in SEEDS:
            pairs, seconds = race(folder, "rs", seed, *flags)
            results["solverlab"].append((percent, faster(pairs[0]), seconds))
            for tool in "zenbench", "zenbench-whole-time", "criterion":
                results[tool].append((percent, *by_peer(program, tool)))
    table = [
        [
            tool,
            sum(percent > 0 and named == "a" for percent, named, _ in runs),
            sum(named == "b" or (named == "a" and percent == 0) for percent, named, _ in runs),
            f"{statistics.median(seconds for *_, seconds in runs):.1f}",
        ]
        for tool, runs in results.items()
    ]
    lab.table(["Tool", "Leads named, of 40", "False leads, of 60", "Seconds"], table)


def caches() -> None:
    table = []
    for extension, edit in CACHING.items():
        plain = (lab.ROOT / "tests" / "solutions" / f"robot.{extension}").read_text()
        names = [f"cached.{extension}", f"plain.{extension}"]
        (lab.SCRATCH / names[0]).write_text(plain.replace(*edit))
        (lab.SCRATCH / names[1]).write_text(plain)
        flags = lab.repeated("--source", names) + lab.repeated("--workload", ["judge", "judge-max"])
        flags += ["--solver", names[0], "--against", names[1], "--heats", "6"]
        for row in lab.result("race", "robot", *flags)["rows"]:
            if row["solver"] != names[0]:
                continue
            ratio = lab.three_digits(row["against"]["value"])
            table.append([extension, row["workload"], row.get("keeps_answers", False), ratio])
    lab.table(["Language", "Workload", "Noticed", "Time over the plain solution's"], table)


def main() -> None:
    parts: list[Callable[[], None]] = [gaps, twins, load, seeds, peers, caches]
    lab.build()
    for part in parts:
        if not sys.argv[1:] or part.__name__ in sys.argv:
            part()


if __name__ == "__main__":
    main()
