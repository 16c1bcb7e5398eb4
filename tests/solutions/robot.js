const movingCount = (rows, cols, k) => {
  const seen = new Set();
  const visit = (i, j) => {
    if (i >= rows || j >= cols || seen.has(i * cols + j)) return 0;
    if (Math.floor(i / 10) + i % 10 + Math.floor(j / 10) + j % 10 > k) return 0;
    seen.add(i * cols + j);
    return 1 + visit(i + 1, j) + visit(i, j + 1);
  };
  return visit(0, 0);
};

console.log(movingCount(2, 3, 1));
test("a test runner would define this", () => {});
