"""Calls a function on some cases, for its answers, its counts or its time.

Each solve gets arguments of its own, which are made while the clock stands still. There is one
shortcut. If a first solve has left its arguments as they were, and has kept no reference to them,
the timed solves of that function share one further copy. Making an input can take a thousand times
as long as a quick solve, and would leave the caches cold.
"""

from __future__ import annotations

import functools
import gc
import sys
import types
import weakref
from time import perf_counter_ns
from typing import Any

from solverlab_arguments import NOT_REPEATABLE, Generator
from solverlab_values import Table, Trouble

# A shorter loop shows mostly the clock and the cold caches, so it is run again with more passes.
LEAST_LOOP_NS = 300_000
# The arguments of several solves are made together, up to this many values.
MOST_VALUES_AT_ONCE = 20_000

# As in `timeit`, the call is written out. Unpacking a tuple into it would cost as much as a quick solve.
LOOP = """
def loop(function, earlier, last):
    results = []
    start = clock()
    for {names}, in earlier:
        result = function({names}){finish}
    for {names}, in last:
        result = function({names}){finish}
        results.append(result)
    return clock() - start, results
"""
FINISH = """
        if hasattr(result, "__next__"): result = list(result)"""


@functools.lru_cache(maxsize=256)
def timed_loop(_name: str, count: int, is_lazy: bool) -> Any:
    """Each function gets its own, as the interpreter adapts a call to what it has called before."""
    scope = {"clock": perf_counter_ns}
    names = ", ".join(f"argument{place}" for place in range(count))
    exec(LOOP.format(names=names, finish=FINISH * is_lazy), scope)  # noqa: S102
    return scope["loop"]


def references(arguments: tuple[Any, ...]) -> list[int]:
    """Numbers and strings are shared by the whole program, and a memo of them is found by its speed."""
    objects = [own for own in arguments if not isinstance(own, (int, float, str, type(None)))]
    return [sys.getrefcount(own) + weakref.getweakrefcount(own) for own in objects]


class Instance:
    """A case, with what its first solves have shown."""

    def __init__(self, generator: Generator, case: dict[str, Any]) -> None:
        self.make = functools.partial(generator.arguments, case)
        table = Table(self.make())
        self.digest, self.size = table.digest(), table.size()
        self.has_iterators = table.has_iterators
        # For each function that has solved it: whether it returns an iterator.
        self.is_lazy: dict[str, bool] = {}
        # For each that may share its arguments: those, once they have been made.
        self.shared: dict[str, tuple[Any, ...] | None] = {}

    def arguments(self, name: str) -> tuple[Any, ...]:
        if name not in self.shared:
            return self.make()
        self.shared[name] = arguments = self.shared[name] or self.make()
        return arguments

    def answer(self, result: Any, arguments: tuple[Any, ...] | None) -> dict[str, Any]:
        """It has the `arguments` too, if they have changed."""
        if isinstance(result, types.FunctionType) and "<" in result.__qualname__:
            raise Trouble("a function that returns a function has no answer that can be compared")
        answer = {"input": self.digest, "result": Table(result).text()}
        table = arguments and Table(arguments)
        if table and table.digest() != self.digest:
            if Table(self.make()).digest() != self.digest:
                raise Trouble(NOT_REPEATABLE)
            answer["arguments"] = table.text()
        answer["is_empty"] = result is None and "arguments" not in answer
        return answer

    def solve(self, name: str, function: Any, meter: Any) -> tuple[int, dict[str, Any]]:
        """One solve, with its time."""
        arguments = self.make()
        before = references(arguments)
        if meter:
            meter.begin()
        start = perf_counter_ns()
        result = function(*arguments)
        is_lazy = hasattr(result, "__next__")
        result = list(result) if is_lazy else result
        ns = perf_counter_ns() - start
        counts = None
        if meter:
            meter.end(result)
            counts = meter.finish()
        answer = self.answer(result, arguments)
        del result
        is_untouched = "arguments" not in answer and references(arguments) == before
        if name not in self.is_lazy and is_untouched and not self.has_iterators:
            self.shared[name] = None
        self.is_lazy[name] = is_lazy
        return ns, {"answer": answer, "counts": counts}


def solve_each(instances: list[Instance], name: str, function: Any, meter: Any) -> dict[str, Any]:
    solved = [own.solve(name, function, meter) for own in instances]
    return {
        "ns": sum(ns for ns, _ in solved),
        "answers": [own["answer"] for _, own in solved],
        "counts": [own["counts"] for _, own in solved if meter],
    }


def time(instances: list[Instance], name: str, function: Any, passes: int) -> dict[str, Any]:
    new = [own for own in instances if name not in own.is_lazy]
    first = solve_each(new, name, function, None)
    # One first solve is how a function with a memo is timed, and a slow one needs no second.
    is_enough = len(new) == 1 or first["ns"] > 10 * LEAST_LOOP_NS * len(new)
    if not instances or (passes == 1 and len(new) == len(instances) and is_enough):
        return first

    all_share = all(name in own.shared for own in instances)
    at_once = passes if all_share else MOST_VALUES_AT_ONCE // sum(own.size for own in instances)
    is_lazy, total, left = any(own.is_lazy[name] for own in instances), 0.0, passes

    def run(count: int) -> tuple[int, list[Any], list[tuple[Any, ...]]]:
        last = [own.arguments(name) for own in instances]
        earlier = last * (count - 1)
        if not all_share:
            earlier = [own.arguments(name) for own in instances * (count - 1)]
        # The collector runs as usual, but is spared all that we hold.
        gc.freeze()
        try:
            ns, results = timed_loop(name, len(last[0]), is_lazy)(function, earlier, last)
            return ns, results, last
        finally:
            gc.unfreeze()

    while left:
        count = min(max(at_once, 1), left)
        ns, results, last = run(count)
        done = count
        while all_share and ns < LEAST_LOOP_NS:
            done = 2 * done * LEAST_LOOP_NS // max(ns, 1000)
            ns, results, last = run(done)
        total, left = total + ns * count / done, left - count
    answers = [
        own.answer(result, None if name in own.shared else arguments)
        for own, result, arguments in zip(instances, results, last)
    ]
    return {"ns": round(total), "answers": answers}
