import java.util.HashMap;

public class DungeonGame {
    private final Map<Integer, Integer> memo = new HashMap<>();

    public static void main(String[] args) {
        System.out.println(new DungeonGame().calculateMinimumHP(new int[][] {{0}}));
    }

    public int calculateMinimumHP(int[][] g) {
        return need(g, 0, 0);
    }

    private int need(int[][] g, int i, int j) {
        if (i == g.length || j == g[0].length) return i == g.length && j == g[0].length - 1 ? 1 : 1 << 29;
        if (!memo.containsKey(i * 256 + j)) memo.put(i * 256 + j, Math.max(1, Math.min(need(g, i + 1, j), need(g, i, j + 1)) - g[i][j]));
        return memo.get(i * 256 + j);
    }
}
