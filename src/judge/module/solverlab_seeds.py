"""Seeds all the sources of chance that we know, so that each process makes the same inputs."""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import os
import random
import sys
from collections.abc import Iterator
from typing import Any


@contextlib.contextmanager
def seeded(seed: int, scope: dict[str, Any]) -> Iterator[None]:
    """`scope` may hold generators of its own, such as `rng = np.random.default_rng()`."""
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
    kinds = {kind for kind in set(map(type, scope.values())) if has_state(kind)}
    sources = [own for own in scope.values() if type(own) in kinds] if kinds else []
    for own_seed, source in enumerate(sources, seed + 1):
        if hasattr(source, "seed"):
            source.seed(own_seed)
        else:
            source.bit_generator.state = type(source.bit_generator)(own_seed).state

    # `uuid4`, `secrets` and an unseeded `default_rng` all ask the system.
    calls = itertools.count()

    def urandom(length: int) -> bytes:
        return hashlib.shake_128(b"%d %d" % (seed, next(calls))).digest(length)

    usual = os.urandom
    vars(os)["urandom"] = vars(random)["_urandom"] = urandom
    try:
        yield
    finally:
        vars(os)["urandom"] = vars(random)["_urandom"] = usual


def has_state(kind: type) -> bool:
    is_of_numpy = kind.__name__ in ("Generator", "RandomState") and "numpy" in kind.__module__
    return is_of_numpy or issubclass(kind, random.Random)
