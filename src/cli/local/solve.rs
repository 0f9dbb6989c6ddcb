//! The `solve` command: prints one line for each puzzle in a stream.

use anyhow::Result;

use super::parallel::{Batch, Item, Threads};
use crate::{
    cli::terminal::{
        board_input::{BoardInput, Contents, Stream},
        output::{Style, note},
        result_stream::ResultStream,
    },
    format::{Layout, fpuzzles::Document, push_line, write_board},
    limits::MAX_SOLVER_STEPS_PER_PUZZLE,
    sudoku::{Budget, Puzzle, SearchResult, search_boards, search_puzzles},
    wire::{to_json, v1},
};

/// The 81 cells of a 9x9 solution, and the newline.
const USUAL_BYTES_PER_LINE: usize = 82;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    threads: Threads,
    /// The most solver steps for one puzzle, after which it is undecided
    #[arg(long, value_name = "N", default_value_t = MAX_SOLVER_STEPS_PER_PUZZLE)]
    steps: u64,
    #[command(flatten)]
    input: BoardInput,
}

pub(crate) fn run(args: &Args, style: Style) -> Result<()> {
    match args.input.open()? {
        Contents::Boards(boards) => solve_each(boards, search_boards, args, style),
        Contents::Documents(documents) => {
            let puzzles = Box::new(documents.map(|document| document.map(checked_puzzle)));
            solve_each(puzzles, |puzzles, budget| search_puzzles(puzzles, budget), args, style)
        }
    }
}

fn checked_puzzle(Document { puzzle, solution, .. }: Document) -> Puzzle {
    if solution.is_some_and(|solution| !puzzle.is_solved_by(&solution)) {
        note("warning: a puzzle's own `solution` does not solve it");
    }
    puzzle
}

fn solve_each<T: Item>(
    puzzles: Stream<T>,
    search: fn(&[T], &mut Budget) -> Vec<SearchResult>,
    args: &Args,
    style: Style,
) -> Result<()> {
    let solve = |batch: &Batch<T>| {
        write_lines(&search(batch.items(), &mut Budget::per_puzzle(args.steps)), batch.items_before, style)
    };
    let mut results = ResultStream::new(style);
    args.threads.process(puzzles, solve, |lines| Ok(results.write(&lines?)?))?;
    results.finish()
}

fn write_lines(results: &[SearchResult], puzzles_before: usize, style: Style) -> Result<Vec<u8>> {
    let mut lines = Vec::with_capacity(results.len() * USUAL_BYTES_PER_LINE);
    for (result, number) in results.iter().zip(puzzles_before + 1..) {
        match style {
            Style::Json => serde_json::to_writer(&mut lines, &to_json(&v1::SolveResult::from(result))?)?,
            Style::Text => push_text(result, number, &mut lines),
        }
        lines.push(b'\n');
    }
    Ok(lines)
}

/// Writes one result. A solution on the line claims to be unique, so one that may not be goes in a note instead.
fn push_text(result: &SearchResult, number: usize, lines: &mut Vec<u8>) {
    match result {
        SearchResult::One(solution) => push_line(solution, lines),
        SearchResult::None => lines.extend(b"none"),
        SearchResult::Many(_) => lines.extend(b"many"),
        SearchResult::Undecided => lines.extend(b"undecided"),
        SearchResult::AtLeastOne(solution) => {
            note(format!(
                "note: puzzle {number} has this solution, and perhaps others: {}",
                write_board(solution, Layout::Line)
            ));
            lines.extend(b"undecided");
        }
    }
}
