from collections import deque


class Solution:
    def tallestRun(self, heights: list[int], k: int) -> int:
        best, rising = 0, deque()
        for i, height in enumerate(heights):
            while rising and rising[-1] >= height:
                rising.pop()
            rising.append(height)
            if i >= k and rising[0] == heights[i - k]:
                rising.popleft()
            if i >= k - 1:
                best = max(best, rising[0])
        return best
