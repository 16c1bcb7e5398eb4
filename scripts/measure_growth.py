#!/usr/bin/env python3
"""Measures what docs/evidence.md says of `scale` on twelve textbook functions in six languages.

The functions are in `textbook`, each after a line `--- NAME`. The lines that do the leading work
end in `here`. Name some functions to run only those. Go must be 1.21 or later.
"""

import re
import shutil
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import lab

LANGUAGES = ["rs", "cpp", "py", "java", "js", "go"]
ARRAY = "1 <= nums.length <= {}; 1 <= nums[i] <= 10^9"
SEARCH = ARRAY.format("10^5") + "; sorted(nums); 1 <= target <= 10^9"
# The class, the parameters and the constraints of each.
FUNCTIONS = {
    "middle": ("1", "nums: int[]", ARRAY.format("10^5")),
    "binary-search": ("log n", "nums: int[], target: int", SEARCH),
    "divisors": ("sqrt n", "n: int", "1 <= n <= 10^9"),
    "best-subarray": ("n", "nums: int[]", ARRAY.format("10^5")),
    "inversions": ("n log n", "nums: int[]", ARRAY.format("10^5")),
    "pairs": ("n^2", "nums: int[]", ARRAY.format("10^4")),
    "triples": ("n^3", "nums: int[]", ARRAY.format(500)),
    "subsets": ("b^n", "nums: int[]", ARRAY.format(25)),
    "library-sort": ("n log n", "nums: int[]", ARRAY.format("10^5")),
    "library-search": ("n^2", "nums: int[]", ARRAY.format("10^4")),
    "library-remove": ("n^2", "nums: int[]", ARRAY.format("10^4")),
    "library-copy": ("n^2", "nums: int[]", ARRAY.format("10^4")),
}


def source(name: str, language: str) -> str:
    parts = re.split(
        r"(?m)^--- (.*)\n", (lab.ROOT / "scripts/textbook" / f"{language}.txt").read_text()
    )
    return parts[parts.index(name) + 1]


def scale(name: str, language: str, run: int) -> tuple[Any, float]:
    """The summary of a default `scale` on a folder with this one solution, and its seconds."""
    _, parameters, constraints = FUNCTIONS[name]
    folder = lab.SCRATCH / "textbook" / f"{name}-{language}-{run}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    toml = f'signature = "f({parameters}) -> long"\nconstraints = "{constraints}"\n'
    (folder / "problem.toml").write_text(toml)
    (folder / f"solution.{language}").write_text(source(name, language))
    start = time.monotonic()
    result = lab.result("scale", folder, "--out", f"{folder}-report")
    return result["summary"][0], time.monotonic() - start


def cell(name: str, language: str) -> tuple[dict[str, bool], float]:
    """Two runs side by side. Each disturbs the other's clock, and must not disturb its counts."""
    with ThreadPoolExecutor() as pool:
        (one, seconds), (other, _) = pool.map(lambda run: scale(name, language, run), [1, 2])
    classes, right = [one["time"]["class"], *one["time"]["also"]], FUNCTIONS[name][0]
    lines = source(name, language).splitlines()
    counts = [[(own["line"], own["work"]) for own in run["lines"]] for run in (one, other)]
    marks = {
        "The right class alone": classes == [right],
        "The right class is ruled out": right not in classes,
        "The right line": "line" in one and lines[one["line"] - 1].endswith("here"),
        "The same counts twice": bool(counts[0]) and counts[0] == counts[1],
    }
    print(
        name,
        language,
        classes,
        one.get("line"),
        list(marks.values()),
        f"{seconds:.0f} s",
        flush=True,
    )
    return marks, seconds


def main() -> None:
    lab.build()
    cells = [cell(name, language) for name in sys.argv[1:] or FUNCTIONS for language in LANGUAGES]
    totals = Counter(title for marks, _ in cells for title, holds in marks.items() if holds)
    lab.table(["Result", f"Of {len(cells)}"], [[title, totals[title]] for title in cells[0][0]])
    print(f"The longest run took {max(seconds for _, seconds in cells):.0f} s, with its builds.")


if __name__ == "__main__":
    main()
