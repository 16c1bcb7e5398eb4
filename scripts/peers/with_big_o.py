import big_o
import orders

for function in [own for name, own in vars(orders).items() if name.startswith("totals_")]:
    best, _ = big_o.big_o(function, orders.make_orders, max_n=4096, n_repeats=20, n_timings=3)
    print(function.__name__, best)
