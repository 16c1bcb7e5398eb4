#!/usr/bin/env python3
"""Times the default check, and cross-checks the fast solvers on a million cases."""

import statistics

import lab

FAST = ["array-bfs", "bitset-bfs", "astar", "auto", "dp", "bitset-dp", "digit-dp"]


def main() -> None:
    lab.build()
    # One thread is also run on one core, where no time is lost in waking the other.
    commands = {
        "2 threads": [str(lab.SOLVERLAB), "check", "--threads", "2"],
        "1 thread": [str(lab.SOLVERLAB), "check", "--threads", "1"],
        "1 thread on 1 core": ["taskset", "-c", "0", str(lab.SOLVERLAB), "check", "--threads", "1"],
    }
    rounds = [{name: lab.seconds(*command) for name, command in commands.items()} for _ in range(3)]
    lab.table(
        ["default check", "seconds", "over 2 threads"],
        [
            [
                name,
                f"{statistics.median(times[name] for times in rounds):.1f}",
                f"{statistics.median(times[name] / times['2 threads'] for times in rounds):.2f}",
            ]
            for name in commands
        ],
    )

    check = lab.result("check", "--cases", "500000", "--skip-laws", *lab.repeated("--solver", FAST))
    lab.table(
        ["solver", "status", "agreed", "skipped", "unjudged"],
        [
            [row["solver"], row["status"], row["agreed"], row["skipped"], row["unjudged"]]
            for problem in check["problems"]
            for row in problem["solvers"]
        ],
    )


if __name__ == "__main__":
    main()
