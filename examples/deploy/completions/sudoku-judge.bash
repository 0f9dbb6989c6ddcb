eval "$(sudoku-judge completions bash)"
