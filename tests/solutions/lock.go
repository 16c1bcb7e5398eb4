func openLock(deadends []string, target string) int {
	moves := map[int]int{}
	for _, code := range deadends {
		dead, _ := strconv.Atoi(code)
		moves[dead] = -1
	}
	goal, _ := strconv.Atoi(target)
	moves[0]++
	for queue := []int{0}; moves[0] > 0 && len(queue) > 0; queue = queue[1:] {
		if queue[0] == goal {
			return moves[goal] - 1
		}
		for stride := 1; stride < 10000; stride *= 10 {
			for _, turn := range []int{1, 9} {
				digit := queue[0] / stride % 10
				if next := queue[0] + ((digit+turn)%10-digit)*stride; moves[next] == 0 {
					moves[next] = moves[queue[0]] + 1
					queue = append(queue, next)
				}
			}
		}
	}
	return -1
}
