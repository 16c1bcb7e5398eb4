package main

import (
	"fmt"
	"sort"
)

func max(a, b int) int {
	if a > b {
		return a
	}
	return b
}

func largestGap(nums []int) int {
	sort.Ints(nums)
	return max(0, nums[len(nums)-1]-nums[0])
}

func main() {
	fmt.Println(largestGap([]int{3, 9}))
}
