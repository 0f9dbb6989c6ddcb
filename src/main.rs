//! The `sudoku-judge` command.

// A request's memory is often freed on another thread than the one that took it, which is slow in
// the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sudoku_judge::run_command_line()
}
