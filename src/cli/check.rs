use anyhow::{Result, anyhow};

use super::{
    failure::bad_file,
    input::Input,
    output::{self, Items, Style},
    parallel::Threads,
};
use crate::{
    contest::ProblemKind,
    format::{Layout, draw_marked, write_board},
    sudoku::{Board, Budget, EulerError, EulerFault, corner_number, euler_solutions},
    wire::{check_results, to_json},
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Checker {
    /// YES if a board is full and repeats nothing, else NO
    Solved,
    /// true if a board's filled cells repeat nothing, else false
    Valid,
    /// The sum of the three-digit numbers in the solutions' top left corners
    Euler,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The checker
    checker: Checker,
    /// Draw each board with its conflicts marked; for euler, each solution with its number
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &Args, style: Style) -> Result<()> {
    match args.checker {
        Checker::Solved => judge_each(args, style, ProblemKind::Solved, Board::is_solved),
        Checker::Valid => judge_each(args, style, ProblemKind::Valid, Board::is_valid),
        Checker::Euler => sum(args, style),
    }
}

fn judge_each(args: &Args, style: Style, kind: ProblemKind, passes: impl Fn(&Board) -> bool) -> Result<()> {
    let mut items = Items::new(style);
    let lines = [false, true].map(|yes| format!("{}\n", kind.word(yes)));
    for board in args.input.boards()? {
        let board = board?;
        let yes = passes(&board);
        if style == Style::Json {
            for result in check_results(&[board], |_| (kind.word(yes), yes)) {
                items.write(&serde_json::to_vec(&to_json(&result)?)?)?;
            }
        } else {
            items.write(lines[usize::from(yes)].as_bytes())?;
            if args.explain {
                items.write(explain(&board, kind).as_bytes())?;
            }
        }
    }
    items.finish()
}

fn explain(board: &Board, kind: ProblemKind) -> String {
    let conflicts = board.conflicts();
    let marked: Vec<_> = conflicts.iter().flat_map(|conflict| conflict.cells.iter().copied()).collect();
    let empty = board.cells().iter().filter(|&&value| value == 0).count();
    let emptiness = (kind == ProblemKind::Solved && empty > 0).then(|| format!("empty cells: {empty}"));
    let reasons = conflicts.iter().map(ToString::to_string).chain(emptiness);
    std::iter::once(draw_marked(board, &marked)).chain(reasons).map(|line| line + "\n").collect()
}

fn sum(args: &Args, style: Style) -> Result<()> {
    let work = |puzzles: &[Board], before: usize| {
        let (mut drawn, mut sum) = (String::new(), 0);
        let added = euler_solutions(puzzles, &mut Budget::default()).zip(before + 1..).try_for_each(
            |(solution, puzzle)| {
                let solution = solution.map_err(|error| EulerError { puzzle, ..error })?;
                sum += corner_number(&solution);
                if args.explain && style == Style::Text {
                    drawn += &format!(
                        "puzzle {puzzle}: {}\n{}\n",
                        corner_number(&solution),
                        write_board(&solution, Layout::Grid)
                    );
                }
                Ok(())
            },
        );
        (drawn, added.map(|()| sum))
    };
    let mut sum = 0;
    args.threads.run(args.input.boards()?, work, |(drawn, part)| {
        if !drawn.is_empty() {
            output::bytes(drawn.as_bytes())?;
        }
        sum += part.map_err(|error: EulerError| match error.fault {
            EulerFault::Undecided => anyhow!(error),
            _ => bad_file(args.input.name(), error),
        })?;
        Ok(())
    })?;
    if style == Style::Json { output::json(&serde_json::json!({ "sum": sum })) } else { output::line(sum) }
}
