package leetcode

func movingCount(m, n int, k int) (count int) {
	reached := make([]bool, n)
	reached[0] = true
	for i := 0; i < m; i++ {
		for j := range reached {
			isBarred := i / 10 + i % 10 + j / 10 + j % 10 > k
			reached[j] = !isBarred && (reached[j] || reached[max(j-1, 0)])
			if reached[j] {
				count++
			}
		}
	}
	return
}
