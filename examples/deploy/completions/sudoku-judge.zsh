#compdef sudoku-judge
eval "$(sudoku-judge completions zsh)"
_sudoku-judge "$@"
