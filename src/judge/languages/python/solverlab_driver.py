"""Serves a function or a class of solution.py.

Its arguments are the kind of build, the solution's folder, a package to supply, the file to run,
and in JSON how to call it. A fork server has only the first three, and so serves a whole folder.

With its annotations taken out this file runs in Python 2 as well, so it uses no newer syntax.
"""

import ast
import collections
import json
import math
import numbers
import os
import sys
import threading
import time
import traceback
from typing import Any

import solverlab_forks
import solverlab_limits

# As on the judges, the modules are imported last, so `bisect` is the module and not its function.
STARRED = """string re datetime collections heapq bisect copy math random statistics itertools
    functools operator io sys json builtins __builtin__ typing"""
MODULES = """string re datetime collections heapq bisect copy math random statistics itertools
    functools operator io sys json queue array decimal fractions time"""
# The judges supply these too, which are no part of Python.
SORTED = ["SortedList", "SortedDict", "SortedSet", "SortedKeyList"]
MOST_NODES = 2000000
# Python refuses to write a far longer number, and no type of a judge holds one.
LARGEST = 10**300
TEXT = type(b"".decode())
IS_PYTHON_2 = sys.version_info[0] == 2
BUILD, FOLDER, PACKAGE = sys.argv[1:4]
CALL: dict[str, Any] = {}


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


class WantsInput(BaseException):
    """Ends a statement that reads standard input while the file is loaded."""


class Refused(BaseException):
    """Ends a call whose arguments are not valid."""


def assume(condition: Any) -> None:
    if not condition:
        raise Refused


class NoInput:
    def refuse(self, *_: Any) -> None:
        raise WantsInput

    def __getattr__(self, name: str) -> Any:
        return self if name == "buffer" else self.refuse

    __iter__ = refuse


def supply(scope: dict[str, Any]) -> None:
    lines = ["from " + name + " import *" for name in STARRED.split()]
    # `typing` and `queue` have namesakes of `collections`, and only some of `queue` is wanted.
    lines += ["from collections import *", "from queue import Queue, LifoQueue, PriorityQueue"]
    if PACKAGE:
        lines.append("from " + PACKAGE + " import " + ", ".join(SORTED))
    for line in lines + ["import " + name for name in MODULES.split()]:
        try:
            exec(line, scope)  # noqa: S102
        except ImportError:
            continue
    scope.update(__name__="solution", ListNode=ListNode, TreeNode=TreeNode, assume=assume)


def load(scope: dict[str, Any], meter: Any) -> tuple[dict[str, str], str]:
    """Runs the file. Returns why each name that is missing is, and any crash.

    A demonstration may want input, and an import may be of something that only the author has.
    """
    with open(sys.argv[4], "rb") as file:
        tree = ast.parse(file.read(), "solution.py")
    if meter:
        meter.prepare(tree, "")
    futures = [each for each in tree.body if getattr(each, "module", "") == "__future__"]
    missing = dict.fromkeys(SORTED, "it needs the package sortedcontainers")
    real_input, sys.stdin = sys.stdin, NoInput()
    for statement in list(tree.body):
        tree.body = futures + [statement]
        try:
            exec(compile(tree, "solution.py", "exec"), scope)  # noqa: S102
        except BaseException as error:  # noqa: BLE001
            cause = excuse(error, missing, scope)
            if not cause:
                return missing, describe(error) + ", while the file was loaded"
            for node in ast.walk(statement):
                is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
                name = getattr(node, "asname", None) or getattr(node, "name", None)
                name = getattr(node, "id", None) if is_stored else name
                missing.setdefault(str(name).split(".")[0], cause)
    sys.stdin = real_input
    return missing, ""


def excuse(error: BaseException, missing: dict[str, str], scope: dict[str, Any]) -> str:
    """Why the error is this machine's doing, if it is."""
    name = (str(error).split("'") + [""])[1]
    if isinstance(error, (NameError, KeyError)) and name not in scope:
        return missing.get(name) or (missing.get("*", "") if isinstance(error, NameError) else "")
    if isinstance(error, WantsInput):
        return "it reads standard input while it is loaded"
    return solverlab_limits.excuse(error)


def describe(error: BaseException) -> str:
    frames = traceback.extract_tb(sys.exc_info()[2])
    lines = [frame[1] for frame in frames if frame[0] == "solution.py"]
    place = " at line " + str(lines[-1]) if lines else ""
    return type(error).__name__ + ": " + str(error)[:500] + place


def new_node(value: Any, kind: str, scope: dict[str, Any]) -> Any:
    """One of the solution's own class, unless that cannot be made of a value, as a stub cannot."""
    try:
        return scope[kind](value)
    except TypeError:
        return globals()[kind](value)


def build(value: Any, kind: str, scope: dict[str, Any], nodes: list[Any]) -> Any:
    """`nodes` holds those of the last list or tree."""
    if kind.endswith("[]") and (kind.startswith(("ListNode", "TreeNode")) or IS_PYTHON_2):
        return [build(item, kind[:-2], scope, nodes) for item in value]
    if kind not in ("ListNode", "TreeNode"):
        return value.encode("utf-8") if IS_PYTHON_2 and kind in ("string", "char") else value
    if isinstance(value, int):
        return next(node for node in nodes if node is not None and node.val == value)
    nodes[:] = [None if item is None else new_node(item, kind, scope) for item in value]
    later = iter(nodes[1:])
    for node in nodes:
        for link in ["next"] if kind == "ListNode" else ["left", "right"]:
            if node is not None:
                setattr(node, link, next(later, None))
    return nodes[0] if nodes else None


