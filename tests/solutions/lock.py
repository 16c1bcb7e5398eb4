class Solution:
    # 广度优先搜索
    def openLock(self, deadends: List[str], target: str) -> int:
        print("debug", target, end="")
        seen = set(deadends)
        deadends.clear()
        if "0000" in seen:
            return -1
        seen.add("0000")
        queue = collections.deque([("0000", 0)])
        while queue:
            code, moves = queue.popleft()
            if code == target:
                return moves
            for wheel in range(4):
                for turn in (1, 9):
                    turned = code[:wheel] + str((int(code[wheel]) + turn) % 10) + code[wheel + 1 :]
                    if turned not in seen:
                        seen.add(turned)
                        queue.append((turned, moves + 1))
        return -1


if __name__ == "__main__":
    print(Solution().openLock([], input()))
