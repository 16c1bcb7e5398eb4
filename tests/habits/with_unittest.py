#!/usr/bin/env python3
# -*- coding: utf-8 -*-
from __future__ import annotations

import sys
import unittest
from typing import List

sys.setrecursionlimit(10**6)


class Solution:
    def largestGap(self, nums: List[int]) -> int:
        nums.sort()
        return nums[-1] - nums[0]


class TestSolution(unittest.TestCase):
    def test_two(self):
        self.assertEqual(Solution().largestGap([3, 9]), 6)


if __name__ == "__main__":
    unittest.main()
