"""Runs solution.py as a program. Arguments: the kind of build, the file's real path, then its own.

Its folder is searched after the standard library, so that a solver called heapq.py hides nothing.
"""

import _thread
import atexit
import os
import sys


def save_counts() -> None:
    meter.end(None)
    counts = meter.finish()
    with open(os.environ.get("SOLVERLAB_STEPS", os.devnull), "w") as file:
        __import__("json").dump(counts, file)


wrapper, main = sys.modules["__main__"], type(sys)("__main__")
build, sys.argv = sys.argv[1], sys.argv[2:]
main.__file__ = sys.argv[0]
with open(os.path.join(sys.path[0], "solverlab-source", "solution.py"), "rb") as file:
    source = file.read()
code = compile(source, "solution.py", "exec", 0, True)
if build in ("Counting", "Profiling"):
    import ast

    import solverlab_meters

    meter = solverlab_meters.start(build, os.path.dirname(sys.argv[0]))
    tree = ast.parse(source, "solution.py")
    meter.prepare(tree, "")
    code = compile(tree, "solution.py", "exec", 0, True)
    atexit.register(save_counts)
    meter.begin()
elif build == "Recording":
    __import__("solverlab_choices")
# The main thread has a deep stack. Those that the program starts get the usual one.
_thread.stack_size(8 << 20)
sys.path.append(os.path.dirname(sys.argv[0]))
sys.modules["__main__"] = main
try:
    exec(code, vars(main))  # noqa: S102
except Exception as error:
    import solverlab_limits

    if solverlab_limits.excuse(error):
        sys.exit("it cannot be run here: " + solverlab_limits.excuse(error))
    raise
