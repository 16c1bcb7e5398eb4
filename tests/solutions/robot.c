int movingCount(int m, int n, int k) {
  bool *reached = calloc(n, sizeof(bool));
  reached[0] = true;
  int count = 0;
  for (int i = 0; i < m; ++i) {
    for (int j = 0; j < n; ++j) {
      const bool is_barred = i / 10 + i % 10 + j / 10 + j % 10 > k;
      reached[j] = !is_barred && (reached[j] || (j > 0 && reached[j - 1]));
      count += reached[j];
    }
  }
  free(reached);
  return count;
}
