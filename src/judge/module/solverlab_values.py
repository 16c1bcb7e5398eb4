"""Writes any Python value down as plain data, so that another process can compare and show it.

The result is a flat table, in which a container names its items by their places. So a long linked
list needs no recursion, and a cycle does no harm.
"""

from __future__ import annotations

import base64
import collections
import contextlib
import dataclasses
import enum
import functools
import itertools
import json
import pickle
import sys
import types
import zlib
from collections import abc
from typing import Any

SCALARS = {type(None), bool, int, float, str}
NAMED = (type, types.FunctionType, types.BuiltinFunctionType, types.ModuleType)
SEQUENCES = (list, range, collections.deque, abc.ValuesView)
# An iterator with more items is taken to have no end.
MOST_ITEMS = 1 << 22


class Trouble(Exception):
    """What ends the command, and is the fault of no function that is being judged."""


@contextlib.contextmanager
def any_digits() -> abc.Iterator[None]:
    """Lifts Python's limit on the digits of a printed number, though not for the user's code."""
    set_limit: Any = getattr(sys, "set_int_max_str_digits", lambda _: None)
    limit = getattr(sys, "get_int_max_str_digits", int)()
    set_limit(0)
    try:
        yield
    finally:
        set_limit(limit)


class Table:
    """A cell is a scalar, or `[place]` for a node. A node is `[kind, label, cells]`."""

    def __init__(self, value: Any) -> None:
        self.objects: list[Any] = []
        self.places: dict[int, int] = {}
        self.nodes: list[list[Any]] = []
        self.has_iterators = False
        self.root = self.cell(value)
        try:
            for own in self.objects:
                self.has_iterators |= hasattr(type(own), "__next__")
                kind, label, parts = take_apart(own)
                is_flat = set(map(type, parts)) <= SCALARS
                self.nodes.append([kind, label, parts if is_flat else list(map(self.cell, parts))])
        except Trouble:
            raise
        except Exception as error:
            name = type(self.objects[len(self.nodes)]).__name__
            raise Trouble(f"a value of the type {name} cannot be compared: {error}") from error

    def cell(self, value: Any) -> Any:
        if type(value) in SCALARS:
            return value
        # These are NumPy's scalars, and its arrays with no axis.
        if getattr(value, "shape", None) == () and not is_single_precision(value):
            value = value.item()
            if type(value) in SCALARS:
                return value
        if id(value) not in self.places:
            self.places[id(value)] = len(self.objects)
            self.objects.append(value)
        return [self.places[id(value)]]

    def digest(self) -> int:
        with any_digits():
            return zlib.crc32(json.dumps([self.root, self.nodes]).encode())

    def size(self) -> int:
        """About the number of values that it holds."""
        cells = [self.root, *(cell for node in self.nodes for cell in node[2])]
        return len(cells) + sum(len(cell) // 4 for cell in cells if type(cell) is str)

    def text(self) -> str:
        """An object with an `==` of its own is pickled too, so that it can be asked."""
        all_objects = enumerate(zip(self.objects, self.nodes))
        asked = {at: own for at, (own, node) in all_objects if node[0] == "object" and has_eq(own)}
        pickled = ""
        with contextlib.suppress(Exception):
            pickled = base64.b64encode(pickle.dumps(asked)).decode() if asked else ""
        with any_digits():
            return json.dumps([self.root, self.nodes, pickled], separators=(",", ":"))


class Written:
    """A table that has been read back from its text."""

    def __init__(self, text: str) -> None:
        with any_digits():
            self.root, self.nodes, pickled = json.loads(text)
        self.objects: dict[int, Any] = {}
        with contextlib.suppress(Exception):
            self.objects = pickle.loads(base64.b64decode(pickled))

    def node(self, cell: Any) -> Any:
        return self.nodes[cell[0]] if type(cell) is list else ["scalar", cell, []]


def is_single_precision(array: Any) -> bool:
    return str(getattr(array, "dtype", "")).endswith(("float16", "float32", "complex64"))


def has_eq(value: Any) -> bool:
    """That of a dataclass only compares its fields, which the table has."""
    method: Any = type(value).__eq__
    file = getattr(getattr(method, "__code__", None), "co_filename", "")
    is_generated = dataclasses.is_dataclass(value) and file.startswith("<")
    return method is not object.__eq__ and not is_generated


def take_apart(value: Any) -> tuple[str, Any, list[Any]]:
    """The kind of a value, its label, and the values that it holds."""
    kind = type(value)
    if isinstance(value, enum.Enum):
        return "name", f"{kind.__name__}.{value.name}", []
    if isinstance(value, NAMED):
        return "name", getattr(value, "__qualname__", value.__name__), []
    if isinstance(value, (bytes, bytearray, memoryview)):
        return "name", repr(bytes(value)), []
    if isinstance(value, complex):
        return "scalar", [value.real, value.imag], []
    if isinstance(value, tuple):
        return "tuple", kind.__name__ if hasattr(value, "_fields") else "", list(value)
    if isinstance(value, SEQUENCES) or hasattr(kind, "__next__"):
        items = list(itertools.islice(value, MOST_ITEMS + 1))
        if len(items) > MOST_ITEMS:
            raise Trouble(f"a {kind.__name__} has over {MOST_ITEMS:,} items, which is the limit")
        return "list", "", items
    if isinstance(value, abc.Set):
        return "set", kind is frozenset, sorted(value, key=order_in_set)
    if isinstance(value, abc.Mapping):
        items = list(itertools.chain.from_iterable(value.items()))
        return "dict", kind is collections.OrderedDict, items
    if hasattr(kind, "to_numpy") and hasattr(kind, "axes"):
        parts = [[list(axis) for axis in value.axes], value.to_numpy()]
        return "object", [kind.__name__, ["axes", "values"]], parts
    if hasattr(kind, "tolist") or hasattr(kind, "toarray"):
        array = value if hasattr(kind, "tolist") else value.toarray()
        label = [str(getattr(array, "dtype", "")), is_single_precision(array)]
        return "array", label, [array.tolist()]
    fields, others = attributes(value)
    return "object", [kind.__name__, list(fields)], [*fields.values(), *others]


def order_in_set(item: Any) -> tuple[str, Any]:
    """The order of a set may depend on addresses, which differ from one process to the next."""
    return (type(item).__name__, item) if type(item) in SCALARS else ("", Table(item).digest())


def attributes(value: Any) -> tuple[dict[str, Any], list[Any]]:
    """Those that make up its value, and the others, such as what a `cached_property` has stored."""
    kind: Any = type(value)
    if dataclasses.is_dataclass(value):
        fields = {name: getattr(value, name) for name in compared_fields(kind)}
        stored = getattr(value, "__dict__", fields)
        others = [] if len(stored) == len(fields) else stored.items()
        return fields, [own for name, own in others if name not in fields]
    # This is how `copy` and `pickle` ask an object for its state.
    reduced: list[Any] = [*value.__reduce_ex__(4), None, None, None]
    maker, arguments, state, items, pairs = reduced[:5]
    is_plain = getattr(maker, "__name__", "") == "__newobj__"
    has_slots = is_plain and type(state) is tuple and len(state) == 2 and type(state[1]) is dict
    state = {**(state[0] or {}), **state[1]} if has_slots else state
    fields = dict(state) if type(state) is dict else {"state": state} if state is not None else {}
    rest = {"args": arguments[is_plain:], "items": list(items or ()), "pairs": list(pairs or ())}
    fields.update({name: own for name, own in rest.items() if len(own)})
    is_cache = [isinstance(getattr(kind, name, None), functools.cached_property) for name in fields]
    return fields, [fields.pop(name) for name in list(itertools.compress(fields, is_cache))]


@functools.lru_cache(maxsize=256)
def compared_fields(kind: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if field.compare]
