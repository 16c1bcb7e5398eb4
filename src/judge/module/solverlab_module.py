"""Serves the functions of a user's module, by the worker protocol. Its argument has the settings in JSON.

A solver whose name begins with a colon is one of our `Questions`, and its cases are what is asked.
"""

from __future__ import annotations

import inspect
import json
import os
import sys
from typing import Any

import solverlab_meters
import solverlab_solves
from solverlab_arguments import Generator, survey
from solverlab_differences import Comparison, Pair
from solverlab_display import source
from solverlab_project import Project, describe
from solverlab_solves import Instance
from solverlab_values import Table, Trouble, Written

# Instances are kept while they have fewer values in all, as a race sends the same ones many times.
MOST_KEPT_VALUES = 1 << 18
LEAST_VALUES_OF_ONE = 500


class Questions:
    def __init__(self, project: Project) -> None:
        self.project, self.settings = project, project.settings
        self.known_generator: Generator | None = None

    def generator(self) -> Generator:
        if not self.known_generator:
            name = self.settings["generator"] or "from the type hints"
            function = self.project.generator()
            self.known_generator = Generator(function, name, self.settings["is_spread"])
        return self.known_generator

    def functions(self, patterns: list[str]) -> dict[str, Any]:
        """The matches of each pattern, and for each function of the module what it says of itself."""
        project = self.project
        matches = [project.matches(pattern) for pattern in patterns]
        ideas = {
            name: (inspect.getdoc(function) or "").partition("\n")[0]
            for name, function in project.callables().items()
            if project.is_defined_here(name) or any(name in own for own in matches)
        }
        return {"matches": matches, "ideas": ideas}

    def survey(self, names: list[str]) -> dict[str, Any]:
        found = survey(self.generator(), {name: self.project.function(name) for name in names})
        found["is_compiled"] |= self.project.uses_compiled_library()
        return found

    def choices(self, case: dict[str, Any]) -> list[tuple[int, int]]:
        return self.generator().recorded(case)[1]

    def digest(self, case: dict[str, Any]) -> int:
        return Table(self.generator().arguments(case)).digest()

    def parameters(self, count: int) -> list[str]:
        """By their names in the first function."""
        function = self.project.function(self.project.matches(self.settings["entries"][0])[0])
        try:
            names = list(inspect.signature(function).parameters)
        except ValueError:
            names = []
        return [*names, *(f"argument{place + 1}" for place in range(len(names), count))][:count]

    def assignments(self, text: str) -> list[str]:
        table = Written(text)
        cells = table.node(table.root)[2]
        names = self.parameters(len(cells))
        return [f"{name} = {source(table, cell)}" for name, cell in zip(names, cells)]

    def input(self, case: dict[str, Any]) -> list[str]:
        return self.assignments(Table(self.generator().arguments(case)).text())

    def answer(self, asked: dict[str, Any]) -> str:
        answer, before = asked["answers"][0], self.input(asked["case"])
        result = Written(answer["result"])
        after = self.assignments(answer["arguments"]) if "arguments" in answer else before
        changed = [line for line, earlier in zip(after, before) if line != earlier]
        return ", and leaves ".join([source(result, result.root), *changed])

    def difference(self, asked: dict[str, Any]) -> list[str] | None:
        answers, tolerance = asked["answers"], self.settings["tolerance"]
        left, right = (Written(own["result"]) for own in answers)
        result = Pair(left.root, right.root, None, "result", tolerance)
        found = Comparison(left, right).first_difference(result)
        if found or not any("arguments" in own for own in answers):
            return found
        given = Table(self.generator().arguments(asked["case"])).text()
        left, right = (Written(own.get("arguments", given)) for own in answers)
        ours, theirs = (table.node(table.root)[2] for table in (left, right))
        for name, one, other in zip(self.parameters(len(ours)), ours, theirs):
            found = Comparison(left, right).first_difference(
                Pair(one, other, None, name, tolerance)
            )
            if found:
                return [f"{found[0]} after the call", *found[1:]]
        return None


class Server:
    def __init__(self, settings: dict[str, Any], build: str) -> None:
        self.meter, folder = None, os.path.dirname(settings["module"])
        if build != "Plain":
            self.meter = solverlab_meters.start(build, folder)
        self.questions = Questions(Project(settings))
        self.cases: list[Any] = []
        self.instances: dict[str, Instance] = {}

    def instance(self, case: dict[str, Any]) -> Instance:
        key = json.dumps(case)
        if key not in self.instances:
            self.instances[key] = Instance(self.questions.generator(), case)
        return self.instances[key]

    def load(self, request: dict[str, Any]) -> dict[str, Any]:
        self.cases = request.get("cases", [])
        if (
            sum(max(own.size, LEAST_VALUES_OF_ONE) for own in self.instances.values())
            > MOST_KEPT_VALUES
        ):
            self.instances.clear()
        for case in self.cases if request.get("problem") else []:
            self.instance(case)
        return {}

    def serve(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["op"] == "load":
            return self.load(request)
        name, cases = request["solver"], self.cases[: request.get("take")]
        if name.startswith(":"):
            return {"answers": list(map(getattr(self.questions, name[1:]), cases))}
        project, instances = self.questions.project, list(map(self.instance, cases))
        function = project.function(name)
        try:
            if "passes" in request:
                return solverlab_solves.time(instances, name, function, request["passes"])
            reply = solverlab_solves.solve_each(instances, name, function, self.meter)
        except Trouble:
            raise
        except BaseException as error:  # noqa: BLE001
            return {"crash": describe(error)}
        for line in (line for counts in reply["counts"] for line in counts.get("lines", [])):
            line["file"] = None if line["file"] == project.path.name else line["file"]
        return reply


def main() -> None:
    # The user's code can neither read our requests nor garble our replies.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def send(reply: dict[str, Any]) -> None:
        replies.write(f"@solverlab {json.dumps(reply)}\n")
        replies.flush()

    server, failure = None, ""
    try:
        server = Server(json.loads(sys.argv[1]), sys.argv[2])
    except Trouble as trouble:
        failure = str(trouble)
    send({"protocol": 1, "problems": []})
    for line in requests:
        try:
            send(server.serve(json.loads(line)) if server else {"tool_error": failure})
        except Trouble as trouble:
            send({"tool_error": str(trouble)})
    os._exit(0)


main()
