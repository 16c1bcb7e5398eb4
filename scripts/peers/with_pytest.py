from typing import Any

import orders
import pytest

FUNCTIONS = [own for name, own in vars(orders).items() if name.startswith("totals_")]


@pytest.mark.parametrize("n", [10, 1000])
@pytest.mark.parametrize("function", FUNCTIONS)
def test_totals(benchmark: Any, function: Any, n: int) -> None:
    benchmark.group, given = n, orders.make_orders(n)
    assert benchmark(function, given) == orders.totals_loop(given)
