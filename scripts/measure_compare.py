#!/usr/bin/env python3
"""Puts `compare` through real edits and real rebuilds, in a scratch clone of HEAD.

The whole campaign takes about an hour. Name parts to run only those.
"""

import argparse
import json
import os
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import lab

CLONE = lab.SCRATCH / "clone"
VICTIM = "src/problems/robot/solvers/dp.rs"
SOLVE = "    fn solve(&self, robot: &Robot, probe: &mut impl Probe) -> u128 {\n"
ROW = ["--solver", "dp", "--workload", "judge-max"]
# Edits that only move code. Each of these files gets a function that is never run.
PADDED = [
    "lock/solvers/array_bfs.rs",
    "robot/solvers/bfs.rs",
    "lock/solvers/codes.rs",
    "lock/solvers/auto.rs",
    "robot/solvers/digit_dp.rs",
    "lock/solvers/wheels.rs",
    "robot/solvers/dp.rs",
    "lock/shape.rs",
]
# These move data, and what is allocated at the start.
REARRANGED = {
    "a longer description": (VICTIM, '"a table: ', '"a table, filled row by row from the corner: '),
    "two solvers swapped in the registry": (
        "src/problems/lock/solvers/mod.rs",
        "array_bfs::ArrayBfs)\n            .solver(bitset_bfs::BitsetBfs)",
        "bitset_bfs::BitsetBfs)\n            .solver(array_bfs::ArrayBfs)",
    ),
}
NEW_BUILD = CLONE / "target" / "solverlab-compare" / "new" / "layout-1"
OLD_BUILD = lab.SCRATCH / "unedited"


def in_clone(*args: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(args, cwd=CLONE, capture_output=True, text=True, check=False)


def compare(*flags: str) -> Any:
    done = in_clone(str(lab.SOLVERLAB), "compare", "--json", *flags)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr)
    with (lab.SCRATCH / "compare.jsonl").open("a") as log:
        print(json.dumps(json.loads(done.stdout)), file=log)
    return json.loads(done.stdout)


@contextmanager
def edited(path: str, old: str, new: str) -> Iterator[None]:
    file = CLONE / path
    source = file.read_text()
    assert old in source, f"{path} no longer holds {old!r}"
    file.write_text(source.replace(old, new, 1))
    try:
        yield
    finally:
        file.write_text(source)


def slowed_by(percent: int) -> str:
    """Has `dp` do that share of its solves twice. Only timed runs do, so no count shows it."""
    return f"""{SOLVE}
        use std::sync::atomic::{{AtomicU32, Ordering::Relaxed}};
        static OWED: AtomicU32 = AtomicU32::new(0);
        let owed = OWED.load(Relaxed) + {percent};
        OWED.store(owed % 100, Relaxed);
        if owed >= 100 && !probe.is_listening() {{
            std::hint::black_box(self.fill(std::hint::black_box(robot), probe));
        }}
        self.fill(robot, probe)
    }}
}}
impl Dp {{
    #[inline(never)]
{SOLVE.replace("fn solve", "fn fill")}"""


def criterion(build: Path, action: str) -> str:
    """criterion's verdict on the same row. Each side gets its default 5 s of measuring."""
    job = {
        "problem": "robot",
        "subject": "judge-max",
        "sizes": [],
        "solvers": ["dp"],
        "seed": 1,
        "measuring": {"secs": 5, "nanos": 0},
        "baseline": {action: "before"},
    }
    printed = in_clone(str(build), "criterion-job", json.dumps(job)).stdout
    assert "time:" in printed, printed
    return "slower" if "regressed" in printed else "faster" if "improved" in printed else "same"


def criterion_back_to_back() -> str:
    """Saves the baseline just before the comparison, which leaves the least time for drift."""
    criterion(OLD_BUILD, "Save")
    return criterion(NEW_BUILD, "Compare")


def scenario(name: str, runs: int, *flags: str) -> None:
    rows = [compare(*ROW, "--budget", "10", *flags)["rows"][0] for _ in range(runs)]
    theirs = Counter(criterion_back_to_back() for _ in range(runs))
    change = sum(row["change"] for row in rows) / runs
    ours = Counter(row["verdict"] for row in rows)
    print(f"| {name} | {change:+.1%} | {dict(ours)} | {dict(theirs)} |", flush=True)


def single(runs: int) -> None:
    lab.table(["edit", "mean change", "compare", "criterion"], [])
    compare(*ROW, "--budget", "1")
    shutil.copy(NEW_BUILD, OLD_BUILD)
    scenario("none", runs)
    busy = subprocess.Popen(["sh", "-c", "while :; do :; done"])
    try:
        scenario("none, one core busy", runs)
    finally:
        busy.kill()
    for percent, threshold in [(10, "3"), (5, "1"), (2, "1")]:
        with edited(VICTIM, SOLVE, slowed_by(percent)):
            scenario(
                f"{percent}% more solves, threshold {threshold}", runs, "--threshold", threshold
            )


def full_run(name: str) -> None:
    compare(*ROW, "--budget", "0.001")  # builds, so that the next run is timed without that
    start = time.monotonic()
    result = compare()
    verdicts = Counter(row["verdict"] for row in result["rows"])
    flagged = [
        f"{row['workload']}/{row['solver']} {row['change']:+.1%}"
        for row in result["rows"]
        if row["verdict"] in ("slower", "faster")
    ]
    cells = [name, f"{time.monotonic() - start:.0f} s", dict(verdicts), flagged, result["counts"]]
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def moved(runs: int) -> None:
    for index, path in enumerate(PADDED[:runs]):
        body = "std::hint::black_box(1_u64);" * (7 + 23 * index)
        padding = f"\n#[used]\nstatic KEPT: fn() = || {{ {body} }};\n\nuse "
        with edited(f"src/problems/{path}", "\nuse ", padding):
            full_run(f"padding in {path}")
            assert b"KEPT" in NEW_BUILD.read_bytes(), "the linker dropped the padding"
    for name, edit in list(REARRANGED.items())[: max(0, runs - len(PADDED))]:
        with edited(*edit):
            full_run(name)


def slower(runs: int) -> None:
    with edited(VICTIM, SOLVE, slowed_by(20)):
        for _ in range(min(runs, 3)):
            full_run("20% more solves in dp")


def exact(runs: int) -> None:
    with edited(VICTIM, "<= k)", "< k)"):
        caught = [compare(*ROW)["checks"][0]["failures"] != [] for _ in range(runs)]
        print(f"A wrong answer was caught in {sum(caught)} of {runs}.", flush=True)
    with edited(VICTIM, "(rows as usize + 1) * width", "2 * (rows as usize + 1) * width"):
        counts = [compare(*ROW, "--budget", "0.1")["counts"] for _ in range(runs)]
        caught = [any(row["verdict"] == "slower" for row in rows) for rows in counts]
        print(f"A doubled heap was caught in {sum(caught)} of {runs}.", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (moved, slower, single, exact)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=list(parts))
    parser.add_argument("--runs", type=int, default=20, help="at most this many of each kind")
    options = parser.parse_args()

    lab.build()
    os.environ["CRITERION_HOME"] = str(CLONE / "target" / "criterion")
    if not CLONE.exists():
        lab.run("git", "clone", "--quiet", lab.ROOT, CLONE)
    lab.run("git", "-C", CLONE, "fetch", "--quiet", lab.ROOT, "HEAD")
    lab.run("git", "-C", CLONE, "reset", "--quiet", "--hard", "FETCH_HEAD")
    for name in options.part or parts:
        parts[name](options.runs)


if __name__ == "__main__":
    main()
