"""Runs solution.py as a program.

Its arguments are the kind of build, the standard modules that the file imports, the file to run,
its real path, and then its own. Its folder is searched after the standard library, so that a solver
called heapq.py hides nothing.
"""

import _thread
import atexit
import gc
import os
import sys

IO = __import__("_io")._IOBase


class Witness:
    """Lies among the program's globals, and tells when they have been freed."""

    is_freed = False

    def __del__(self) -> None:
        Witness.is_freed = True


def save_counts() -> None:
    meter.end(None)
    counts = meter.finish()
    with open(os.environ.get("SOLVERLAB_STEPS", os.devnull), "w") as file:
        __import__("json").dump(counts, file)


def become_fork(modules: str) -> bool:
    import solverlab_forks

    for name in filter(None, modules.split(",")):
        try:
            __import__(name)
        except ImportError:
            continue
    # A collection would write to every object, and so copy all the server's pages.
    gc.freeze()
    return solverlab_forks.serve([0, 1, 2])


def assume(condition: object) -> None:
    if not condition:
        sys.exit("solverlab.Assumption")


def run() -> None:
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=sys.argv[0], __builtins__=sys.modules["builtins"])
    vars(main).update(assume=assume)
    vars(main).update(__solverlab__=Witness() if is_fork else None)
    try:
        exec(code, vars(main))  # noqa: S102
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    except Exception as error:
        import solverlab_limits

        if solverlab_limits.excuse(error):
            sys.exit("it cannot be run here: " + solverlab_limits.excuse(error))
        raise


def end_early() -> None:
    """Does what the program can see of Python's own ending, which takes longer than most runs.

    Where that might not be all, it returns and leaves the rest to Python.
    """
    if _thread._count() or "_ctypes" in sys.modules:
        return
    atexit._run_exitfuncs()
    try:
        sys.stdout.flush()
        # This fails if the program has detached or closed it, and so needs the stream that it has put there.
        first_stdout.flush()
        sys.stdout = first_stdout
        sys.modules["__main__"] = wrapper
        while len(sys.modules) > modules_of_server:
            sys.modules.popitem()
        gc.collect()
        first_stdout.flush()
        sys.stderr.flush()
    except (AttributeError, OSError, ValueError):
        return
    # A file that something else still holds may have output of its own to write.
    if Witness.is_freed and not any(isinstance(each, IO) for each in gc.get_objects()):
        os._exit(0)


wrapper, first_stdout = sys.modules["__main__"], sys.stdout
build, standard, path, sys.argv = sys.argv[1], sys.argv[2], sys.argv[3], sys.argv[4:]
# A fork that is timed is spared only what all programs share. It compiles and imports for itself.
is_fork = "SOLVERLAB_TIMED_FORKS" in os.environ and become_fork("")
with open(path, "rb") as file:
    source = file.read()
code = compile(source, "solution.py", "exec", 0, True)
is_metered = build in ("Counting", "Space")
if is_metered:
    import ast

    import solverlab_meters

    meter = solverlab_meters.start(build, os.path.dirname(sys.argv[0]))
    tree = ast.parse(source, "solution.py")
    meter.prepare(tree, "")
    code = compile(tree, "solution.py", "exec", 0, True)
    atexit.register(save_counts)
elif build == "Recording":
    import solverlab_choices

is_fork = is_fork or ("SOLVERLAB_FORKS" in os.environ and become_fork(standard))
modules_of_server = len(sys.modules)
if is_metered:
    meter.begin()
elif build == "Recording":
    solverlab_choices.record_program()
# The main thread has a deep stack. Those that the program starts get the usual one.
_thread.stack_size(8 << 20)
sys.path.append(os.path.dirname(sys.argv[0]))
run()
if is_fork:
    end_early()
