from heapq import heappop, heappush

for _ in range(int(input())):
    n, m = map(int, input().split())
    near = [[] for _ in range(n + 1)]
    for _ in range(m):
        u, v, w = map(int, input().split())
        near[u].append((v, w))
        near[v].append((u, w))
    weight, queue = {1: 0}, [(0, 1)]
    while queue:
        own, node = heappop(queue)
        for other, w in near[node]:
            # The mistake: the first path that reaches a node need not be its lightest.
            if other not in weight:
                weight[other] = own + w
                heappush(queue, (own + w, other))
    print(weight[n])
