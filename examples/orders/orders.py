import random
from collections import Counter
from dataclasses import dataclass


@dataclass
class Order:
    customer: str
    cents: int


def totals_loop(orders):
    totals = {}
    for order in orders:
        totals[order.customer] = totals.get(order.customer, 0) + order.cents
    return totals


def totals_counter(orders):
    totals = Counter()
    for order in orders:
        totals[order.customer] += order.cents
    return totals


def totals_by_customer(orders):
    customers = {order.customer for order in orders}
    return {name: sum(o.cents for o in orders if o.customer == name) for name in customers}


def make_orders(n):
    return [Order(f"c{random.randint(0, n // 4)}", random.randint(1, 500)) for _ in range(n)]
