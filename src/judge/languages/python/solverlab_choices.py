"""Importing this replaces the source behind `random`, for a generator.

Each choice is written to the file `choices` as `value low high`. If there is a file `script`, the
values come from there, and are the lowest possible once it has run out.
"""

import atexit
import os
import random
from collections.abc import Callable
from typing import Any

# A generator that draws until it likes the result may never like the lowest values.
MOST_DEFAULTS = 100000


class Choices:
    def __init__(self) -> None:
        self.script: Any = None
        self.made: list[str] = []
        self.is_drawing = False

    def read_script(self) -> None:
        if os.path.exists("script"):
            with open("script") as file:
                self.script = [int(word) for word in file.read().split()]

    def make(self, high: int, draw: Callable[[], Any]) -> Any:
        # `random` builds one kind of draw from another, and only the outer one is a choice.
        if self.is_drawing or high >> 100:
            return draw()
        if self.script is None:
            self.is_drawing = True
            value = draw()
            self.is_drawing = False
        elif len(self.made) > len(self.script) + MOST_DEFAULTS:
            os._exit(1)
        else:
            value = self.script[len(self.made)] if len(self.made) < len(self.script) else 0
            value = max(0, min(value, high))
        self.made.append(str(value) + " 0 " + str(high) + "\n")
        return value

    def save(self) -> None:
        with open("choices", "w") as file:
            file.writelines(self.made)


choices = Choices()
source: Any = random.Random
below, bits, share = source._randbelow, source.getrandbits, source.random
source._randbelow = lambda rng, n: choices.make(n - 1, lambda: below(rng, n))
source.getrandbits = lambda rng, k: choices.make((1 << k) - 1, lambda: bits(rng, k))
source.random = lambda rng: choices.make(2**53 - 1, lambda: int(share(rng) * 2**53)) / 2.0**53
shared = vars(random)["_inst"]
vars(random).update(random=shared.random, getrandbits=shared.getrandbits)
atexit.register(choices.save)
