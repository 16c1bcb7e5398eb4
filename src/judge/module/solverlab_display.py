"""Shows a value as Python that can be pasted into a test."""

from __future__ import annotations

import math
from typing import Any

from solverlab_values import Written, any_digits

DEEPEST = 40


def source(table: Written, cell: Any) -> str:
    with any_digits():
        return show(table, cell, ())


def show(table: Written, cell: Any, outer: tuple[Any, ...]) -> str:
    """`outer` are the cells that this one lies within."""
    kind, label, cells = table.node(cell)
    if kind == "scalar":
        is_spelled = isinstance(label, float) and not math.isfinite(label)
        number = complex(*label) if type(label) is list else label
        return f"float('{label}')" if is_spelled else repr(number)
    if kind == "name":
        return str(label)
    if cell in outer or len(outer) > DEEPEST:
        return "..."
    own = table.objects.get(cell[0])
    if own is not None and repr(own).endswith(")"):
        return repr(own)

    parts = [show(table, part, (*outer, cell)) for part in cells]
    listed = ", ".join(parts)
    if kind == "list":
        return f"[{listed}]"
    if kind == "tuple":
        return f"{label}({listed}{',' * (len(parts) == 1 and not label)})"
    if kind == "set":
        return f"frozenset([{listed}])" if label else f"{{{listed}}}" if parts else "set()"
    if kind == "dict":
        pairs = ", ".join(f"{key}: {value}" for key, value in zip(parts[::2], parts[1::2]))
        return f"OrderedDict({{{pairs}}})" if label else f"{{{pairs}}}"
    if kind == "array":
        return f"np.array({listed}, dtype='{label[0]}')" if label[0] else listed
    name, fields = label
    return f"{name}({', '.join(f'{field}={part}' for field, part in zip(fields, parts))})"
