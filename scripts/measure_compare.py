#!/usr/bin/env python3
"""Puts `compare` through real edits and real rebuilds, in a small crate that depends on this one.

The whole campaign takes about an hour. Name parts to run only those; `first` makes the crate.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import time
from collections import Counter
from typing import Any

import lab

CRATE = lab.SCRATCH / "small"
BENCH = CRATE / "benches" / "lab.rs"
SOURCE = (lab.ROOT / "scripts" / "small_crate.rs").read_text()
MANIFEST = f"""
[package]
name = "small"
version = "0.1.0"
edition = "2024"

[dependencies]
rayon = "1"
serde = {{ version = "1", features = ["derive"] }}
solverlab = {{ path = {json.dumps(str(lab.ROOT))}, default-features = false }}

[[bench]]
name = "lab"
harness = false

[workspace]
"""
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
KERNELS = lab.repeated("--solver", ["table", "piles", "fenwick", "common"])
# A solution for the robot, which takes several passes as the crate's solvers do.
PYTHON = (lab.ROOT / "tests" / "solutions" / "robot.py").read_text()
PASSES = """
once = moving_count
def moving_count(threshold, rows, cols):
    return max(once(threshold, rows, cols) for _ in range({}))
"""
# Its own time is the row.
CREEPING = """int main(void) {
  volatile unsigned long state = 1;
  for (long round = 0; round < 50L * ROUNDS; round++) state = state * 6364136223846793005u % 1000003 + 1;
}
"""


def in_crate(*args: str) -> str:
    done = subprocess.run(args, cwd=CRATE, capture_output=True, text=True, check=False)
    if done.returncode != 0 and not done.stdout.startswith("{"):
        raise SystemExit(done.stderr)
    return done.stdout


def compare(*flags: str) -> tuple[int, Any]:
    command = [str(lab.SOLVERLAB), "compare", "--json", *flags]
    done = subprocess.run(command, cwd=CRATE, capture_output=True, text=True, check=False)
    if not done.stdout.startswith("{"):
        raise SystemExit(done.stderr)
    return done.returncode, json.loads(done.stdout)


def slowed(percent: int) -> str:
    return SOURCE.replace("PASSES: usize = 10", f"PASSES: usize = {10 + percent // 10}")


def padded(source: str, stores: int) -> str:
    """A few stores at the start of each kernel move its loops, and cost about a nanosecond."""
    return source.replace("// STORES", "black_box(1_u64);" * stores)


def commit(source: str, message: str) -> None:
    BENCH.write_text(source)
    in_crate("git", "add", ".")
    in_crate(*GIT, "commit", "--quiet", "--allow-empty", "--message", message)


def scenario(name: str, sources: list[str], *flags: str, loops: int = 0) -> None:
    """One run for each source. The times include the build of an edit."""
    rows, codes, seconds = [], [], []
    for source in sources:
        if BENCH.read_text() != source:
            BENCH.write_text(source)
        start = time.monotonic()
        with lab.busy(loops):
            code, result = compare(*flags)
        seconds.append(time.monotonic() - start)
        codes.append(code)
        rows += result["rows"]
    changes = [row["change"] for row in rows if row["change"] is not None]
    cells = [
        f"{name}, {loops} busy loops",
        f"{min(changes):+.1%} to {max(changes):+.1%}",
        dict(Counter(row["verdict"] for row in rows)),
        f"exits {dict(Counter(codes))}",
        f"{statistics.median(seconds):.0f} s, at most {max(seconds):.0f} s",
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def first() -> None:
    shutil.rmtree(CRATE, ignore_errors=True)
    BENCH.parent.mkdir(parents=True)
    (CRATE / "Cargo.toml").write_text(MANIFEST)
    (CRATE / ".gitignore").write_text("target\nreports\n")
    (CRATE / "robot.py").write_text(PYTHON + PASSES.format(5))
    BENCH.write_text(SOURCE)
    shutil.copy(lab.ROOT / "Cargo.lock", CRATE)
    in_crate("cargo", "metadata", "--format-version=1")
    in_crate("git", "init", "--quiet")
    commit(SOURCE, "first")
    scenario("none", [SOURCE], *KERNELS)


def moved() -> None:
    scenario("only moves loops", [padded(SOURCE, stores) for stores in range(1, 6)], *KERNELS)


def slower() -> None:
    scenario("10% more work", [padded(slowed(10), stores) for stores in (0, 2)], *KERNELS)


def serial() -> None:
    edited = SOURCE.replace("into_par_iter", "into_iter")
    scenario("rayon taken out", [edited] * 3, "--solver", "parallel")


def busy() -> None:
    for name, source in ("20% more work", slowed(20)), ("none", SOURCE):
        scenario(name, [source] * 10, "--solver", "common", loops=3)


def busy_source() -> None:
    for name, passes in ("20% more work in Python", 6), ("none in Python", 5):
        (CRATE / "robot.py").write_text(PYTHON + PASSES.format(passes))
        flags = ["--problem", "robot", "--source", "robot.py", "--workload", "judge"]
        scenario(name, [SOURCE] * 10, *flags, loops=3)


def bisect() -> None:
    for number in range(1, 17):
        commit(padded(slowed(10 if number >= 11 else 0), number % 6), f"commit {number}")
    start = time.monotonic()
    bench = ["cargo", "bench", "--", "compare", "--json", "--solver", "common"]
    found = json.loads(in_crate(*bench, "--bisect", "HEAD~16"))["bisection"]
    print(f"Commit 11 is 10% slower. After {time.monotonic() - start:.0f} s: {found}")
    in_crate("git", "reset", "--quiet", "--hard", "HEAD~16")


def unchanged() -> None:
    BENCH.write_text(SOURCE)
    scenario("none, 20 times", [SOURCE] * 20, "--solver", "table")


def creep() -> None:
    """Twenty commits: the 4th, 7th, 13th, 16th and 19th add 2% of work, and the 10th adds 10%."""
    folder, rounds = lab.SCRATCH / "creep", 100_000.0
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    for number in range(21):
        rounds *= 1.1 if number == 10 else 1.02 if number % 3 == 1 and number > 1 else 1
        (folder / "work.c").write_text(CREEPING.replace("ROUNDS", f"{rounds:.0f}"))
        (folder / "number").write_text(str(number))
        subprocess.run(["git", "add", "."], cwd=folder, check=True)
        subprocess.run(
            [*GIT, "commit", "--quiet", "-m", f"commit {number}"], cwd=folder, check=True
        )
    for seed in range(1, 6):
        shutil.rmtree(folder.with_name("creep-cache"), ignore_errors=True)
        command = [str(lab.SOLVERLAB), "history", "HEAD~20..HEAD", "--json", "--seed", str(seed)]
        command += [
            "--build",
            "cc -O2 work.c -o work",
            "--run",
            "./work",
            "--out",
            "../creep-report",
        ]
        cache, start = {"SOLVERLAB_CACHE": str(folder.with_name("creep-cache"))}, time.monotonic()
        done = subprocess.run(
            command, cwd=folder, env=os.environ | cache, capture_output=True, check=False
        )
        row = json.loads(done.stdout)["rows"][0]
        steps = [f"{step['label']} {step['change']:+.1%}" for step in row["steps"]]
        print(
            f"| {steps} | gradual: {row['gradual']} | {time.monotonic() - start:.0f} s |",
            flush=True,
        )


def main() -> None:
    every = (first, moved, slower, serial, busy, busy_source, bisect, unchanged, creep)
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=list(parts))
    names = parser.parse_args().part or parts
    lab.build()
    for name in names:
        parts[name]()


if __name__ == "__main__":
    main()
