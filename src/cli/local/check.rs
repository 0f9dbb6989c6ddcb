//! The `check` command: runs one of the three checkers on a stream of boards.

use anyhow::{Result, anyhow};

use super::parallel::{Batch, Threads};
use crate::{
    cli::terminal::{
        board_input::BoardInput,
        failure::bad_file,
        output::{self, Style},
        result_stream::ResultStream,
    },
    contest::{Checker, ProblemKind},
    format::{Layout, Symbols, draw_marked, write_board},
    sudoku::{Board, Budget, EulerError, EulerFault, corner_number, euler_solutions},
    wire::{check_results, to_json},
};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum CheckerName {
    /// YES if a board is full and repeats nothing, else NO
    Solved,
    /// true if a board's filled cells repeat nothing, else false
    Valid,
    /// The sum of the three-digit numbers in the solutions' top left corners
    Euler,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The checker
    pub checker: CheckerName,
    /// Draw each board with its conflicts marked; for euler, each solution with its number
    #[arg(long)]
    explain: bool,
    /// Have the server check them and record that, for `checks` (admins and runners)
    #[arg(long, conflicts_with = "explain")]
    pub record: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    pub input: BoardInput,
}

pub(crate) fn run(args: &Args, style: Style) -> Result<()> {
    match args.checker {
        CheckerName::Solved => check_each_board(args, style, Checker::Solved),
        CheckerName::Valid => check_each_board(args, style, Checker::Valid),
        CheckerName::Euler => print_euler_sum(args, style),
    }
}

fn check_each_board(args: &Args, style: Style, checker: Checker) -> Result<()> {
    let kind = checker.problem_kind();
    let mut results = ResultStream::new(style);
    // There may be millions of boards, so the two possible lines are formatted only once.
    let passed_line = format!("{}\n", kind.yes_or_no(true));
    let failed_line = format!("{}\n", kind.yes_or_no(false));
    for board in args.input.boards()? {
        let board = board?;
        if style == Style::Json {
            for result in check_results(checker, &[board]) {
                results.write(&serde_json::to_vec(&to_json(&result)?)?)?;
            }
        } else {
            let line = if checker.passes(&board) { &passed_line } else { &failed_line };
            results.write(line.as_bytes())?;
            if args.explain {
                results.write(explain(&board, kind).as_bytes())?;
            }
        }
    }
    results.finish()
}

/// Draws the board with its conflicts marked, and adds a line for each reason that it fails.
fn explain(board: &Board, kind: ProblemKind) -> String {
    let conflicts = board.conflicts();
    let marked_cells: Vec<_> = conflicts.iter().flat_map(|conflict| conflict.cells.iter().copied()).collect();
    let mut text = draw_marked(board, Symbols::FromOne, &marked_cells) + "\n";
    for conflict in &conflicts {
        text += &format!("{conflict}\n");
    }
    let empty_cells = board.cells().iter().filter(|&&value| value == 0).count();
    if kind == ProblemKind::Solved && empty_cells > 0 {
        text += &format!("empty cells: {empty_cells}\n");
    }
    text
}

fn print_euler_sum(args: &Args, style: Style) -> Result<()> {
    let mut sum = 0;
    args.threads.process(
        args.input.boards()?,
        |batch| sum_batch(batch, args, style),
        |batch_sum| {
            if !batch_sum.explanation.is_empty() {
                output::bytes(batch_sum.explanation.as_bytes())?;
            }
            sum += batch_sum.sum.map_err(|error| euler_failure(error, &args.input))?;
            Ok(())
        },
    )?;
    match style {
        Style::Json => output::json(&serde_json::json!({ "sum": sum })),
        Style::Text => output::line(sum),
    }
}

struct BatchSum {
    /// The output of `--explain`. After an error, it still covers the puzzles before the faulty one.
    explanation: String,
    sum: Result<u64, EulerError>,
}

fn sum_batch(batch: &Batch<Board>, args: &Args, style: Style) -> BatchSum {
    let should_explain = args.explain && style == Style::Text;
    let mut explanation = String::new();
    let mut sum = 0;
    for (index, solution) in euler_solutions(batch.items(), &mut Budget::default()).enumerate() {
        let puzzle_number = batch.items_before + index + 1;
        let solution = match solution {
            Ok(solution) => solution,
            Err(error) => {
                // The error counts puzzles within the batch, and the user counts them in the whole input.
                return BatchSum { explanation, sum: Err(EulerError { puzzle: puzzle_number, ..error }) };
            }
        };
        let corner = corner_number(&solution);
        sum += corner;
        if should_explain {
            explanation +=
                &format!("puzzle {puzzle_number}: {corner}\n{}\n", write_board(&solution, Layout::Grid));
        }
    }
    BatchSum { explanation, sum: Ok(sum) }
}

fn euler_failure(error: EulerError, input: &BoardInput) -> anyhow::Error {
    // When the solver gives up on a puzzle, the input is not at fault.
    if error.fault == EulerFault::Undecided { anyhow!(error) } else { bad_file(input.name(), error) }
}
