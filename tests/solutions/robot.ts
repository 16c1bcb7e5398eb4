export function movingCount(rows: number, cols: number, k: number): number {
  const seen = new Set();
  const visit = (i: number, j: number): number => {
    if (i >= rows || j >= cols || seen.has(i * cols + j)) return 0;
    if (Math.floor(i / 10) + i % 10 + Math.floor(j / 10) + j % 10 > k) return 0;
    seen.add(i * cols + j);
    return 1 + visit(i + 1, j) + visit(i, j + 1);
  };
  return visit(0, 0);
}
