"""Works out what a call into Python's own library costs, which cannot be counted from inside.

An item that is read or compared is one step, and so are 32 bytes that are copied or searched.
Each hook gets the slot in `work` of the line that it stands in.
"""

import bisect
import collections
import math
import sys
import types
from typing import Any

work: list[float] = []

TEXTS: Any = (str, bytes, bytearray, type(b"".decode()))
SEQUENCES: Any = (list, tuple, collections.deque)
TABLES: Any = (set, frozenset, dict, type({}.keys()), type({}.values()), type({}.items()))
SIZED = TEXTS + SEQUENCES + TABLES + (type(range(0)),)
CHARACTER, POINTER = 1.0 / 32, 8.0 / 32

CALLABLES = (types.BuiltinFunctionType, types.FunctionType, types.MethodType, type)
MODULES = """builtins __builtin__ collections _collections heapq _heapq bisect _bisect math random
    functools _functools statistics copy sortedcontainers""".split()  # noqa: SIM905


def size(items: Any) -> int:
    is_sorted_container = type(items).__module__.startswith("sortedcontainers")
    try:
        return len(items) if isinstance(items, SIZED) or is_sorted_container else 0
    except OverflowError:
        return sys.maxsize


def per_item(items: Any) -> float:
    return CHARACTER if isinstance(items, TEXTS) else 1


def one_by_one(slot: int, items: Any) -> Any:
    for item in items:
        work[slot] += 1 + (len(item) * POINTER if type(item) is tuple else 0)
        yield item


def reading(slot: int, items: Any) -> Any:
    """All of `items` will be read. A generator counts its own steps."""
    is_lazy = hasattr(items, "__next__") and not isinstance(items, types.GeneratorType)
    work[slot] += size(items)
    return one_by_one(slot, items) if is_lazy else items


def built(slot: int, value: Any) -> Any:
    if type(value) is not int and isinstance(value, TEXTS + SEQUENCES + TABLES):
        work[slot] += len(value) * (POINTER if isinstance(value, SEQUENCES) else per_item(value))
    return value


def extending(slot: int, value: Any) -> Any:
    return value if isinstance(value, TEXTS) else built(slot, value)


def contains(slot: int, item: Any, items: Any) -> bool:
    is_found = item in items
    if isinstance(items, TEXTS + SEQUENCES):
        end = items.index(item) if is_found and hasattr(items, "index") else len(items)
        work[slot] += end * per_item(items)
    return is_found


class Splice:
    """Stands for a list in `del items[at]` and `items[at] = new`, which move all later items."""

    def __init__(self, slot: int, items: Any) -> None:
        self.slot, self.items = slot, items

    def charge(self, at: Any, added: int) -> None:
        length = len(self.items)
        span = range(*at.indices(length)) if isinstance(at, slice) else [at % (length or 1)]
        later = length - span[0] if span else len(self.items[getattr(at, "start", 0) :])
        work[self.slot] += (added + (later if added != len(span) else 0)) * POINTER

    def __delitem__(self, at: Any) -> None:
        self.charge(at, 0)
        del self.items[at]

    def __setitem__(self, at: Any, new: Any) -> None:
        new = list(new)
        self.charge(at, len(new))
        self.items[at] = new


def splicing(slot: int, items: Any) -> Any:
    return Splice(slot, items) if type(items) is list else items


def sorting(count: int) -> float:
    return count * math.log(max(count, 2)) / math.log(2)


def later_items(items: Any, at: int) -> float:
    return max(0, len(items) - at if at >= 0 else -at) * POINTER if type(items) is list else 0


def halving(items: Any) -> int:
    return size(items).bit_length()


def in_sorted(owner: Any) -> int:
    return 0 if isinstance(owner, SIZED) else halving(owner)


def searched(owner: Any, given: Any, found: Any) -> float:
    start = given[1] if len(given) > 1 and given[1] and given[1] > 0 else 0
    end = found if found >= 0 else min([len(owner)] + list(given[2:]))
    return in_sorted(owner) or max(0, end - start) * per_item(owner)


def removal(owner: Any, given: Any) -> float:
    if not isinstance(owner, SEQUENCES) or given[0] not in owner:
        return in_sorted(owner)
    at: int = owner.index(given[0]) if hasattr(owner, "index") else 0
    return at + later_items(owner, at)


def insertion(_: Any, given: Any) -> float:
    return halving(given[0]) + later_items(given[0], bisect.bisect(*given))


def by_name(*groups: Any) -> Any:
    return {name: rule for names, rule in groups for name in names.split()}


# What these functions do to their arguments, given the slot. The second kind may stop early.
READERS = by_name(
    (
        """sum prod fsum min max list tuple set frozenset dict Counter deque OrderedDict fromkeys
        heapify join extend extendleft update subtract union reduce shuffle nlargest nsmallest""",
        reading,
    ),
    ("any all", one_by_one),
)
# The cost of a call, from the object of a method and the arguments.
BEFORE = by_name(
    ("bisect bisect_left bisect_right", lambda owner, given: in_sorted(owner) or halving(given[0])),
    ("heappush heappop heappushpop heapreplace", lambda _, given: halving(given[0])),
    ("insort insort_left insort_right", insertion),
    ("add discard", lambda owner, _: in_sorted(owner)),
    ("pop insert", lambda owner, given: in_sorted(owner) or later_items(owner, (given or [-1])[0])),
    ("remove", removal),
    ("sort", lambda owner, _: sorting(size(owner))),
    ("reverse", lambda owner, _: size(owner) * POINTER),
    (
        "count",
        lambda owner, given: in_sorted(owner) or size(owner) * per_item(owner) * (len(given) == 1),
    ),
)
# The same where it depends on the result too.
AFTER = by_name(
    ("sorted SortedList SortedSet SortedDict", lambda _, __, made: sorting(size(made))),
    ("most_common", lambda owner, _, made: size(owner) * max(halving(made), 1)),
    ("nlargest nsmallest", lambda _, __, made: sorting(size(made))),
    ("index find", searched),
    (
        """copy deepcopy split splitlines lower upper swapcase translate replace encode decode
        intersection difference symmetric_difference bytearray""",
        lambda _, __, made: size(made) * per_item(made),
    ),
)
KNOWN = set(READERS) | set(BEFORE) | set(AFTER)


def calling(slot: int, function: Any) -> Any:
    """The function itself, or one that also charges its cost."""
    name = function.__name__ if isinstance(function, CALLABLES) else ""
    if name not in KNOWN or (function.__module__ or "builtins").split(".")[0] not in MODULES:
        return function
    owner = getattr(function, "__self__", None)

    def charged(*given: Any, **named: Any) -> Any:
        if name in READERS and (len(given) == 1 or name not in ("min", "max")):
            given = tuple(READERS[name](slot, each) for each in given)
        if name in BEFORE and (not named or name == "sort" or name.startswith("bisect")):
            work[slot] += BEFORE[name](owner, given)
        result = function(*given, **named)
        if name in AFTER:
            work[slot] += AFTER[name](owner, given, result)
        return result

    return charged
