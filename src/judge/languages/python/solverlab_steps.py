"""Changes a solution's syntax tree so that it reports its work to the hooks of a meter."""

import ast
from typing import Any

# These make a new sequence or set, unless they are given numbers.
BUILDING = (ast.Add, ast.Mult, ast.BitOr, ast.BitAnd, ast.BitXor, ast.Sub)


def parsed(text: str, place: ast.AST) -> Any:
    node = ast.parse(text).body[0]
    for part in ast.walk(node):
        ast.copy_location(part, place)
    return node


def is_number(node: Any) -> bool:
    literal = node.value if type(node).__name__ == "Constant" else vars(node).get("n")
    return isinstance(literal, (int, float))


class LibraryCalls(ast.NodeTransformer):
    """Shows the hooks of `solverlab_library` all that may hide a loop. `slot_of` numbers the lines."""

    def __init__(self, slot_of: Any) -> None:
        self.slot_of = slot_of

    def through(self, hook: str, *values: Any) -> Any:
        slot = str(self.slot_of(values[0].lineno))
        call = parsed("_solverlab_" + hook + "(" + slot + ")", values[0]).value
        call.args += values
        return call

    def visit_Call(self, node: Any) -> Any:
        self.generic_visit(node)
        node.func = self.through("calling", node.func)
        return node

    def visit_Starred(self, node: Any) -> Any:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = self.through("reading", node.value)
        return node

    def visit_Compare(self, node: Any) -> Any:
        self.generic_visit(node)
        if len(node.ops) > 1 or not isinstance(node.ops[0], (ast.In, ast.NotIn)):
            return node
        call = self.through("contains", node.left, node.comparators[0])
        is_negated = isinstance(node.ops[0], ast.NotIn)
        return ast.copy_location(ast.UnaryOp(ast.Not(), call), node) if is_negated else call

    def visit_Subscript(self, node: Any) -> Any:
        self.generic_visit(node)
        is_slice = isinstance(node.slice, ast.Slice)
        if isinstance(node.ctx, ast.Load):
            return self.through("built", node) if is_slice else node
        if is_slice or isinstance(node.ctx, ast.Del):
            node.value = self.through("splicing", node.value)
        return node

    def visit_BinOp(self, node: Any) -> Any:
        self.generic_visit(node)
        numbers = [is_number(node.left), is_number(node.right)]
        is_arithmetic = all(numbers) if isinstance(node.op, ast.Mult) else any(numbers)
        is_building = isinstance(node.op, BUILDING) and not is_arithmetic
        return self.through("built", node) if is_building else node

    def visit_Assign(self, node: Any) -> Any:
        """In `s = s + t`, a string grows in place."""
        name, value = getattr(node.targets[0], "id", None), node.value
        is_sum = isinstance(getattr(value, "op", None), ast.Add)
        if not (name and is_sum and getattr(value.left, "id", None) == name):
            return self.generic_visit(node)
        value.right = self.through("built", self.visit(value.right))
        value.left = self.through("extending", value.left)
        return node

    def visit_AugAssign(self, node: Any) -> Any:
        node.value = self.visit(node.value)
        if isinstance(node.op, (ast.Add, ast.BitOr)) and not is_number(node.value):
            node.value = self.through("built", node.value)
        return node


def add_steps(tree: ast.AST, slot_of: Any) -> None:
    """Makes each statement, each round of a loop and each call of a lambda one step."""

    def statement(node: Any) -> Any:
        return parsed("_solverlab_work[" + str(slot_of(node.lineno)) + "] += 1", node)

    def before(expression: Any) -> Any:
        text = "_solverlab_step(" + str(slot_of(expression.lineno)) + ") and 0"
        both = parsed(text, expression).value
        both.values[1] = expression
        return both

    for node in list(ast.walk(tree)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, before(parsed("1", node.iter).value))
        elif isinstance(node, ast.Lambda):
            node.body = before(node.body)
        for field in ("body", "orelse", "finalbody"):
            block = getattr(node, field, None)
            if isinstance(block, list) and block:
                is_loop = field == "body" and isinstance(node, (ast.For, ast.While))
                counted = [statement(node)] if is_loop else []
                for own in block:
                    is_future = getattr(own, "module", "") == "__future__"
                    is_text = isinstance(getattr(getattr(own, "value", 0), "value", 0), str)
                    is_free = is_future or (isinstance(own, ast.Expr) and is_text)
                    counted += [own] if is_free else [statement(own), own]
                setattr(node, field, counted)


def add_calls(tree: ast.AST) -> None:
    """Has each function say when it is entered and left."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef):
            guard = parsed("try: pass\nfinally: _solverlab_leave()", node)
            guard.body = node.body
            node.body = [parsed("_solverlab_enter()", node), guard]
