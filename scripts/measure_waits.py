#!/usr/bin/env python3
"""Measures how long the commands keep a user waiting, in turns with another build of solverlab.

Run nothing else meanwhile.
"""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import lab

GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, 20)
print(n)
print(*(random.randint(-9, 9) for _ in range(n)))
"""
READ = "input()\na = list(map(int, input().split()))\n"
BRUTE = "max(sum(a[i:j]) for j in range(1, len(a) + 1) for i in range(j))"
FAST = "max(accumulate(a, lambda run, x: max(x, run + x)))"
FUNCTION = 'signature = "best(a: int[]) -> int"\nconstraints = """\n{}\n"""\n'
SHORT, LONG = (f"1 <= a.length <= {most}\n-100 <= a[i] <= 100" for most in [20, 1000])
CHECKER = """import json, sys
got, expected = (json.load(open(name)) for name in sys.argv[2:])
sys.exit(got != expected)
"""
WRONG = """#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long best = 0, run = 0;
    for (auto x : a) best = max(best, run = max(x, run + x));
    cout << best << endl;
}
"""
EDITS = itertools.count()


def program(answer: str) -> str:
    return f"from itertools import accumulate\n{READ}print({answer})\n"


def function(answer: str) -> str:
    return f"from itertools import accumulate\ndef best(a):\n    return {answer}\n"


def folder(name: str, files: dict[str, str]) -> Path:
    path = lab.SCRATCH / name
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    for file, text in files.items():
        (path / file).write_text(text)
    return path


def timed(*args: str | Path, cwd: Path = lab.SCRATCH, exits: int = 0) -> tuple[float, str]:
    start = time.monotonic()
    done = subprocess.run(args, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode != exits:
        raise SystemExit(f"{args} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return time.monotonic() - start, done.stdout


def cases_a_second(build: Path, path: Path) -> float:
    seconds, printed = timed(build, "check", path, "--json")
    return float(json.loads(printed)["cases"]) / seconds


def programs() -> dict[str, str]:
    return {"gen.py": GENERATOR, "brute.py": program(BRUTE), "solution.py": program(FAST)}


def check_programs(build: Path) -> float:
    return cases_a_second(build, folder("programs", programs()))


def check_with_checker(build: Path) -> float:
    files = {"problem.toml": FUNCTION.format(SHORT), "checker.py": CHECKER}
    files |= {"brute.py": function(BRUTE), "solution.py": function(FAST)}
    return cases_a_second(build, folder("checked", files))


def failing_sample(build: Path) -> float:
    path = folder("sample", {"1.in": "2\n-3 -1\n", "1.ans": "-1\n"})

    def after_edit() -> float:
        (path / "solution.cpp").write_text(f"{WRONG}// {time.time()} {next(EDITS)}\n")
        return timed(build, "check", path, exits=1)[0]

    after_edit()
    return statistics.median(after_edit() for _ in range(5))


def compare_program(build: Path) -> float:
    path = folder("compared", programs())
    git = ["git", "-c", "user.name=lab", "-c", "user.email=lab@example.com"]
    for words in [["init", "-q"], ["add", "."], ["commit", "-qm", "Begin"]]:
        timed(*git, *words, cwd=path)
    (path / "solution.py").write_text(program(FAST) + "# The same work.\n")
    return timed(build, "compare", "HEAD", "--source", "solution.py", cwd=path)[0]


def bench_programs(build: Path) -> float:
    others = {f"solution{number}.py": program(f"{FAST} + 0 * {number}") for number in range(13)}
    return timed(build, "bench", "--quick", "--problem", folder("many", programs() | others))[0]


def bench_functions(build: Path) -> float:
    files = {f"solution{number}.py": function(f"{FAST} + 0 * {number}") for number in range(14)}
    files |= {"problem.toml": FUNCTION.format(LONG), "brute.py": function(BRUTE)}
    return timed(build, "bench", "--quick", "--problem", folder("functions", files))[0]


def main_job(build: Path) -> float:
    return timed(build, "bench", "--out", lab.SCRATCH / "main-job")[0]


MEASURES: list[Callable[[Path], float]] = [
    check_programs,
    check_with_checker,
    failing_sample,
    compare_program,
    bench_programs,
    bench_functions,
    main_job,
]


def main() -> None:
    names = [measure.__name__ for measure in MEASURES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=Path, help="the executables to run")
    parser.add_argument("--only", action="append", choices=names)
    options = parser.parse_args()
    lab.SCRATCH.mkdir(parents=True, exist_ok=True)
    os.environ["SOLVERLAB_CACHE"] = str(lab.SCRATCH / "waits-cache")
    print("A check in cases a second, the rest in seconds, and then the last over the first.")
    for measure in MEASURES:
        if measure.__name__ in (options.only or names):
            found = [measure(build.resolve()) for build in options.builds]
            figures = map(lab.three_digits, [*found, found[-1] / found[0]])
            print(measure.__name__, *figures, flush=True)


if __name__ == "__main__":
    main()
