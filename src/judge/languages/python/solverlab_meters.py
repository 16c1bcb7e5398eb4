"""Measures a solution and the user's modules that it imports: the steps at each line, or the space."""

import ast
import gc
import numbers
import os
import sys
from typing import Any

import solverlab_library
import solverlab_steps

# About what a call in progress takes, which the tracing of memory does not see.
FRAME_BYTES = 128


def publish(**hooks: Any) -> None:
    for name, hook in hooks.items():
        setattr(
            sys.modules.get("__builtin__") or sys.modules["builtins"], "_solverlab_" + name, hook
        )


class Steps:
    """Adds up the work of each line."""

    def __init__(self) -> None:
        self.work = solverlab_library.work
        self.slots: dict[tuple[str, int], int] = {}
        self.has_begun = False
        hooks = ["calling", "reading", "built", "extending", "contains", "splicing"]
        publish(**{name: getattr(solverlab_library, name) for name in hooks})
        publish(work=self.work, step=self.step)

    def step(self, slot: int) -> bool:
        self.work[slot] += 1
        return True

    def prepare(self, tree: ast.AST, file: str) -> None:
        def slot_of(line: int) -> int:
            if (file, line) not in self.slots:
                self.slots[file, line] = len(self.work)
                self.work.append(0)
            return self.slots[file, line]

        solverlab_steps.LibraryCalls(slot_of).visit(tree)
        solverlab_steps.add_steps(tree, slot_of)

    def begin(self) -> None:
        # Loading the file and making the input are no part of a solve.
        if not self.has_begun:
            self.work[:] = [0] * len(self.work)
        self.has_begun = True

    def end(self, _result: Any) -> None:
        pass

    def finish(self) -> Any:
        """The counts of all calls since the last time."""
        self.has_begun = False
        lines = [
            {"file": file or None, "line": line, "work": self.work[slot]}
            for (file, line), slot in self.slots.items()
            if self.work[slot]
        ]
        return {"steps": min(int(sum(self.work)), sys.maxsize), "lines": lines}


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
        # The input is traced too, or a list of it that changes its size would seem to be new.
        self.tracing.start()

    def begin(self) -> None:
        # This empties the lists of freed objects, from which the solve would get room unseen.
        if not self.before:
            gc.collect()
        self.before = self.tracing.get_traced_memory()[0]
        self.tracing.reset_peak()

    def end(self, result: Any) -> None:
        after, peak = self.tracing.get_traced_memory()
        self.most = max(self.most, self.kept + peak - self.before)
        # A number that is returned is not kept by the object.
        returned = sys.getsizeof(result) if isinstance(result, numbers.Real) else 0
        self.kept += after - self.before - max(0, min(returned, after - self.before))

    def finish(self) -> Any:
        return {"heap": self.most, "stack": FRAME_BYTES * self.deepest}


def is_users(path: str) -> bool:
    """Whether a module is neither installed, nor Python's own, nor ours."""
    others = (os.path.dirname(os.__file__) + os.sep, os.path.dirname(__file__) + os.sep)
    return not path.startswith(others) and "-packages" + os.sep not in path


def start(build: str, folder: str) -> Any:
    """The meter of a build. From now on it also measures what is imported, and names it from `folder`."""
    meter: Any = Steps() if build == "Counting" else Space()
    # Python 2 has no such loader, and its imports stay as they are.
    if "_frozen_importlib_external" in sys.modules:
        loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
        usual = loader.get_code

        def get_code(self: Any, name: str) -> Any:
            if not is_users(self.path) and os.path.dirname(self.path) != folder:
                return usual(self, name)
            tree = ast.parse(self.get_data(self.path), self.path)
            meter.prepare(tree, os.path.relpath(self.path, folder))
            return compile(tree, self.path, "exec", 0, True)

        loader.get_code = get_code
    return meter
