"""Finds the first place at which two values differ.

They are compared as `==` would, with three exceptions. Floats need only be close, NaN equals NaN,
and an array or an iterator equals a list of the same items.
"""

from __future__ import annotations

import cmath
import contextlib
from typing import Any, NamedTuple

from solverlab_display import source
from solverlab_values import Written

# Near zero, no share of a float is large enough. Floats may differ there by this share of the tolerance.
NEAR_ZERO = 1e-3
# A float of 32 bits has only seven digits, and a long sum loses some of those.
SINGLE_PRECISION = 1e-3
MISSING = "nothing"


class Pair(NamedTuple):
    """Two cells that should be equal."""

    left: Any
    right: Any
    # The pair that holds this one, and the step from there, such as `[3]` or `.name`.
    outer: Any
    step: str
    tolerance: float
    is_in_array: bool = False

    def inner(self, left: Any, right: Any, step: str) -> Pair:
        return Pair(left, right, self, step, self.tolerance, self.is_in_array)

    def place(self) -> str:
        steps, pair = [], self
        while pair:
            steps.append(pair.step)
            pair = pair.outer
        return "".join(reversed(steps))


class Comparison:
    def __init__(self, left: Written, right: Written) -> None:
        self.left, self.right = left, right

    def first_difference(self, pair: Pair) -> list[str] | None:
        """The place, and what each side has there."""
        pending, seen = [pair], set()
        while pending:
            pair = pending.pop()
            if type(pair.left) is list and type(pair.right) is list:
                key = (pair.left[0], pair.right[0], pair.tolerance, pair.is_in_array)
                if key in seen:
                    continue
                seen.add(key)
            inner = None if ... in pair[:2] else self.inner_pairs(pair)
            if inner is None:
                sides = zip((self.left, self.right), pair[:2])
                shown = [MISSING if cell is ... else source(table, cell) for table, cell in sides]
                return [pair.place(), *shown]
            pending += reversed(inner)
        return None

    def inner_pairs(self, pair: Pair) -> list[Pair] | None:
        """What must be equal for this pair to be, or `None` if it is not. `...` is a missing item."""
        (kind, label, cells), (other, other_label, others) = (
            self.left.node(pair.left),
            self.right.node(pair.right),
        )
        if "array" in (kind, other):
            is_single = (kind == "array" and label[1]) or (other == "array" and other_label[1])
            left = cells[0] if kind == "array" else pair.left
            right = others[0] if other == "array" else pair.right
            tolerance = max(pair.tolerance, SINGLE_PRECISION if is_single else 0)
            return [Pair(left, right, pair, "", tolerance, is_in_array=True)]
        if "object" in (kind, other) and self.say_they_are_equal(pair):
            return []
        if kind != other and not (pair.is_in_array and {kind, other} == {"list", "tuple"}):
            return None

        if kind == "scalar":
            return [] if is_close(label, other_label, pair.tolerance) else None
        if kind == "name":
            return [] if label == other_label else None
        if kind == "set":
            ours = {frozen(self.left, cell) for cell in cells}
            return [] if ours == {frozen(self.right, cell) for cell in others} else None
        if kind == "dict":
            return self.entries(pair, cells, others, is_ordered=label and other_label)
        if kind == "object":
            fields, other_fields = dict(zip(label[1], cells)), dict(zip(other_label[1], others))
            inner = [
                pair.inner(fields.get(name, ...), other_fields.get(name, ...), f".{name}")
                for name in {**fields, **other_fields}
            ]
            return inner if label[0] == other_label[0] else None
        longer = max(len(cells), len(others))
        items = enumerate(zip([*cells, ...][:longer], [*others, ...][:longer]))
        return [
            pair.inner(left, right, f"[{index}]")
            for index, (left, right) in items
            if type(left) is list or left != right
        ]

    def entries(self, pair: Pair, cells: Any, others: Any, is_ordered: bool) -> list[Pair] | None:
        ours, theirs = (
            {frozen(table, key): (source(table, key), value) for key, value in zip(*halves)}
            for table, halves in [
                (self.left, (cells[::2], cells[1::2])),
                (self.right, (others[::2], others[1::2])),
            ]
        )
        if is_ordered and ours.keys() == theirs.keys() and list(ours) != list(theirs):
            return None
        return [
            pair.inner(ours.get(key, (0, ...))[1], theirs.get(key, (0, ...))[1], f"[{shown}]")
            for key, (shown, _) in {**ours, **theirs}.items()
        ]

    def say_they_are_equal(self, pair: Pair) -> bool:
        """By an `==` of their own. If that says no, their parts may still be close enough."""
        with contextlib.suppress(Exception):
            left, right = (
                table.objects[cell[0]] if type(cell) is list else cell
                for table, cell in zip((self.left, self.right), pair[:2])
            )
            return bool(left == right)
        return False


def is_close(left: Any, right: Any, tolerance: float) -> bool:
    """A complex number is a list of two."""
    left, right = (complex(*own) if type(own) is list else own for own in (left, right))
    if left == right:
        return True
    if isinstance(left, (float, complex)) or isinstance(right, (float, complex)):
        with contextlib.suppress(TypeError, OverflowError):
            is_near = cmath.isclose(left, right, rel_tol=tolerance, abs_tol=tolerance * NEAR_ZERO)
            return is_near or (cmath.isnan(left) and cmath.isnan(right))
    return False


def frozen(table: Written, cell: Any) -> Any:
    """What a key of a dict, or an item of a set, is matched by."""
    kind, label, cells = table.node(cell)
    if kind == "scalar":
        return complex(*label) if type(label) is list else label
    if kind == "array":
        return frozen(table, cells[0])
    if kind in ("tuple", "set"):
        return (tuple if kind == "tuple" else frozenset)(frozen(table, own) for own in cells)
    with contextlib.suppress(KeyError, TypeError):
        hash(table.objects[cell[0]])
        return table.objects[cell[0]]
    return (kind, source(table, cell))
