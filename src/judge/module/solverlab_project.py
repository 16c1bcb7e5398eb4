"""Imports the user's module where it is, and finds its functions and their generator."""

from __future__ import annotations

import fnmatch
import importlib
import importlib.util
import inspect
import os
import sys
import traceback
import types
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

import solverlab_hints
from solverlab_seeds import seeded
from solverlab_values import Trouble

OUR_FOLDER = os.path.dirname(__file__)
HOW_TO_GENERATE = (
    "Write a function that takes a size n and returns the arguments, and pass it with --gen NAME"
)


def describe(error: BaseException) -> str:
    """With the last line of the user's that was run."""
    places = [(own.filename, own.lineno) for own in traceback.extract_tb(error.__traceback__)]
    places = [own for own in places if not own[0].startswith((OUR_FOLDER, "<"))]
    library = os.path.dirname(os.__file__)
    users = [own for own in places if not own[0].startswith(library) and "-packages" not in own[0]]
    file, line = (users or places or [("", 0)])[-1]
    place = f" at line {line} of {os.path.basename(file)}" if file else ""
    return f"{type(error).__name__}: {str(error)[:500]}".rstrip(": ") + place


def locate(path: Path) -> tuple[str, str]:
    """The folder that a file is imported from, and its name there, with those of its packages."""
    names, folder = [path.stem] * (path.stem != "__init__"), path.parent
    while (folder / "__init__.py").exists() and folder != folder.parent:
        names, folder = [folder.name, *names], folder.parent
    return str(folder), ".".join(names)


def import_file(path: Path, name: str, copy: str | None) -> Any:
    taken = sys.modules.get(name)
    if getattr(taken, "__file__", None) == str(path):
        return taken
    if not copy and not taken and "." not in path.stem:
        found = importlib.util.find_spec(name)
        if found and found.origin == str(path):
            return importlib.import_module(name)
    # Its own name will not do, as for `random.py` or `orders.v2.py`.
    name = name.rpartition(path.stem)[0] + "_" + path.stem.replace(".", "_")
    sys.modules[name] = module = types.ModuleType(name)
    module.__file__, module.__package__ = str(path), name.rpartition(".")[0]
    exec(compile(Path(copy or path).read_bytes(), path, "exec"), vars(module))  # noqa: S102
    return module


def load(path: Path, copy: str | None = None) -> Any:
    """The module of a file. If there is a `copy`, that supplies its text."""
    root, name = locate(path)
    sys.path.insert(len(sys.path) if copy else 0, root)
    try:
        # It may draw constants of its own as it is imported.
        with seeded(0, {}):
            return import_file(path, name, copy)
    except BaseException as error:
        advice = "Mend that, so that Python can import the file."
        if isinstance(error, ImportError):
            advice = (
                f"This ran in {sys.executable}. Install what is missing there, activate the"
                " project's environment, or name its interpreter with --python."
            )
        elif isinstance(error, (SystemExit, EOFError)):
            advice = 'Put the code that runs the script under `if __name__ == "__main__":`.'
        raise Trouble(f"{path.name} cannot be imported: {describe(error)}\n{advice}") from error


class Project:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.path = Path(settings["module"])
        sys.argv[:] = [str(self.path)]
        # As under `python -m`, the working directory can be imported from.
        sys.path.insert(0, os.getcwd())
        self.module = load(self.path)
        self.settings = settings

    def function(self, name: str) -> Any:
        return getattr(self.module, name)

    def callables(self) -> dict[str, Any]:
        items = vars(self.module).items()
        return {name: own for name, own in items if callable(own) and not inspect.isclass(own)}

    def is_defined_here(self, name: str) -> bool:
        package = f"{getattr(self.function(name), '__module__', '')}."
        return package.startswith(f"{self.module.__name__}.")

    def matches(self, pattern: str) -> list[str]:
        """In the order of the file. A pattern leaves out the generator, and prefers what the file defines."""
        names = [name for name in self.callables() if fnmatch.fnmatchcase(name, pattern)]
        names = [name for name in names if name != self.settings["generator"] or name == pattern]
        for name in names:
            function = self.function(name)
            if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
                raise Trouble(f"{name} is async. Wrap it in a function that calls asyncio.run")
        return list(filter(self.is_defined_here, names)) or names

    def uses_compiled_library(self) -> bool:
        """Whether the module has imported something from a package such as NumPy, whose steps cannot be counted."""
        library = os.path.dirname(os.__file__)
        files = {
            name: getattr(own, "__file__", None) or "" for name, own in list(sys.modules.items())
        }
        compiled = {
            name.partition(".")[0]
            for name, file in files.items()
            if file.endswith(tuple(EXTENSION_SUFFIXES))
            and ("-packages" in file or not file.startswith(library))
        }
        homes = [
            own.__name__
            if inspect.ismodule(own)
            else getattr(own, "__module__", type(own).__module__)
            for own in vars(self.module).values()
        ]
        return any(str(home).partition(".")[0] in compiled for home in homes)

    def generator(self) -> Any:
        name, file = self.settings["generator"], self.settings["generator_file"]
        if not name:
            return self.generator_from_hints()
        module = load(Path(file[0]), file[1]) if file else self.module
        if not callable(getattr(module, name, None)):
            raise Trouble(
                f"{os.path.basename(module.__file__)} has no function {name} for --gen."
                f" If that is in another file, write --gen FILE:{name}"
            )
        return getattr(module, name)

    def generator_from_hints(self) -> Any:
        causes = []
        for name in [own for pattern in self.settings["entries"] for own in self.matches(pattern)]:
            try:
                return solverlab_hints.generator(self.function(name))
            except Trouble as cause:
                causes.append(f"no input can be made for {name}, as {cause}")
        raise Trouble(f"{''.join(causes[:1])}.\n{HOW_TO_GENERATE}.")
