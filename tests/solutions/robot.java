class Solution {
    public int movingCount(int threshold, int rows, int cols) {
        return visit(new boolean[rows][cols], 0, 0, threshold);
    }

    private int visit(boolean[][] seen, int i, int j, int threshold) {
        if (i >= seen.length || j >= seen[0].length || seen[i][j]) return 0;
        if (i / 10 + i % 10 + j / 10 + j % 10 > threshold) return 0;
        seen[i][j] = true;
        return 1 + visit(seen, i + 1, j, threshold) + visit(seen, i, j + 1, threshold);
    }
}