def plain(value: Any, kind: str) -> Any:
    """The answer as JSON can hold it. Nothing is rounded or converted to another type."""
    if isinstance(value, float) and (math.isinf(value) or math.isnan(value)):
        return json.dumps(value)
    if isinstance(value, int) and abs(value) > LARGEST:
        return LARGEST if value > 0 else -LARGEST
    links = {"ListNode": ["next"], "TreeNode": ["left", "right"]}.get(kind)
    if links and hasattr(value, links[0]):
        nodes = [value]
        for node in nodes:
            if len(nodes) > MOST_NODES:
                raise ValueError("the nodes of the answer form a cycle")
            nodes += [] if node is None else [getattr(node, link) for link in links]
        while nodes[-1] is None:
            nodes.pop()
        return [None if node is None else node.val for node in nodes]
    if not links and isinstance(value, (list, tuple, collections.deque)):
        return [plain(item, kind[:-2] if kind.endswith("[]") else "") for item in value]
    if value is None or (not links and isinstance(value, (numbers.Real, str, TEXT))):
        return value
    return {"error": "the answer is a " + type(value).__name__ + ", and no " + (kind or "value")}


class Solves:
    """Makes the calls of some cases, and adds up their time."""

    def __init__(self, scope: dict[str, Any], meter: Any) -> None:
        self.scope, self.meter, self.seconds = scope, meter, 0.0
        self.clock = getattr(time, "perf_counter", time.time)
        self.found = scope[(CALL["owners"] + [CALL["first"]["name"]])[0]]
        for owner in CALL["owners"][1:]:
            self.found = getattr(self.found, owner)

    def call(self, function: Any, how: Any, arguments: list[Any], writes: bool) -> tuple[Any, Any]:
        """What the function returns, and the answer as JSON can hold it."""
        nodes: list[Any] = []
        inputs = [build(own, kind, self.scope, nodes) for own, kind in zip(arguments, how["types"])]
        if len(arguments) > len(inputs) and arguments[-1] >= 0:
            nodes[-1].next = nodes[arguments[-1]]
        del nodes[:]
        meter, clock = self.meter, self.clock
        if meter:
            meter.begin()
        start = clock()
        try:
            result = function(*inputs)
        except Refused:
            return None, {"assume": False}
        self.seconds += clock() - start
        if meter:
            meter.end(result)
        answer = result if how["changes"] is None else inputs[how["changes"]]
        return result, plain(answer, how["result"]) if writes and how["result"] != "void" else None

    def function(self, arguments: list[Any], writes: bool) -> Any:
        """A method gets a fresh object each time."""
        found, name = self.found, CALL["first"]["name"]
        function = (lambda *inputs: getattr(found(), name)(*inputs)) if CALL["owners"] else found
        return self.call(function, CALL["first"], arguments, writes)[1]

    def methods(self, case: list[Any], writes: bool) -> Any:
        names, arguments = case
        made, first = self.call(self.found, CALL["first"], arguments[0], writes)
        answers = [first]
        for name, own in list(zip(names, arguments))[1 : 1 if first else None]:
            how = CALL["methods"][name]
            answers.append(self.call(getattr(made, how["name"]), how, own, writes)[1])
        return answers


def solve(cases: list[str], passes: int, scope: dict[str, Any], meter: Any) -> dict[str, Any]:
    solves, answers, counts = Solves(scope, meter), [], []
    run = solves.methods if CALL["methods"] else solves.function
    for left in reversed(range(passes)):
        for case in cases:
            answer = run(json.loads(case), left == 0)
            own = [meter.finish()] if meter else []
            if left == 0:
                counts += own
                answers.append(answer)
    return {"answers": answers, "counts": counts, "ns": int(solves.seconds * 1e9)}


def serve(scope: dict[str, Any], meter: Any) -> None:
    requests, replies = os.fdopen(3, "rb"), os.fdopen(4, "w")

    def send(reply: dict[str, Any]) -> None:
        replies.write("@solverlab " + json.dumps(reply, default=repr) + "\n")
        replies.flush()

    # Threads that the solution starts get a stack of the usual size.
    threading.stack_size(8 << 20)
    missing, crash = load(scope, meter)
    send({"protocol": 1, "problems": []})

    cases: list[str] = []
    for line in iter(requests.readline, b""):
        words = line.split()
        if words[0] == b"load":
            cases = [requests.readline().decode("utf-8") for _ in range(int(words[1]))]
            send({})
            continue
        take, passes = int(words[1]), int(words[2])
        try:
            send({"crash": crash} if crash else solve(cases[:take], passes, scope, meter))
        except BaseException as error:  # noqa: BLE001
            cause = excuse(error, missing, scope)
            send({"crash": "it cannot be run here: " + cause if cause else describe(error)})
    os._exit(0)


def main() -> None:
    sys.path.append(FOLDER)
    sys.modules["solution"] = module = type(sys)("solution")
    meter: Any = BUILD != "Plain" and __import__("solverlab_meters").start(BUILD, FOLDER)
    supply(vars(module))
    solverlab_forks.serve([3, 4, 2])
    CALL.update(json.loads(sys.argv[5]))
    sys.setrecursionlimit(550000)
    threading.stack_size(256 << 20)
    server = threading.Thread(target=serve, args=(vars(module), meter))
    server.start()
    server.join()


main()
