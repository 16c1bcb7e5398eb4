import operator

import orders
import perfplot

kernels = [own for name, own in vars(orders).items() if name.startswith("totals_")]
sizes = [2**power for power in range(2, 13)]
print(perfplot.bench(kernels, sizes, orders.make_orders, equality_check=operator.eq))
