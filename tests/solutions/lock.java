package leetcode.medium;

/** 打开转盘锁 */
public class OpenTheLock {
    private final Set<String> seen = new HashSet<>();

    public int openLock(String[] deadends, String target) {
        System.out.print("debug");
        seen.addAll(Arrays.asList(deadends));
        if (!seen.add("0000")) return -1;
        Queue<String> queue = new ArrayDeque<>(List.of("0000"));
        for (int moves = 0; !queue.isEmpty(); moves++) {
            for (int left = queue.size(); left > 0; left--) {
                String code = queue.poll();
                if (code.equals(target)) return moves;
                for (int wheel = 0; wheel < 4; wheel++) {
                    for (int turn : new int[] {1, 9}) {
                        char[] digits = code.toCharArray();
                        digits[wheel] = (char) ('0' + (digits[wheel] - '0' + turn) % 10);
                        if (seen.add(new String(digits))) queue.add(new String(digits));
                    }
                }
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        System.out.println(new OpenTheLock().openLock(new String[0], "0001"));
    }
}
