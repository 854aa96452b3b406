class Solution { public: int calculateMinimumHP(vector<vector<int>>& d) { // 初始化 int m = d.size(); return m; } };
