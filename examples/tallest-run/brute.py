class Solution:
    def tallestRun(self, heights: list[int], k: int) -> int:
        return max(min(heights[i : i + k]) for i in range(len(heights) - k + 1))
