#!/usr/bin/env python3
"""Compares the times of `race` with criterion's, on the same batches.

The two never run at the same moment, so a change in the machine's speed lands in their ratio. Each
pair is therefore measured in a short run of its own, several times over, and the median is taken.
"""

import re
import statistics

import lab

ROUNDS = 5
ROWS = [
    "lock/sparse/level-count-bfs",
    "lock/sparse/array-bfs",
    "lock/sparse/auto",
    "lock/walled-in/bitset-bfs",
    "lock/walled-in/pathfinding-bfs",
    "robot/judge/bfs",
    "robot/judge/dp",
    "robot/judge-max/digit-dp",
]
UNITS = {"ns": 1.0, "µs": 1e3, "ms": 1e6, "s": 1e9}


def ratio(row: str) -> float:
    problem, workload, _ = row.split("/")
    record = lab.result("bench", f"^{row}$")
    log = (lab.ROOT / "target" / "criterion" / f"{problem}-on-{workload}.log").read_text()
    [(value, unit)] = re.findall(r"^.*time:   \[\S+ \S+ (\S+) (\S+) ", log, re.MULTILINE)[:1]
    return float(value) * UNITS[unit] / float(record["problems"][0]["race"]["rows"][0]["ns"])


def main() -> None:
    lab.build()
    rounds = [{row: ratio(row) for row in ROWS} for _ in range(ROUNDS)]
    ratios = {row: [each[row] for each in rounds] for row in ROWS}
    lab.table(
        ["row", "criterion over race", "range"],
        [
            [row, f"{statistics.median(found):.2f}", f"{min(found):.2f} - {max(found):.2f}"]
            for row, found in ratios.items()
        ],
    )


if __name__ == "__main__":
    main()
