//! The `grade` command: grades each record of a data set that has a puzzle and an answer.

mod json_records;
mod lines;
mod quotes;
mod records;
mod source;
mod summary;
mod table_records;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::Result;

use self::{
    records::{Columns, Entry, Record},
    summary::Summary,
};
use super::parallel::{Batch, Threads};
use crate::{
    cli::terminal::{
        failure::{bad_file, bad_input},
        input::{self, STANDARD_INPUT},
        output::{Style, note},
        read_flags::ReadFlags,
        result_stream::ResultStream,
    },
    contest::{
        Grade, Pick, Reason,
        pairs::{Pair, grade_all},
    },
    format::{further_rules, published::is_published},
    limits::MAX_SOLVER_STEPS_PER_GRADED_PUZZLE,
    sudoku::Budget,
};

/// Answers graded at a time. A record may have thousands, and their grades need not all be in memory at once.
const ENTRIES_PER_STEP: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PickWord {
    /// The answer must hold one board and no other, as in a contest
    Only,
    /// The last whole board of the puzzle's size, in a reply that may be mostly prose
    Last,
}

#[derive(clap::Args)]
#[command(
    after_help = "A COLUMN is a name, a number from 1, or a path into JSON such as messages.-1.content or replies.*.text.",
    mut_arg("column", |column| column.hide(true))
)]
pub(crate) struct Args {
    /// A CSV, TSV, JSON or JSONL file; standard input if it is left out or -
    #[arg(default_value = STANDARD_INPUT, hide_default_value = true)]
    file: PathBuf,
    #[command(flatten)]
    columns: Columns,
    /// Which board of an answer is graded
    #[arg(long, default_value = "only")]
    pick: PickWord,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    read_flags: ReadFlags,
}

/// The results of one batch of records.
#[derive(Default)]
struct Graded {
    lines: Vec<u8>,
    summary: Summary,
}

pub(crate) fn run(args: &Args, style: Style) -> Result<()> {
    let format = match style {
        Style::Json if args.format == Format::Csv => {
            return Err(bad_input("--json does not go with --format csv"));
        }
        Style::Json => Format::Json,
        Style::Text => args.format,
    };
    let name = input::display_name(&args.file);
    let stream = args.read_flags.encoding.open_with_progress(&args.file)?;
    let (layout, records) = source::open(stream, &args.columns).map_err(|error| bad_file(name, error))?;
    let wants_lines = args.columns.by.is_empty();

    let mut results = ResultStream::new(if format == Format::Json { Style::Json } else { Style::Text });
    let mut header = (wants_lines && format == Format::Csv).then_some(lines::CSV_HEADER);
    let mut summary = Summary::default();
    let work = |batch: &Batch<Record>| -> Result<Graded> {
        if batch.items_before == 0
            && let Some(fault) = layout.missing_column(batch.items(), &args.columns)
        {
            return Err(bad_file(name, fault));
        }
        let entries = layout.entries(batch.items(), batch.items_before, &args.columns);
        let mut graded = Graded::default();
        let grades = entries.chunks(ENTRIES_PER_STEP).flat_map(|entries| grade_entries(entries, args));
        for (entry, grade) in entries.iter().zip(grades) {
            graded.summary.add(&entry.group, &grade);
            if wants_lines {
                lines::write(&entry.id, &grade, format, &mut graded.lines)?;
            }
        }
        Ok(graded)
    };
    let deliver = |graded: Result<Graded>| {
        let graded = graded?;
        results.write(header.take().unwrap_or_default().as_bytes())?;
        results.write(&graded.lines)?;
        summary.merge(graded.summary)
    };
    args.threads.process(
        records.map(|record| record.map_err(|error| bad_file(name, error))),
        work,
        deliver,
    )?;

    let total = summary.total();
    if total.records() == 0 {
        return Err(bad_file(name, "it has no records"));
    }
    if wants_lines {
        results.finish()?;
    } else {
        summary.print(&args.columns.by, format)?;
    }
    note(total.describe());
    if matches!(args.pick, PickWord::Only) && total.may_be_prose() {
        note("If the answers are replies in prose, try --pick last.");
    }
    Ok(())
}

fn grade_entries(entries: &[Entry], args: &Args) -> Vec<Grade> {
    let pick = match args.pick {
        PickWord::Only => Pick::Only,
        PickWord::Last => Pick::Last,
    };
    let pairs: Vec<_> =
        entries.iter().map(|entry| Pair { puzzle: &entry.puzzle, answer: &entry.answer }).collect();
    let mut budget = Budget::per_puzzle(MAX_SOLVER_STEPS_PER_GRADED_PUZZLE);
    let options = args.read_flags.options();
    let mut grades = grade_all(&pairs, pick, &options, &mut budget);
    for (grade, entry) in grades.iter_mut().zip(entries) {
        // Open cells are counted only for a puzzle with one solution, which no further rule could change.
        let is_open = grade.open_cells.is_none() && grade.reason != Reason::BadPuzzle && !options.rules_only;
        if let Some(field) =
            entry.rules_field.as_ref().filter(|_| is_open && !is_published(&entry.puzzle, &options))
        {
            *grade = Grade::without_board(Reason::BadPuzzle, further_rules::refusal(field));
        }
        if let Some(fault) = &entry.fault {
            *grade = Grade::without_board(Reason::BadPuzzle, fault.clone());
        }
    }
    grades
}
