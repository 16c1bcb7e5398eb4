"""Measures a solution and the files of its folder that it imports: steps, space, or time by line."""

import ast
import bisect
import collections
import heapq
import itertools
import json
import math
import numbers
import os
import sys
import time
from typing import Any

import solverlab_steps

SIZED = (list, tuple, str, bytes, set, frozenset, dict, collections.deque, type(range(0)))
SIZED_VIEWS: Any = (type({}.keys()), type({}.values()), type({}.items()))
HALVING = {
    bisect: ["bisect", "bisect_left", "bisect_right", "insort", "insort_left", "insort_right"],
    heapq: ["heappush", "heappop", "heappushpop", "heapreplace"],
}
SORTED_LIST_METHODS = ["add", "discard", "remove", "pop", "bisect_left", "bisect_right", "index"]
# About what a call in progress takes, which the tracing of memory does not see.
FRAME_BYTES = 128


def size(items: Any) -> int:
    try:
        return len(items) if isinstance(items, SIZED + SIZED_VIEWS) else 0
    except OverflowError:
        return sys.maxsize


def publish(**hooks: Any) -> None:
    for name, hook in hooks.items():
        setattr(
            sys.modules.get("__builtin__") or sys.modules["builtins"], "_solverlab_" + name, hook
        )


class Steps:
    """Counts steps, and estimates the comparisons and the values read inside built-ins."""

    def __init__(self) -> None:
        counter: Any = itertools.count(1)
        self.step = getattr(counter, "__next__", None) or counter.next
        self.running = {"sorting": 0, "scanning": 0}
        self.before: dict[str, int] = {}
        self.total: Any = collections.Counter()
        publish(
            step=self.step, sorting=self.sorting, scanning=self.scanning, contains=self.contains
        )
        for module, names in HALVING.items():
            for name in names:
                setattr(module, name, self.halving(getattr(module, name)))

    def count_sorted_lists(self, kind: Any) -> None:
        for name in SORTED_LIST_METHODS:
            setattr(kind, name, self.halving(getattr(kind, name), len))

    def sorting(self, items: Any) -> Any:
        self.running["sorting"] += int(size(items) * math.log(max(size(items), 1)) / math.log(2))
        return items

    def scanning(self, items: Any) -> Any:
        self.running["scanning"] += size(items)
        return items

    def contains(self, item: Any, items: Any) -> bool:
        """A search that fails has gone through all of a sequence."""
        is_found = item in items
        if not is_found and isinstance(items, (list, tuple, str, collections.deque)):
            self.running["scanning"] += len(items)
        return is_found

    def halving(self, function: Any, length: Any = size) -> Any:
        def charged(*arguments: Any, **named: Any) -> Any:
            self.running["sorting"] += length(arguments[0]).bit_length() if arguments else 0
            return function(*arguments, **named)

        return charged

    def prepare(self, tree: ast.AST, _file: str) -> None:
        solverlab_steps.BuiltIns().visit(tree)
        solverlab_steps.add_steps(tree, "")

    def begin(self) -> None:
        self.before = dict(self.running, steps=self.step() + 1)

    def end(self, _result: Any) -> None:
        for name, count in dict(self.running, steps=self.step()).items():
            self.total[name] += count - self.before[name]

    def finish(self) -> Any:
        """The counts of all calls since the last time."""
        total, self.total = self.total, collections.Counter()
        counters = {name: min(total[name], sys.maxsize) for name in self.running if total[name]}
        return {"steps": total["steps"], "counters": counters}


class Space:
    """Finds the most bytes that the calls hold at once, with the depth of their recursion."""

    def __init__(self) -> None:
        self.tracing = __import__("tracemalloc")
        self.depth = self.deepest = self.before = self.kept = self.most = 0
        publish(enter=self.enter, leave=self.leave)

    def enter(self) -> None:
        self.depth += 1
        self.deepest = max(self.deepest, self.depth)

    def leave(self) -> None:
        self.depth -= 1

    def prepare(self, tree: ast.AST, _file: str) -> None:
        solverlab_steps.add_calls(tree)

    def begin(self) -> None:
        self.tracing.start()
        self.before = self.tracing.get_traced_memory()[0]
        self.tracing.reset_peak()

    def end(self, result: Any) -> None:
        after, peak = self.tracing.get_traced_memory()
        self.most = max(self.most, self.kept + peak - self.before)
        # A number that is returned is not kept by the object.
        returned = sys.getsizeof(result) if isinstance(result, numbers.Real) else 0
        self.kept += after - self.before - max(0, min(returned, after - self.before))

    def finish(self) -> Any:
        self.tracing.stop()
        return save({"space": self.most + FRAME_BYTES * self.deepest})


class Lines:
    """Adds up the time of each line, without that of the functions of the folder which it calls."""

    def __init__(self) -> None:
        self.seconds: Any = collections.defaultdict(float)
        self.runs: Any = collections.defaultdict(int)
        self.first_runs: Any = None
        self.callers: list[Any] = []
        self.at: Any = None
        self.since, self.overhead = time.perf_counter(), 0.0
        self.overhead = 0.8 * min(self.time_of_empty_step() for _ in range(10))
        publish(step=self.step, enter=lambda: self.callers.append(self.at), leave=self.leave)

    def time_of_empty_step(self) -> float:
        self.seconds.clear()
        for _ in range(200):
            self.step(None)
        return float(self.seconds.pop(None)) / 200

    def step(self, place: Any, runs: int = 1) -> bool:
        now = time.perf_counter()
        self.seconds[self.at] += now - self.since - self.overhead
        self.runs[place] += runs
        self.at = place
        self.since = time.perf_counter()
        return True

    def leave(self) -> None:
        self.step(self.callers.pop() if self.callers else None, 0)

    def prepare(self, tree: ast.AST, file: str) -> None:
        solverlab_steps.add_steps(tree, "(" + repr(file) + ", {})")
        solverlab_steps.add_calls(tree)

    def begin(self) -> None:
        # What ran while the file was loaded is no part of a solve.
        if self.at is not None:
            self.seconds.clear()
            self.runs.clear()
        self.at = None

    def end(self, _result: Any) -> None:
        self.step(None)

    def finish(self) -> Any:
        self.first_runs = self.first_runs or self.runs.copy()
        lines = [
            {
                "file": at[0] or None,
                "line": at[1],
                "cost": max(cost, 0),
                "runs": self.first_runs[at],
            }
            for at, cost in self.seconds.items()
            if at
        ]
        return save({"lines": lines})


def save(profile: Any) -> Any:
    with open(os.environ["SOLVERLAB_PROFILE"], "w") as file:
        json.dump(profile, file)
    return {}


def start(build: str, folder: str) -> Any:
    """The meter of a build. From now on it also measures what is imported from `folder`."""
    kinds = {"Counting": Steps, "Profiling": Lines if os.environ.get("SOLVERLAB_LINES") else Space}
    meter: Any = kinds[build]()
    # Python 2 has no such loader, and its imports stay as they are.
    if "_frozen_importlib_external" in sys.modules:
        loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
        usual = loader.get_code

        def get_code(self: Any, name: str) -> Any:
            if not self.path.startswith(os.path.join(folder, "")) or "site-packages" in self.path:
                return usual(self, name)
            tree = ast.parse(self.get_data(self.path), self.path)
            meter.prepare(tree, os.path.relpath(self.path, folder))
            return compile(tree, self.path, "exec", 0, True)

        loader.get_code = get_code
    return meter
