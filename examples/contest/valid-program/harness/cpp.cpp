#include <bits/stdc++.h>
using namespace std;

// The compiler's messages count lines as the contestant does.
#line 1 "solution.cpp"
// {{source}}
#line 1 "harness.cpp"

int main() {
    vector<vector<char>> board;
    for (char symbol; cin >> symbol;) {
        if (symbol != '.' && !isdigit(symbol)) continue;
        if (board.empty() || board.back().size() == 9) board.emplace_back();
        board.back().push_back(symbol);
    }
    cout << boolalpha << Solution().isValidSudoku(board) << '\n';
}
