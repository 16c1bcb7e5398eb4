#!/usr/bin/env python3
"""Measures how many cases a second `check` runs on a C++ folder, beside the usual shell loop.

Both run the same executables, as `check` built them. Run nothing else meanwhile.
"""

import os
import shutil
import statistics
import subprocess

import lab

CASES = 1000
LOOP = """for seed in $(seq {cases}); do
  {gen} $seed >input; {brute} <input >expected; {solution} <input >got; diff expected got || exit 1
done"""
MARKS = {"gen": "mt19937", "brute": "int gap", "solution": "ranges::max"}


def ratio(*flags: str) -> list[str]:
    cache = lab.SCRATCH / "folder-cache"
    shutil.rmtree(cache, ignore_errors=True)
    os.environ |= {"SOLVERLAB_CACHE": str(cache), "ASAN_OPTIONS": "detect_leaks=0"}
    check = (str(lab.SOLVERLAB), "check", "gap", *flags, "--cases")
    lab.run(*check, "1")
    built = {(path.parent / "solution.cpp").read_text(): path for path in cache.rglob("worker")}
    programs = {
        name: next(built[text] for text in built if mark in text) for name, mark in MARKS.items()
    }
    loop = LOOP.format(cases=CASES, **programs)
    pairs = [(lab.seconds(*check, str(CASES)), lab.seconds("bash", "-c", loop)) for _ in range(3)]
    ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
    return [f"{CASES / ours:.0f}", f"{CASES / theirs:.0f}", f"{theirs / ours:.2f}"]


def main() -> None:
    lab.build()
    shutil.rmtree(lab.SCRATCH / "gap", ignore_errors=True)
    subprocess.run(
        [lab.SOLVERLAB, "new", lab.SCRATCH / "gap", "--language", "cpp", "--form", "generator"],
        check=True,
    )
    rows = [["with sanitizers", *ratio()], ["--no-sanitizers", *ratio("--no-sanitizers")]]
    lab.table(["Build", "check, cases a second", "shell loop", "Ratio"], rows)


if __name__ == "__main__":
    main()
