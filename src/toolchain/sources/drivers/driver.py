"""Serves solution.py as a solverlab worker. Arguments: its function, then each parameter's key."""

import copy
import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

# What the judges import on a solution's behalf.
PRELUDE = """
import bisect, collections, functools, heapq, itertools, math, operator, queue, re, string, sys
from bisect import *
from collections import *
from functools import *
from heapq import *
from itertools import *
from math import ceil, comb, floor, gcd, inf, log, log2, sqrt
from queue import *
from typing import *
from collections import ChainMap, Counter, OrderedDict
"""
WARM_UP_NS = 20_000_000

Request = dict[str, Any]


def load(name: str) -> Callable[..., Any]:
    """The entry point, as a function that makes a fresh object for each call."""
    scope: dict[str, Any] = {"__name__": "solution"}
    sys.modules["solution"] = type(sys)("solution")
    source = Path(__file__).with_name("solution.py").read_text(encoding="utf-8")
    exec(PRELUDE, scope)  # noqa: S102
    exec(compile(source, "solution.py", "exec"), scope)  # noqa: S102
    classes = [each for each in scope.values() if isinstance(each, type) and hasattr(each, name)]
    if not classes:
        function: Callable[..., Any] = scope[name]
        return function
    owner = scope["Solution"] if scope.get("Solution") in classes else classes[-1]
    return lambda *inputs: getattr(owner(), name)(*inputs)


def one_pass(solve: Callable[..., Any], cases: list[list[Any]]) -> tuple[list[Any], int]:
    answers, ns = [], 0
    for case in cases:
        inputs = [copy.copy(value) for value in case]
        start = time.perf_counter_ns()
        answers.append(solve(*inputs))
        ns += time.perf_counter_ns() - start
    return answers, ns


def describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == "solution.py"]
    return f"{type(error).__name__}: {error}" + (f" at line {lines[-1]}" if lines else "")


def serve() -> None:
    name, *keys = sys.argv[1:]
    # The solution gets streams of its own, so it can neither read requests nor garble replies.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    def send(reply: Request) -> None:
        print("@solverlab", json.dumps(reply, default=repr), file=replies, flush=True)

    try:
        solve = load(name)
    except BaseException as error:  # noqa: BLE001
        print(describe(error), file=sys.stderr, flush=True)
        os._exit(1)
    send({"protocol": 1, "problems": []})

    cases: list[list[Any]] = []
    warmed_ns = 0
    for request in map(json.loads, requests):
        if request["op"] == "load":
            cases = [[case[key] for key in keys] for case in request["cases"]]
            send({})
            continue
        taken = cases[: request.get("take")]
        try:
            while "passes" in request and warmed_ns < WARM_UP_NS:
                warmed_ns += one_pass(solve, taken)[1] + 1000
            passes = [one_pass(solve, taken) for _ in range(request.get("passes", 1))]
            # JSON has no infinity, which is a common way to be wrong.
            answers = [repr(each) if isinstance(each, float) else each for each in passes[-1][0]]
            reply = {"answers": answers, "ns": sum(ns for _, ns in passes)}
        except BaseException as error:  # noqa: BLE001
            reply = {"crash": describe(error)}
        send(reply)


sys.setrecursionlimit(200_000)
threading.stack_size(256 << 20)
server = threading.Thread(target=serve)
server.start()
server.join()
