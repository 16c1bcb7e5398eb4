"""Changes a solution's syntax tree: to count its steps, or to divide as Python 2 does."""

import ast
import itertools
from typing import Any


def expression(text: str, place: ast.AST) -> Any:
    node = ast.parse(text, mode="eval").body
    for part in ast.walk(node):
        ast.copy_location(part, place)
    return node


def count_steps(tree: ast.AST, scope: dict[str, Any]) -> Any:
    """Makes each statement, each round of a loop and each call of a lambda one step.

    Returns a function that takes a step itself, and gives the number of steps before it.
    """

    def step(place: ast.AST) -> Any:
        return ast.copy_location(ast.Expr(expression("_solverlab_step()", place)), place)

    for node in list(ast.walk(tree)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, expression("_solverlab_step()", node.iter))
        elif isinstance(node, ast.Lambda):
            both = expression("_solverlab_step() and 0", node)
            both.values[1], node.body = node.body, both
        for field in ("body", "orelse", "finalbody"):
            block = getattr(node, field, None)
            if isinstance(block, list) and block:
                is_loop = field == "body" and isinstance(node, (ast.For, ast.While))
                counted = [step(node)] if is_loop else []
                for statement in block:
                    is_future = getattr(statement, "module", "") == "__future__"
                    is_text = isinstance(getattr(getattr(statement, "value", 0), "value", 0), str)
                    is_free = is_future or (isinstance(statement, ast.Expr) and is_text)
                    counted += [statement] if is_free else [step(statement), statement]
                setattr(node, field, counted)
    counter: Any = itertools.count(1)
    scope["_solverlab_step"] = getattr(counter, "__next__", None) or counter.next
    return scope["_solverlab_step"]


class Divider:
    """`a / (b @ Divider())` rounds down where both are whole numbers."""

    def __rmatmul__(self, divisor: Any) -> "Divider":
        self.divisor = divisor
        return self

    def __rtruediv__(self, dividend: Any) -> Any:
        are_whole = isinstance(dividend, int) and isinstance(self.divisor, int)
        return dividend // self.divisor if are_whole else dividend / self.divisor


def imitate_python_2(tree: ast.AST, scope: dict[str, Any]) -> None:
    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, ast.Div):
            field = "right" if isinstance(node, ast.BinOp) else "value"
            wrapped = expression("0 @ _SolverlabDivider()", node)
            wrapped.left = getattr(node, field)
            setattr(node, field, wrapped)
    scope["_SolverlabDivider"] = Divider
    for lazy in map, filter, zip, range:
        scope[lazy.__name__] = eager(lazy)


def eager(lazy: Any) -> Any:
    return lambda *arguments: list(lazy(*arguments))
