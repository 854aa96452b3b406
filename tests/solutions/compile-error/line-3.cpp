class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) { return missing; }
};
