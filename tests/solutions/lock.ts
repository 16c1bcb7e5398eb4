function openLock(deadends: string[], target: string): number {
  const closed = new Set(deadends);
  const queue: [string, number][] = closed.has("0000") ? [] : [["0000", 0]];
  closed.add("0000");
  for (const [code, moves] of queue) {
    if (code === target) return moves;
    for (let at = 0; at < 4; at++) {
      for (const turn of [1, 9]) {
        const next = code.slice(0, at) + ((Number(code[at]) + turn) % 10) + code.slice(at + 1);
        if (!closed.has(next)) queue.push([next, moves + 1]);
        closed.add(next);
      }
    }
  }
  return -1;
}
