//! The `sudoku-judge` command.

fn main() -> std::process::ExitCode {
    sudoku_judge::run_command_line()
}
