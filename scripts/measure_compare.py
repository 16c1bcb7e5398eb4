#!/usr/bin/env python3
"""Puts `compare` through real edits and real rebuilds, in a small crate that depends on this one.

The whole campaign takes about half an hour. Name parts to run only those; `first` makes the crate.
"""

import argparse
import json
import resource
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
serde = {{ version = "1", features = ["derive"] }}
solverlab = {{ path = {json.dumps(str(lab.ROOT))} }}

[[bench]]
name = "lab"
harness = false

[workspace]
"""
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
# Each of these gets code and data in front of it that is never used.
PADDED = ["fn table(", "#[inline(never)]", "fn piles(", "fn tree(", "fn main("]


def in_crate(*args: str) -> str:
    done = subprocess.run(args, cwd=CRATE, capture_output=True, text=True, check=False)
    if done.returncode != 0 and not done.stdout.startswith("{"):
        raise SystemExit(done.stderr)
    return done.stdout


def compare(*flags: str) -> Any:
    return json.loads(in_crate("cargo", "bench", "--", "compare", "--json", *flags))


def cpu_seconds(*args: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    in_crate(*args)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def slowed(percent: float) -> str:
    return SOURCE.replace("REPEATED: u32 = 0", f"REPEATED: u32 = {round(10 * percent)}")


def padded(source: str, number: int) -> str:
    body = "black_box(1_u64);" * (7 + 23 * number)
    data = f"#[used]\nstatic DATA: [u8; {1 + 37 * number}] = [1; {1 + 37 * number}];"
    place = PADDED[number % len(PADDED)]
    return source.replace(
        place, f"{data}\n#[used]\nstatic KEPT: fn() = || {{ {body} }};\n{place}", 1
    )


def commit(source: str, message: str) -> None:
    BENCH.write_text(source)
    in_crate("git", "add", ".")
    in_crate(*GIT, "commit", "--quiet", "--allow-empty", "--message", message)


def scenario(name: str, sources: list[str], *flags: str) -> None:
    """One run for each source, timed after its builds."""
    rows, seconds = [], []
    for source in sources:
        if BENCH.read_text() != source:
            BENCH.write_text(source)
            compare(*flags[:2], "--budget", "0.001")
        start = time.monotonic()
        rows += compare(*flags)["rows"]
        seconds.append(time.monotonic() - start)
    BENCH.write_text(SOURCE)
    change = statistics.mean(row["change"] for row in rows)
    verdicts = dict(Counter(row["verdict"] for row in rows))
    times = f"{statistics.median(seconds):.0f} s, at most {max(seconds):.0f} s"
    print(f"| {name} | {len(sources)} | {change:+.2%} | {verdicts} | {times} |", flush=True)


def first() -> None:
    shutil.rmtree(CRATE, ignore_errors=True)
    BENCH.parent.mkdir(parents=True)
    (CRATE / "Cargo.toml").write_text(MANIFEST)
    (CRATE / ".gitignore").write_text("target\nreports\n")
    BENCH.write_text(SOURCE)
    shutil.copy(lab.ROOT / "Cargo.lock", CRATE)
    in_crate("cargo", "metadata", "--format-version=1")
    in_crate("git", "init", "--quiet")
    commit(SOURCE, "first")
    build = cpu_seconds("cargo", "bench", "--no-run")
    comparing = cpu_seconds("cargo", "bench", "--", "compare")
    print(f"A clean build took {build:.0f} CPU s, and the first compare {comparing:.0f} more.")


def unchanged() -> None:
    scenario("none", [SOURCE] * 40, "--threshold", "3")


def moved() -> None:
    sources = [padded(SOURCE, number) for number in range(10)]
    scenario("only moves code and data", sources, "--threshold", "1", "--budget", "10")


def slower() -> None:
    for percent, runs, threshold in [(2, 20, "1"), (1, 5, "0.5")]:
        flags = ["--solver", "table", "--threshold", threshold, "--budget", "55"]
        scenario(f"{percent}% slower, threshold {threshold}", [slowed(percent)] * runs, *flags)


def bisect() -> None:
    for number in range(1, 17):
        commit(padded(slowed(10 if number >= 11 else 0), number), f"commit {number}")
    start = time.monotonic()
    found = compare("--bisect", "HEAD~16")["bisection"]
    print(f"Commit 11 is 10% slower. After {time.monotonic() - start:.0f} s: {found}")
    in_crate("git", "reset", "--quiet", "--hard", "HEAD~16")


def main() -> None:
    parts = {part.__name__: part for part in (first, unchanged, moved, slower, bisect)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=list(parts))
    for name in parser.parse_args().part or parts:
        parts[name]()


if __name__ == "__main__":
    main()
