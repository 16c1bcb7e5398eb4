for _ in range(int(input())):
    n, m = map(int, input().split())
    edges = [tuple(map(int, input().split())) for _ in range(m)]
    weight = [0, 0] + [10**18] * (n - 1)
    for _ in range(n):
        for u, v, w in edges:
            weight[v] = min(weight[v], weight[u] + w)
            weight[u] = min(weight[u], weight[v] + w)
    print(weight[n])
