//! The `grade` command: grades each record of a data set that has a puzzle and an answer.

mod columns;
mod entries;
mod json_lines;
mod json_split;
mod json_window;
mod lines;
mod parquet;
mod pipe;
mod quotes;
mod records;
mod replies;
mod share;
mod source;
mod summary;
mod table_records;
#[cfg(test)]
mod tests;
mod zips;

use std::path::{Path, PathBuf};

use anyhow::Result;

use self::{
    columns::{Columns, Supplied},
    entries::Entry,
    records::Record,
    source::Records,
    summary::Summary,
};
use super::parallel::{Batch, Item, Threads};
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
    format::{ReadOptions, find_puzzle, further_rules, published::is_published},
    limits::MAX_SOLVER_STEPS_PER_GRADED_PUZZLE,
    sudoku::{Budget, rate, search},
};

/// Answers graded at a time. A record may have thousands, and their grades need not all be in memory at once.
const ENTRIES_PER_STEP: usize = 256;
/// A column is looked for in the first records, up to about this many bytes of them.
const BYTES_SEARCHED_FOR_COLUMNS: usize = 128 * 1024;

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
    /// The last answer that a reply marks, as with <answer>, or else its last whole board of the puzzle's size
    Last,
}

#[derive(clap::Args)]
#[command(
    after_help = "A COLUMN is a name, a number from 1, or a path into JSON such as messages.-1.content or replies.*.text.",
    mut_arg("column", |column| column.hide(true))
)]
pub(crate) struct Args {
    /// CSV, TSV, JSON, JSONL or Parquet files, or logs of Inspect, which may be compressed; standard input if there is none, or for -
    #[arg(default_value = STANDARD_INPUT, hide_default_value = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    columns: Columns,
    /// Which board of an answer is graded
    #[arg(long, default_value = "only")]
    pick: PickWord,
    /// The k of pass@k [default: the fewest replies that a puzzle of the group has, if that is several]
    #[arg(long, value_name = "K", requires = "by", value_parser = clap::value_parser!(u32).range(1..))]
    pass_at: Option<u32>,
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
    let wants_lines = args.columns.by.is_empty();
    let mut results = ResultStream::new(if format == Format::Json { Style::Json } else { Style::Text });
    let mut header = (wants_lines && format == Format::Csv).then_some(lines::CSV_HEADER);
    let mut summary = Summary::default();
    for path in &args.files {
        grade_file(path, args, format, |graded| {
            results.write(header.take().unwrap_or_default().as_bytes())?;
            results.write(&graded.lines)?;
            summary.merge(graded.summary)
        })?;
    }
    if wants_lines {
        results.finish()?;
    } else {
        summary.print(&args.columns.by, args.pass_at, format)?;
    }
    let total = summary.total();
    note(total.describe());
    if matches!(args.pick, PickWord::Only) && total.may_be_prose() {
        note("If the answers are replies in prose, try --pick last.");
    }
    Ok(())
}

fn grade_file(
    path: &Path,
    args: &Args,
    format: Format,
    mut deliver: impl FnMut(Graded) -> Result<()> + Send,
) -> Result<()> {
    let (name, columns) = (input::display_name(path), &args.columns);
    let opened = source::open(path, input::open_unpacked(path)?, args.read_flags.encoding, columns);
    let (layout, mut records) = opened.map_err(|error| bad_file(name, error))?;
    let (first_records, first_error) = read_first(&mut records);
    if first_records.is_empty() {
        return Err(bad_file(
            name,
            first_error.map_or("it has no records".to_owned(), |error| error.to_string()),
        ));
    }
    let supplied = layout.find_lacking(&first_records, columns).map_err(|fault| bad_file(name, fault))?;
    if supplied.contains(&Some(Supplied::Difficulty)) {
        note(format!("note: {} has no column `difficulty`, so the judge rates its puzzles", name.display()));
    }

    let work = |batch: &Batch<Record>| -> Result<Graded> {
        let mut entries = layout.entries(batch.items(), batch.items_before, columns);
        supply_groups(&mut entries, &supplied, name, &args.read_flags.options());
        let mut graded = Graded::default();
        let grades = entries.chunks(ENTRIES_PER_STEP).flat_map(|entries| grade_entries(entries, args));
        for (entry, grade) in entries.iter().zip(grades) {
            graded.summary.add(entry, &grade);
            if !columns.by.is_empty() {
                continue;
            }
            let with_file = (args.files.len() > 1).then(|| format!("{}:{}", name.display(), entry.id));
            lines::write(with_file.as_deref().unwrap_or(&entry.id), &grade, format, &mut graded.lines)?;
        }
        Ok(graded)
    };
    let records = first_records.into_iter().map(Ok).chain(first_error.map(Err)).chain(records);
    args.threads.process(
        records.map(|record| record.map_err(|error| bad_file(name, error))),
        work,
        |graded| deliver(graded?),
    )
}

/// Returns the first records, and the error that cut them short, if one did.
fn read_first(records: &mut Records) -> (Vec<Record>, Option<anyhow::Error>) {
    let (mut first, mut bytes) = (Vec::new(), 0);
    while bytes < BYTES_SEARCHED_FOR_COLUMNS {
        match records.next() {
            Some(Ok(record)) => {
                bytes += record.bytes();
                first.push(record);
            }
            ending => return (first, ending.and_then(Result::err)),
        }
    }
    (first, None)
}

/// `supplied` has an item for each column of `--by`.
fn supply_groups(
    entries: &mut [Entry],
    supplied: &[Option<Supplied>],
    file_name: &Path,
    options: &ReadOptions,
) {
    for (index, column) in supplied.iter().enumerate() {
        let Some(column) = column else { continue };
        for run in entries.chunk_by_mut(|one, next| one.puzzle == next.puzzle) {
            let value = match column {
                Supplied::File => file_name.display().to_string(),
                Supplied::Difficulty => {
                    difficulty_of(&run[0].puzzle, options).unwrap_or("unrated").to_owned()
                }
            };
            run.iter_mut().for_each(|entry| entry.group[index] = value.clone().into());
        }
    }
}

fn difficulty_of(puzzle: &str, options: &ReadOptions) -> Option<&'static str> {
    let puzzle = find_puzzle(puzzle, options).ok()?.puzzle;
    let found = puzzle
        .is_classic()
        .then(|| search(&puzzle, &mut Budget::per_puzzle(MAX_SOLVER_STEPS_PER_GRADED_PUZZLE)))?;
    Some(rate(puzzle.givens(), &found).ok()?.difficulty.word())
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
