#!/usr/bin/env python3
"""Measures what docs/evidence.md says of racing a module and a criterion group. Run nothing else meanwhile.

    measure_module.py timeit FILE SIZE GENERATOR FUNCTION...   the ratios of `race` beside those of timeit
    measure_module.py peers                                    needs perfplot, pytest-benchmark and big_O
    measure_module.py group                                    a criterion group with gaps of 4% and 12%

Run it in the environment of the module. GENERATOR is `NAME` or `FILE:NAME`, and returns a tuple of arguments.
"""

import importlib
import random
import runpy
import shutil
import statistics
import subprocess
import sys
import time
import timeit
from pathlib import Path
from typing import Any

import lab

INPUTS = 24
ROUNDS = 15
TURN_SECONDS = 0.002
PEERS = lab.ROOT / "scripts" / "peers"
# It keeps only the last order of each customer.
WRONG = "\ndef totals_wrong(orders):\n    return {o.customer: o.cents for o in orders}\n"

GROUP_MANIFEST = """[package]
name = "group"
edition = "2024"

[dev-dependencies]
criterion = { version = "0.8", default-features = false, features = ["cargo_bench_support"] }

[[bench]]
name = "group"
harness = false

[workspace]
"""


def module_of(file: Path) -> Any:
    names, root = [file.stem], file.parent
    while (root / "__init__.py").exists():
        names, root = [root.name, *names], root.parent
    sys.path.insert(0, str(root))
    return importlib.import_module(".".join(names))


def paired_timeit(functions: list[Any], arguments: tuple[Any, ...]) -> list[float]:
    """The functions take short turns. The collector stays on, as it does in a program."""
    names = ", ".join(f"argument{place}" for place in range(len(arguments)))
    setup = f"import gc; gc.enable(); function = own; {names}, = arguments"
    scopes = [{"own": own, "arguments": arguments} for own in functions]
    timers = [timeit.Timer(f"function({names})", setup, globals=scope) for scope in scopes]
    counts = [max(1, int(TURN_SECONDS * 3 / timer.timeit(3))) for timer in timers]
    rounds = [
        [own.timeit(count) / count for own, count in zip(timers, counts)] for _ in range(ROUNDS)
    ]
    return [statistics.median(times) for times in zip(*rounds)]


def beside_timeit(file: str, size: str, generator: str, *names: str) -> None:
    path, (home, _, maker) = Path(file).resolve(), generator.rpartition(":")
    flags = [*lab.repeated("--entry", names), "--python", sys.executable, "--size", size]
    flags += ["--gen", f"{Path(home).resolve() if home else path}:{maker}"]
    ours = {row["solver"]: row["ns"] for row in lab.result("race", path, *flags)["rows"]}

    module = module_of(path)
    make = runpy.run_path(home)[maker] if home else getattr(module, maker)
    random.seed(1)
    functions = [getattr(module, name) for name in names]
    each = [paired_timeit(functions, make(int(size))) for _ in range(INPUTS)]
    theirs = dict(zip(names, (1e9 * statistics.mean(times) for times in zip(*each))))
    rows = []
    for name in names:
        ratios = [times[name] / times[names[0]] for times in (ours, theirs)]
        figures = map(lab.three_digits, [ours[name], theirs[name], *ratios])
        rows.append([name, *figures, f"{ratios[0] / ratios[1] - 1:+.1%}"])
    lab.table(["Function", "race, ns", "timeit, ns", "race", "timeit", "Apart"], rows)


def peers() -> None:
    """Prints what each tool says of the example, as it is and with a wrong function added."""
    folder = lab.SCRATCH / "peers-of-modules"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(PEERS, folder)
    ours = [str(lab.SOLVERLAB), "bench", "orders.py", "--entry", "totals_*", "--gen", "make_orders"]
    commands = {
        "solverlab bench": [*ours, "--python", sys.executable],
        "solverlab race": [ours[0], "race", *ours[2:], "--python", sys.executable],
        "perfplot": [sys.executable, "with_perfplot.py"],
        "pytest-benchmark": [sys.executable, "-m", "pytest", "-q", "--tb=line", "with_pytest.py"],
        "big_O": [sys.executable, "with_big_o.py"],
    }
    for added in "", WRONG:
        example = (lab.ROOT / "examples" / "orders" / "orders.py").read_text()
        (folder / "orders.py").write_text(example + added)
        for tool, command in commands.items():
            start = time.monotonic()
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            print(f"## {tool}: exit code {done.returncode}, {time.monotonic() - start:.0f} s")
            print(done.stdout[-3000:], done.stderr[-300:], flush=True)


def group() -> None:
    crate = lab.SCRATCH / "group"
    (crate / "benches").mkdir(parents=True, exist_ok=True)
    (crate / "Cargo.toml").write_text(GROUP_MANIFEST)
    shutil.copy(lab.ROOT / "scripts" / "close_group.rs", crate / "benches" / "group.rs")
    shutil.copy(lab.ROOT / "Cargo.lock", crate)
    subprocess.run(["cargo", "bench", "--quiet", "--no-run"], cwd=crate, check=True)
    for seed in range(1, 11):
        start = time.monotonic()
        race = lab.result("race", "--bench", "group", "--seed", str(seed), folder=crate)
        pairs = [
            f"{own['a']} {own['verdict']} of {own['b']} by {own['ratio']['value'] - 1:.1%}"
            for own in race["pairs"]
        ]
        print("|", " | ".join(pairs), f"| {time.monotonic() - start:.0f} s |", flush=True)


def main() -> None:
    parts: dict[str, Any] = {"timeit": beside_timeit, "peers": peers, "group": group}
    if not sys.argv[1:] or sys.argv[1] not in parts:
        raise SystemExit(__doc__)
    lab.build()
    parts[sys.argv[1]](*sys.argv[2:])


if __name__ == "__main__":
    main()
