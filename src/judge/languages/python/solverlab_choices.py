"""Replaces the source behind `random` for a generator, so that its choices can be recorded and edited."""

import atexit
import contextlib
import os
import random
from collections.abc import Callable, Iterator
from typing import Any

# A generator that draws until it likes the result may never like the lowest values.
MOST_DEFAULTS = 100000


class Choices:
    """With a script, the values come from there, and are the lowest possible once it has run out."""

    def __init__(self, script: Any) -> None:
        self.script = script
        # Each value, with the highest that it could have been.
        self.made: list[tuple[int, int]] = []
        self.is_drawing = False

    def make(self, high: int, draw: Callable[[], Any]) -> Any:
        # `random` builds one kind of draw from another, and only the outer one is a choice.
        if self.is_drawing or high >> 100:
            return draw()
        if self.script is None:
            self.is_drawing = True
            value = draw()
            self.is_drawing = False
        elif len(self.made) > len(self.script) + MOST_DEFAULTS:
            raise SystemExit("it keeps drawing")
        else:
            value = self.script[len(self.made)] if len(self.made) < len(self.script) else 0
            value = max(0, min(value, high))
        self.made.append((value, high))
        return value


@contextlib.contextmanager
def recording(choices: Choices, scope: dict[str, Any]) -> Iterator[None]:
    """`scope` may have imported `random` or `getrandbits` by name already."""
    source: Any = random.Random
    below, bits, share = source._randbelow, source.getrandbits, source.random
    shared = vars(random)["_inst"]
    bound = [
        (names, name, names[name])
        for names in (vars(random), scope)
        for name in ("random", "getrandbits")
        if names.get(name) == getattr(shared, name)
    ]
    source._randbelow = lambda rng, n: choices.make(n - 1, lambda: below(rng, n))
    source.getrandbits = lambda rng, k: choices.make((1 << k) - 1, lambda: bits(rng, k))
    source.random = lambda rng: choices.make(2**53 - 1, lambda: int(share(rng) * 2**53)) / 2.0**53
    for names, name, _ in bound:
        names[name] = getattr(shared, name)
    try:
        yield
    finally:
        source._randbelow, source.getrandbits, source.random = below, bits, share
        for names, name, usual in bound:
            names[name] = usual


def record_program() -> None:
    """Takes any script from the file `script`, and at the end writes each choice to `choices` as `value low high`."""
    script = None
    if os.path.exists("script"):
        with open("script") as file:
            script = [int(word) for word in file.read().split()]
    choices, path = Choices(script), os.path.abspath("choices")
    recorder = recording(choices, {})
    recorder.__enter__()

    def save() -> None:
        recorder.__exit__(None, None, None)
        with open(path, "w") as file:
            file.writelines(str(value) + " 0 " + str(high) + "\n" for value, high in choices.made)

    atexit.register(save)
