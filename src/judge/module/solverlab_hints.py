"""A generator for a function whose type hints say what it takes."""

from __future__ import annotations

import dataclasses
import enum
import inspect
import random
import string
import types
import typing
from collections import abc
from typing import Any

from solverlab_values import Trouble

CONTAINERS: dict[Any, Any] = {
    **dict.fromkeys([list, abc.Sequence, abc.MutableSequence, abc.Collection, abc.Iterable], list),
    **dict.fromkeys([dict, abc.Mapping, abc.MutableMapping], dict),
    **dict.fromkeys([set, abc.Set, abc.MutableSet], set),
    frozenset: frozenset,
}
UNIONS = (typing.Union, getattr(types, "UnionType", typing.Union))
# The most items of a container or a string that lies within another.
INNER_LENGTH = 4
# A type that holds itself, as a tree does, ends here.
DEEPEST = 4


def required(function: Any) -> list[str]:
    """The parameters that a call must fill."""
    parameters = inspect.signature(function).parameters.values()
    rests = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return [own.name for own in parameters if own.default is own.empty and own.kind not in rests]


def generator(function: Any) -> Any:
    """Each argument that has a length gets the length n. If none has, the first whole number is n."""
    try:
        known, names = typing.get_type_hints(function), required(function)
    except Exception as error:
        raise Trouble(f"its type hints cannot be read: {error}") from error
    for name in names:
        if name not in known:
            raise Trouble(f"its parameter `{name}` has no type hint")
    hints = [known[name] for name in names]
    has_length = any(hasattr(draw(hint, 1, 0), "__len__") for hint in hints for _ in range(20))
    if not has_length and int not in hints:
        raise Trouble("none of its parameters has a size that could grow")
    size = -1 if has_length else hints.index(int)

    def generate(n: int) -> tuple[Any, ...]:
        return tuple(n if place == size else draw(hint, n, 0) for place, hint in enumerate(hints))

    return generate


def draw(hint: Any, n: int, depth: int) -> Any:
    """The values grow with n, so that small inputs have repeats and large ones are varied."""
    origin, inner = typing.get_origin(hint), typing.get_args(hint)

    def items(least: int = 0) -> range:
        return range(0 if depth > DEEPEST else random.randint(least, INNER_LENGTH) if depth else n)

    def part(own: Any) -> Any:
        return draw(own, n, depth + 1)

    if hint is type(None):
        return None
    if hint is bool:
        return random.choice([False, True])
    if hint is int:
        # An argument of its own is mostly a count or a place.
        return random.randint(0, n) * random.choice([1, -1]) if depth else random.randint(1, n)
    if hint is float:
        return random.randint(0, 100 * n) * random.choice([1, -1]) / 100
    if hint in (str, bytes):
        letters = string.ascii_lowercase[: n + 1] + " " * (not depth)
        text = "".join(random.choice(letters) for _ in items(1))
        return text if hint is str else text.encode()
    if origin is typing.Literal:
        return random.choice(inner)
    if origin in UNIONS:
        is_ending = depth > DEEPEST and type(None) in inner
        return None if is_ending else draw(random.choice(inner), n, depth)
    if origin is tuple and inner:
        return tuple(part(inner[0]) for _ in items()) if ... in inner else tuple(map(part, inner))
    if CONTAINERS.get(origin) is dict and inner:
        return {part(inner[0]): part(inner[1]) for _ in items()}
    if origin in CONTAINERS and inner:
        return CONTAINERS[origin](part(inner[0]) for _ in items())
    if isinstance(hint, enum.EnumMeta):
        return random.choice(list(hint))
    if isinstance(hint, type) and (dataclasses.is_dataclass(hint) or hasattr(hint, "_fields")):
        fields, names = typing.get_type_hints(hint), inspect.signature(hint).parameters
        return hint(**{name: part(fields.get(name)) for name in names})
    raise Trouble(f"the type hint `{getattr(hint, '__name__', hint)}` does not say what to make")
