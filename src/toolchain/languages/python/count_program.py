"""Runs the program in its argument, and writes its steps to the file that SOLVERLAB_STEPS names."""

import ast
import atexit
import os
import sys
from typing import Any

import rewrite


def save() -> None:
    with open(os.environ["SOLVERLAB_STEPS"], "w") as steps:
        steps.write(str(step() - 1))


del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
with open(sys.argv[0], "rb") as file:
    tree = ast.parse(file.read(), sys.argv[0])
scope: dict[str, Any] = {"__name__": "__main__", "__file__": sys.argv[0]}
step = rewrite.count_steps(tree, scope)
atexit.register(save)
exec(compile(tree, sys.argv[0], "exec"), scope)  # noqa: S102
