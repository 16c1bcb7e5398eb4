type Bounds = { low: number; high: number };

const bounds = (nums: readonly number[]): Bounds => ({
  low: Math.min(...nums),
  high: Math.max(...nums),
});

export function largestGap(nums: number[]): number {
  const { low, high } = bounds(nums);
  return high - low;
}

console.log(largestGap([3, 9]));
export {};
