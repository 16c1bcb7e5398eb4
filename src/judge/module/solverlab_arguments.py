"""Makes the arguments of a case, which is a size, a seed, and perhaps the choices to make.

No input is ever sent to a process. Each runs the generator itself.
"""

from __future__ import annotations

import inspect
import math
import sys
from typing import Any

import solverlab_choices
from solverlab_project import describe
from solverlab_seeds import seeded
from solverlab_values import Table, Trouble

# No input gets more values than this, nor a larger size.
MOST_VALUES = 1 << 18
LARGEST_SIZE = 1 << 17
# The growth of the inputs is read from those of up to this many values, or this size.
ENOUGH_VALUES = 2000
ENOUGH_SIZE = 256

NOT_REPEATABLE = (
    "the generator does not give the same input twice for one seed. Have it take all its chance"
    " from `random` or NumPy, and read no clock and no counter"
)


class Generator:
    def __init__(self, function: Any, name: str, is_spread: bool) -> None:
        self.function, self.name = function, name
        # Whether it returns a tuple of arguments, and not the one argument.
        self.is_spread = is_spread
        self.scope = getattr(inspect.unwrap(function), "__globals__", {})

    def arguments(self, case: dict[str, Any]) -> tuple[Any, ...]:
        value = self.value(case) if "choices" not in case else self.recorded(case)[0]
        return tuple(value) if self.is_spread else (value,)

    def recorded(self, case: dict[str, Any]) -> tuple[Any, list[tuple[int, int]]]:
        """With each choice that was made, and the highest that it could have been."""
        choices = solverlab_choices.Choices(case.get("choices"))
        with solverlab_choices.recording(choices, self.scope):
            return self.value(case), choices.made

    def value(self, case: dict[str, Any]) -> Any:
        had_numpy = "numpy" in sys.modules
        try:
            with seeded(case["seed"], self.scope):
                value = self.function(case["n"])
        except BaseException as error:
            cause = f"the generator {self.name} failed for n = {case['n']}: {describe(error)}"
            raise Trouble(f"{cause}\nIt must return an input for every size from 1 up.") from error
        # It has imported NumPy itself, too late for that to be seeded.
        return value if had_numpy or "numpy" not in sys.modules else self.value(case)


def survey(generator: Generator, functions: dict[str, Any]) -> dict[str, Any]:
    """Tries the generator at a few sizes, to learn how its inputs are passed and how they grow."""
    sizes: list[int] = []
    lengths, n = set(), 1
    while n <= ENOUGH_SIZE and (len(sizes) < 2 or sizes[-1] < ENOUGH_VALUES):
        value = generator.value({"n": n, "seed": 0})
        lengths.add(len(value) if type(value) is tuple else -1)
        sizes.append(Table(value).size())
        n *= 2
    n //= 2
    if value is None:
        raise Trouble(f"the generator {generator.name} returns None. Have it return the arguments")
    digests = [Table(generator.value({"n": n, "seed": own})).digest() for own in (*range(8), 0)]
    if digests[0] != digests[-1]:
        raise Trouble(NOT_REPEATABLE)

    count = lengths.pop() if len(lengths) == 1 else -1
    is_spread = count > 0 and any(takes(own, count) for own in functions.values())
    for name, function in functions.items():
        if not takes(function, count if is_spread else 1):
            given = f"{count} arguments" if count > 1 else "one argument"
            raise Trouble(
                f"the generator gives {given}, which does not fit {name}{inspect.signature(function)}."
                " For several arguments, return a tuple of them. To leave a function out, narrow --entry"
            )
    power = max(math.log2(sizes[-1] / sizes[-2]), 0.0)
    doublings = min(
        math.log2(MOST_VALUES / sizes[-1]) / max(power, 0.1), math.log2(LARGEST_SIZE / n)
    )
    return {
        "is_spread": is_spread,
        "is_compiled": any(node[0] == "array" for node in Table(value).nodes),
        "is_random": len(set(digests)) > 1,
        "largest": max(int(n * 2**doublings), 1),
        "growth": {"n": n, "values": sizes[-1], "power": power},
    }


def takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:
        # A function that is written in C need not say what it takes.
        pass
    return True
