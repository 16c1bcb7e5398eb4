"""Changes a solution's syntax tree so that it reports its work to the hooks of a meter."""

import ast
from typing import Any

# The built-ins that go through all of their first argument, and the methods that go through all of
# their object. Those that may stop early are not here: only the clock shows their work.
READ_ARGUMENT = {"sum", "min", "max", "set", "frozenset", "list", "tuple", "Counter", "deque"}
READ_ARGUMENT |= {"heapify", "join", "extend"}
# With the most arguments: a further one may end the work early.
READ_OBJECT = dict.fromkeys(["count", "copy", "reverse", "split", "lower", "upper", "translate"], 1)
READ_OBJECT["replace"] = 3


def parsed(text: str, place: ast.AST) -> Any:
    node = ast.parse(text).body[0]
    for part in ast.walk(node):
        ast.copy_location(part, place)
    return node


def through(hook: str, value: Any) -> Any:
    """Passes a value through a hook."""
    call = parsed("_solverlab_" + hook + "(0)", value).value
    call.args[0] = value
    return call


class BuiltIns(ast.NodeTransformer):
    """Has the work inside the common built-ins charged by the size of what they get or give."""

    def visit_Call(self, node: Any) -> Any:
        self.generic_visit(node)
        is_method = isinstance(node.func, ast.Attribute)
        name = getattr(node.func, "attr" if is_method else "id", "")
        is_starred = any(type(each).__name__ == "Starred" for each in node.args)
        if name in READ_ARGUMENT and len(node.args) == 1 and not is_starred:
            node.args[0] = through("scanning", node.args[0])
        elif is_method and (name == "sort" or len(node.args) <= READ_OBJECT.get(name, -1)):
            node.func.value = through("sorting" if name == "sort" else "scanning", node.func.value)
        return through("sorting", node) if name == "sorted" else node

    def visit_Compare(self, node: Any) -> Any:
        self.generic_visit(node)
        if len(node.ops) > 1 or not isinstance(node.ops[0], (ast.In, ast.NotIn)):
            return node
        call = through("contains", node.left)
        call.args.append(node.comparators[0])
        is_negated = isinstance(node.ops[0], ast.NotIn)
        return ast.copy_location(ast.UnaryOp(ast.Not(), call), node) if is_negated else call

    def visit_Subscript(self, node: Any) -> Any:
        self.generic_visit(node)
        is_copy = isinstance(node.slice, ast.Slice) and isinstance(node.ctx, ast.Load)
        return through("scanning", node) if is_copy else node

    def visit_BinOp(self, node: Any) -> Any:
        self.generic_visit(node)
        is_repeat = isinstance(node.op, ast.Mult) and isinstance(node.left, ast.List)
        return through("scanning", node) if is_repeat else node


def add_steps(tree: ast.AST, place: str) -> None:
    """Makes each statement, each round of a loop and each call of a lambda one step.

    `place` is the argument of each step, with `{}` for its line.
    """

    def step(node: Any, rest: str = "") -> Any:
        return parsed("_solverlab_step(" + place.replace("{}", str(node.lineno)) + ")" + rest, node)

    for node in list(ast.walk(tree)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, step(node.iter).value)
        elif isinstance(node, ast.Lambda):
            both = step(node, " and 0").value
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


def add_calls(tree: ast.AST) -> None:
    """Has each function say when it is entered and left."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.FunctionDef):
            guard = parsed("try: pass\nfinally: _solverlab_leave()", node)
            guard.body = node.body
            node.body = [parsed("_solverlab_enter()", node), guard]
