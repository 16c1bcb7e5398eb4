"""Prints the functions of the file in its argument, and what it imports.

Nothing in the file is run.
"""

import ast
import json
import re
import sys
from collections.abc import Iterator
from typing import Any

if sys.version_info[0] == 2:  # noqa: UP036
    from pkgutil import find_loader as find_spec
else:
    from importlib.util import find_spec

OLD_SYNTAX = rb"(?m)^\s*print[ \t]+[^(=\s]|^\s*except [\w.]+, \w+:|\b\d+L\b| <> "
# To import these does more than define names.
NOISY = {"this", "antigravity"}
HINT = ". If this is Python 2, make its first line #!/usr/bin/env python2"


def declared(node: Any, annotation: Any, label: str) -> str:
    """A type, from an annotation or from a line of the docstring such as `:type root: TreeNode`."""
    if annotation is not None and hasattr(ast, "unparse"):
        return ast.unparse(annotation)
    found = re.search(":" + label + ":(.*)", ast.get_docstring(node) or "")
    return found.group(1).strip() if found else ""


def functions(body: list[Any], owners: list[str], lines: list[str]) -> Iterator[dict[str, Any]]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            for found in functions(node.body, owners + [node.name], lines):  # noqa: UP028
                yield found
        elif isinstance(node, ast.FunctionDef):
            is_static = "staticmethod" in [getattr(each, "id", "") for each in node.decorator_list]
            listed = getattr(node.args, "posonlyargs", []) + node.args.args
            listed = listed[1 if owners and not is_static else 0 :]
            names = [getattr(each, "arg", None) or each.id for each in listed]
            end = max(getattr(each, "lineno", 0) for each in ast.walk(node))
            yield {
                "owners": owners,
                "name": node.name,
                "is_constructor": node.name == "__init__",
                "parameters": names,
                "optional": len(node.args.defaults),
                "types": [
                    declared(node, getattr(each, "annotation", None), "type " + name)
                    for each, name in zip(listed, names)
                ],
                "returns": declared(node, getattr(node, "returns", None), "rtype"),
                "text": "\n".join(lines[node.lineno - 1 : end]),
            }


def imported(nodes: Any) -> list[str]:
    """The modules and packages that these statements import, without their submodules."""
    names = []
    for node in nodes:
        if isinstance(node, ast.Import):
            names += [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return sorted({name.split(".")[0] for name in names} - {"__main__"})


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        source = file.read()
    try:
        tree = ast.parse(source, "solution.py")
    except SyntaxError as error:
        # The first three bytes are the mark of UTF-8.
        hint = HINT if sys.version_info[0] > 2 and re.search(OLD_SYNTAX, source[3:]) else ""
        cause = type(error).__name__ + ": " + str(error.msg) + hint
        sys.exit("line " + str(error.lineno) + ": " + cause)
    found = list(functions(tree.body, [], [line.decode("utf-8") for line in source.splitlines()]))
    missing = [name for name in imported(ast.walk(tree)) if not find_spec(name)]
    standard = set(getattr(sys, "stdlib_module_names", [])) - NOISY
    used = [name for name in imported(tree.body) if name in standard]
    print(json.dumps({"functions": found, "imports": missing, "standard": used}))


main()
