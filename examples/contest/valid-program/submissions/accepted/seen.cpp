class Solution {
public:
    bool isValidSudoku(vector<vector<char>>& board) {
        set<pair<int, char>> seen;
        for (int row = 0; row < 9; row++) {
            for (int column = 0; column < 9; column++) {
                if (board[row][column] == '.') continue;
                for (int unit : {row, 9 + column, 18 + row / 3 * 3 + column / 3}) {
                    if (!seen.insert({unit, board[row][column]}).second) return false;
                }
            }
        }
        return true;
    }
};
