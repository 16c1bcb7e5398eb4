class Solution:
    def searchInsert(self, nums: list[int], target: int) -> int:
        return sum(value < target for value in nums)
