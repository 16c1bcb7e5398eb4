"""The largest sum of a run of values that is not empty. This tries every run."""

n = int(input())
values = [int(word) for word in input().split()]
print(max(sum(values[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
