#!/usr/bin/env python3
"""Measures the tuned solvers on the heavy workloads. Each ratio comes from within one race."""

import os
import resource
from typing import Any

import lab

KINDS = ["sparse", "farthest", "dense", "walled-in", "split", "tunnel"]
PEERS = ["pathfinding-bfs", "pathfinding-bidirectional", "pathfinding-astar"]
OURS = ["bitset-bfs", "astar", "auto"]
FLOOR = lab.SOLVERLAB.parent / "examples" / "floor"


def race(problem: str, workloads: list[str], solvers: list[str], *flags: str) -> Any:
    """Microseconds per solve, by workload and solver."""
    chosen = [*lab.repeated("--workload", workloads), *lab.repeated("--solver", solvers)]
    program = FLOOR if "read-deadends" in solvers else lab.SOLVERLAB
    rows = lab.result("race", problem, *chosen, *flags, program=program)["rows"]
    return {
        workload: {row["solver"]: row["ns"] / 1e3 for row in rows if row["workload"] == workload}
        for workload in workloads
    }


def against_peers(workloads: list[str], *flags: str) -> None:
    times = race("lock", workloads, ["array-bfs", *PEERS, *OURS], *flags)
    rows, gains = [], []
    for workload, time in times.items():
        peer = min(PEERS, key=time.get)
        gains.append(time[peer] / time["auto"])
        shown = [time["array-bfs"], *(time[ours] for ours in OURS), time[peer]]
        rows.append([workload, *map(lab.three_digits, shown), peer, lab.three_digits(gains[-1])])
    header = ["workload", "array-bfs", *OURS, "best peer", "which", "peer / auto"]
    lab.table(header, rows)


def with_narrower_vectors() -> None:
    workloads = ["sparse-6", "farthest-6", "dense-6"]
    rows = []
    for vectors in ["widest", "avx2", "portable"]:
        os.environ["SOLVERLAB_VECTORS"] = vectors
        times = race("lock", workloads, ["auto", "pathfinding-astar"], "--heats", "16")
        ratios = (time["pathfinding-astar"] / time["auto"] for time in times.values())
        bitset = race("lock", ["farthest"], ["bitset-bfs", "array-bfs"], "--heats", "9")["farthest"]
        gains = [*ratios, bitset["array-bfs"] / bitset["bitset-bfs"]]
        rows.append([vectors, *map(lab.three_digits, gains)])
    del os.environ["SOLVERLAB_VECTORS"]
    lab.table(["vectors", *workloads, "bitset-bfs over array-bfs"], rows)


def against_floor(workloads: list[str]) -> None:
    times = race("lock", workloads, ["auto", "read-deadends"], "--heats", "6")
    ratios = (time["auto"] / time["read-deadends"] for time in times.values())
    lab.table(["", *workloads], [["auto / floor", *map(lab.three_digits, ratios)]])


def gain(problem: str, workload: str, slow: str, fast: str, *flags: str) -> list[str]:
    time = race(problem, [workload], [slow, fast], *flags)[workload]
    figures = map(lab.three_digits, [time[slow], time[fast], time[slow] / time[fast]])
    return [workload, slow, fast, *figures]


def nine_wheels() -> None:
    """Measures the peak of all children so far, so it must come before any larger one."""
    case = "deadends = [000000001], target = 555555555"
    solve = ["solve", "lock", "--solver", "bitset-bfs", "--memory", "1024", case]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    seconds = lab.seconds(lab.SOLVERLAB, *solve)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    memory = f"{peak / 1024:.0f} MiB" if peak > before else "less than the build"
    print(f"9 wheels, farthest target: {seconds:.1f} s, {memory}\n")


def main() -> None:
    lab.build("--bins", "--example", "floor")
    nine_wheels()
    against_peers([f"{kind}-6" for kind in KINDS], "--heats", "6")
    with_narrower_vectors()
    against_floor(KINDS)
    against_floor([f"{kind}-6" for kind in KINDS])
    one_thread = ["env", "RAYON_NUM_THREADS=1", str(lab.SOLVERLAB)]
    lab.table(
        ["workload", "slow", "fast", "slow µs", "fast µs", "ratio"],
        [
            gain("lock", "farthest-7", "array-bfs", "bitset-bfs", "--heats", "6"),
            gain("robot", "large", "dp", "digit-dp"),
            gain("robot", "large-open", "dp", "bitset-dp"),
        ],
    )
    print("On one thread:")
    print(lab.run(*one_thread, "race", "lock", "--workload=farthest-7", "--solver=bitset-bfs"))


if __name__ == "__main__":
    main()
