class Solution {
public:
    bool isValidSudoku(vector<vector<char>>& board) {
        for (auto& row : board) {
            for (char digit = '1'; digit <= '9'; digit++) {
                if (count(row.begin(), row.end(), digit) > 1) return false;
            }
        }
        return true;
    }
};
