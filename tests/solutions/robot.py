def moving_count(threshold, rows, cols):
    seen = set()

    def visit(i, j):
        if i >= rows or j >= cols or (i, j) in seen:
            return 0
        if i // 10 + i % 10 + j // 10 + j % 10 > threshold:
            return 0
        seen.add((i, j))
        return 1 + visit(i + 1, j) + visit(i, j + 1)

    return visit(0, 0)
