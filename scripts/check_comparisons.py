#!/usr/bin/env python3
"""Holds the comparison of outputs to a file of conformance cases, each made into a problem package.

A line of the file is `{name, flags, answer, output, accepted}`. Each character stands for one byte.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from lab import ROOT


def holds(case: dict[str, Any]) -> bool:
    program = f"import sys\nsys.stdout.buffer.write({case['output'].encode('latin-1')!r})"
    files = {
        "problem.yaml": f"validator_flags: {json.dumps(case['flags'])}".encode(),
        "data/secret/1.in": b"1\n",
        "data/secret/1.ans": case["answer"].encode("latin-1"),
        "submissions/accepted/print.py": program.encode(),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        check = ["check", folder, "--out", "target/ci-report"]
        command = ["cargo", "run", "--quiet", "--profile", "test", "--", *check]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    return done.returncode == (0 if case["accepted"] else 1)


def main() -> None:
    cases = [json.loads(line) for line in Path(sys.argv[1]).read_bytes().splitlines()]
    missed = [case["name"] for case in cases if not holds(case)]
    print(f"{len(cases) - len(missed)} of {len(cases)} comparisons are as published.", *missed)
    sys.exit(1 if missed or not cases else 0)


if __name__ == "__main__":
    main()
