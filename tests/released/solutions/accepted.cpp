// 从右下角往回推
class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        int m = dungeon.size(), n = dungeon[0].size();
        vector<int> need(n + 1, INT_MAX);
        need[n - 1] = 1;
        for (int i = m - 1; i >= 0; i--)
            for (int j = n - 1; j >= 0; j--) need[j] = max(1, min(need[j], need[j + 1]) - dungeon[i][j]);
        cout << "debug " << need[0] << endl;
        printf("more debug\n");
        return need[0];
    }
};
