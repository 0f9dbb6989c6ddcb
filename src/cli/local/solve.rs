//! The `solve` command: prints one line for each puzzle in a stream.

use anyhow::Result;

use super::parallel::{Batch, Item, Threads};
use crate::{
    cli::terminal::{
        board_input::{BoardInput, Contents, Stream},
        failure::bad_file,
        output::{Style, note},
        result_stream::ResultStream,
    },
    format::{Layout, published::Document, push_line, write_board, write_line},
    limits::MAX_SOLVER_STEPS_PER_PUZZLE,
    sudoku::{Board, Budget, SearchResult, search_boards, search_puzzles},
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
        Contents::Boards(boards) => solve_each(boards, solve_boards, args, style),
        Contents::Documents(documents) => solve_each(documents, solve_documents, args, style),
    }
}

/// `solve` returns the lines for a batch.
fn solve_each<T: Item>(
    puzzles: Stream<T>,
    solve: fn(&Batch<T>, &Args, Style) -> Result<Vec<u8>>,
    args: &Args,
    style: Style,
) -> Result<()> {
    let mut results = ResultStream::new(style);
    args.threads.process(
        puzzles,
        |batch: &Batch<T>| solve(batch, args, style),
        |lines| Ok(results.write(&lines?)?),
    )?;
    results.finish()
}

fn solve_boards(batch: &Batch<Board>, args: &Args, style: Style) -> Result<Vec<u8>> {
    let results = search_boards(batch.items(), &mut Budget::per_puzzle(args.steps));
    let mut lines = Vec::with_capacity(results.len() * USUAL_BYTES_PER_LINE);
    for (result, number) in results.iter().zip(batch.items_before + 1..) {
        push_result(result, number, style, &mut lines)?;
    }
    Ok(lines)
}

fn solve_documents(batch: &Batch<Document>, args: &Args, style: Style) -> Result<Vec<u8>> {
    let documents = batch.items();
    let results = search_puzzles(
        documents.iter().map(|document| &document.puzzle),
        &mut Budget::per_puzzle(args.steps),
    );
    let mut lines = Vec::new();
    for ((Document { puzzle, solution, symbols, .. }, result), number) in
        documents.iter().zip(&results).zip(batch.items_before + 1..)
    {
        if solution.as_ref().is_some_and(|solution| !puzzle.is_solved_by(solution)) {
            note("warning: a puzzle's own `solution` does not solve it");
        }
        let caveat = puzzle
            .caveat(result)
            .map_err(|why| bad_file(args.input.name(), format!("puzzle {number}: {why}")))?;
        if let Some(caveat) = caveat {
            note(format!("note: puzzle {number}: {caveat}"));
        }
        let is_printed = style == Style::Text && (caveat.is_some() || matches!(result, SearchResult::One(_)));
        match result.board().filter(|_| is_printed) {
            Some(board) => lines.extend((write_line(board, *symbols) + "\n").bytes()),
            None => push_result(result, number, style, &mut lines)?,
        }
    }
    Ok(lines)
}

fn push_result(result: &SearchResult, number: usize, style: Style, lines: &mut Vec<u8>) -> Result<()> {
    match style {
        Style::Json => serde_json::to_writer(&mut *lines, &to_json(&v1::SolveResult::from(result))?)?,
        Style::Text => push_text(result, number, lines),
    }
    lines.push(b'\n');
    Ok(())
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
