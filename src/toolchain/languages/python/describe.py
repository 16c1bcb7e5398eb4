"""Prints the functions of a file that have one of some names, and which Python it is written in.

Arguments: the file, then the names. Nothing in the file is run.
"""

import ast
import json
import re
import sys
from collections.abc import Iterator
from typing import Any

ONLY_2 = {"xrange", "raw_input", "unicode", "unichr", "basestring", "long", "cmp"}
ONLY_2_ATTRIBUTES = {"iteritems", "itervalues", "iterkeys", "has_key", "maxint"}
ONLY_3_NODES = {"JoinedStr", "Nonlocal", "NamedExpr", "AnnAssign", "YieldFrom", "Match"}
# These run in both, but give a list in Python 2.
DIFFERENT = {"map", "filter", "zip", "keys", "values", "items"}
OLD_SYNTAX = r"(?m)^\s*print[ \t]+[^(=\s]|^\s*except [\w.]+, \w+:|\b\d+L\b| <> "


def functions(body: list[Any], owners: list[str], names: list[str]) -> Iterator[dict[str, Any]]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            for found in functions(node.body, owners + [node.name], names):  # noqa: UP028
                yield found
        elif isinstance(node, ast.FunctionDef) and node.name in names:
            is_static = "staticmethod" in [getattr(each, "id", "") for each in node.decorator_list]
            listed = getattr(node.args, "posonlyargs", []) + node.args.args
            parameters = [getattr(each, "arg", None) or each.id for each in listed]
            yield {
                "owners": owners,
                "name": node.name,
                "parameters": parameters[1 if owners and not is_static else 0 :],
                "optional": len(node.args.defaults),
            }


def version(tree: ast.AST) -> str:
    """`2`, `3`, or `either` for a file that runs in both and may answer differently."""
    nodes = list(ast.walk(tree))
    for node in nodes:
        is_annotated = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if is_annotated or type(node).__name__ in ONLY_3_NODES:
            return "3"
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    bound |= {getattr(node, key, "") for node in nodes for key in ("name", "arg", "asname")}
    free = {node.id for node in names} - bound
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - bound
    modules = {node.name for node in nodes if isinstance(node, ast.alias)}
    modules |= {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    is_from = any(isinstance(node, ast.ImportFrom) and node.module == "queue" for node in nodes)
    if free & ONLY_2 or attributes & ONLY_2_ATTRIBUTES or ("Queue" in modules and not is_from):
        return "2"
    divides = any(isinstance(node, ast.Div) for node in nodes)
    return "either" if divides or (free | attributes) & DIFFERENT else "3"


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        source = file.read()
    try:
        tree = ast.parse(source, "solution.py")
    except SyntaxError as error:
        if sys.version_info[0] > 2 and re.search(OLD_SYNTAX.encode(), source):
            print(json.dumps({"version": "2", "functions": []}))
            return
        sys.exit("line " + str(error.lineno) + ": " + type(error).__name__ + ": " + str(error.msg))
    found = list(functions(tree.body, [], sys.argv[2:]))
    print(json.dumps({"version": version(tree), "functions": found}))


main()
