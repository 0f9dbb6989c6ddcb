sudoku-judge completions fish | source
