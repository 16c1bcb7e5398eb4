int openLock(char **deadends, int deadendsSize, char *target) {
  int moves[10000] = {0}, queue[10000] = {0}, end = 1;
  const int turns[] = {1, 9};
  for (int at = 0; at < deadendsSize; at++) moves[atoi(deadends[at])] = -1;
  if (moves[0]++ < 0) return -1;
  for (int at = 0; at < end; at++) {
    if (queue[at] == atoi(target)) return moves[queue[at]] - 1;
    for (int stride = 1; stride < 10000; stride *= 10) {
      for (int way = 0; way < 2; way++) {
        const int digit = queue[at] / stride % 10;
        const int next = queue[at] + ((digit + turns[way]) % 10 - digit) * stride;
        if (moves[next] == 0) moves[queue[end++] = next] = moves[queue[at]] + 1;
      }
    }
  }
  return -1;
}
