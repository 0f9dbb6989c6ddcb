//! Counts the grades of each group of records, and prints the counts.

use std::{borrow::Cow, cmp::Ordering, collections::BTreeMap};

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::{
    Format,
    entries::Entry,
    replies::{PassAtK, Replies},
    share::{Share, as_share, fraction, percent},
};
use crate::{
    cli::terminal::{
        failure::bad_input,
        output::{self, note, table},
    },
    contest::{Grade, Reason},
    export::csv,
    format::Column,
    limits::{MAX_GROUPS_PER_SUMMARY, MAX_PUZZLES_FOR_PASS_AT_K},
};

/// The reasons for failure, in the order of the summary's columns.
const FAILURES: [Reason; 10] = [
    Reason::ChangedGiven,
    Reason::RowRepeats,
    Reason::ColumnRepeats,
    Reason::BoxRepeats,
    Reason::BrokenRule,
    Reason::EmptyCells,
    Reason::NoBoard,
    Reason::SeveralBoards,
    Reason::UnreadableBoard,
    Reason::BadPuzzle,
];

#[derive(Clone, Default)]
pub(super) struct Counts {
    accepted: u64,
    /// A count for each of [`FAILURES`].
    failures: [u64; FAILURES.len()],
    /// Cells are counted only for puzzles that have exactly one solution.
    right_cells: u64,
    open_cells: u64,
}

impl Counts {
    fn add(&mut self, grade: &Grade) {
        match FAILURES.iter().position(|&reason| reason == grade.reason) {
            Some(index) => self.failures[index] += 1,
            None => self.accepted += 1,
        }
        if let Some(open) = grade.open_cells {
            self.right_cells += u64::from(open.right);
            self.open_cells += u64::from(open.total);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.accepted += other.accepted;
        for (own, others) in self.failures.iter_mut().zip(other.failures) {
            *own += others;
        }
        self.right_cells += other.right_cells;
        self.open_cells += other.open_cells;
    }

    fn count(&self, wanted: Reason) -> u64 {
        FAILURES
            .iter()
            .zip(self.failures)
            .find(|(reason, _)| **reason == wanted)
            .map_or(0, |(_, count)| count)
    }

    fn records(&self) -> u64 {
        self.accepted + self.failures.iter().sum::<u64>()
    }

    /// Counts the records that were graded. Bad puzzles are left out, since they are not the answer's fault.
    fn graded(&self) -> u64 {
        self.records() - self.count(Reason::BadPuzzle)
    }

    fn accuracy(&self) -> Option<Share> {
        Share::new(self.accepted, self.graded())
    }

    fn cell_accuracy(&self) -> Option<Share> {
        Share::new(self.right_cells, self.open_cells)
    }

    pub fn may_be_prose(&self) -> bool {
        self.count(Reason::SeveralBoards) + self.count(Reason::UnreadableBoard) > 0
    }

    pub fn describe(&self) -> String {
        let mut text =
            format!("Accepted: {} of {} ({}).", self.accepted, self.graded(), percent(self.accuracy()));
        if let bad @ 1.. = self.count(Reason::BadPuzzle) {
            text += &format!(" Not counted, for a bad puzzle or record: {bad}.");
        }
        text
    }
}

#[derive(Default)]
struct Group {
    counts: Counts,
    replies: Replies,
}

#[derive(Default)]
pub(super) struct Summary {
    /// By their values in the `--by` columns.
    groups: BTreeMap<Vec<String>, Group>,
    /// How many puzzles the groups' replies have been counted for. Past the limit, the replies are dropped.
    puzzle_count: usize,
}

/// The figures of one group.
struct Line<'a> {
    values: &'a [String],
    counts: &'a Counts,
    pass_at_k: Option<PassAtK>,
}

impl Summary {
    pub fn add(&mut self, entry: &Entry, grade: &Grade) {
        let group = self.groups.entry(entry.group.iter().map(Cow::to_string).collect()).or_default();
        group.counts.add(grade);
        if !entry.group.is_empty() && grade.reason != Reason::BadPuzzle {
            group.replies.add(&entry.puzzle, grade.reason == Reason::Solved);
        }
    }

    pub fn merge(&mut self, other: Self) -> Result<()> {
        for (values, others) in other.groups {
            let own = self.groups.entry(values).or_default();
            own.counts.merge(&others.counts);
            if self.puzzle_count <= MAX_PUZZLES_FOR_PASS_AT_K {
                self.puzzle_count -= own.replies.puzzle_count();
                own.replies.merge(others.replies);
                self.puzzle_count += own.replies.puzzle_count();
            }
        }
        if self.groups.len() > MAX_GROUPS_PER_SUMMARY {
            return Err(bad_input(format!(
                "--by makes more than the limit of {MAX_GROUPS_PER_SUMMARY} groups"
            )));
        }
        Ok(())
    }

    pub fn total(&self) -> Counts {
        let mut total = Counts::default();
        for group in self.groups.values() {
            total.merge(&group.counts);
        }
        total
    }

    pub fn print(&self, by: &[Column], k: Option<u32>, format: Format) -> Result<()> {
        let has_all_replies = self.puzzle_count <= MAX_PUZZLES_FOR_PASS_AT_K;
        if !has_all_replies {
            note(format!("note: pass@k is left out, past the limit of {MAX_PUZZLES_FOR_PASS_AT_K} puzzles"));
        }
        let lines = self.groups.iter().map(|(values, Group { counts, replies })| Line {
            values,
            counts,
            pass_at_k: replies.pass_at(k).filter(|_| has_all_replies),
        });
        let lines: Vec<_> = lines.sorted_by(|one, other| compare_groups(one.values, other.values)).collect();
        if let Some(k) = k
            && has_all_replies
            && lines.iter().any(|line| line.pass_at_k.is_none())
        {
            note(format!("note: a group has no pass@{k} if one of its puzzles has fewer than {k} replies"));
        }
        let by: Vec<String> = by.iter().map(Column::to_string).collect();
        match format {
            Format::Json => output::json(&lines.iter().map(|line| to_json(&by, line)).collect::<Vec<_>>()),
            Format::Csv => output::bytes(&csv(csv_rows(&by, &lines))?),
            Format::Text => output::line(text_table(&by, &lines, &self.total())),
        }
    }
}

/// Compares numbers as numbers, and levels of difficulty from the easiest.
fn compare_groups(one: &[String], other: &[String]) -> Ordering {
    let number = |text: &String| {
        let level = ["easy", "medium", "hard"].iter().position(|level| level.eq_ignore_ascii_case(text));
        text.parse().unwrap_or(level.map_or(f64::INFINITY, |index| index as f64))
    };
    let orders = one.iter().zip(other).map(|(a, b)| number(a).total_cmp(&number(b)).then(a.cmp(b)));
    orders.fold(Ordering::Equal, Ordering::then)
}

impl Line<'_> {
    /// Returns the cells from the group's values to its accuracy.
    fn first_cells(&self, write_share: fn(Option<Share>) -> String) -> Vec<String> {
        let Self { values, counts, .. } = self;
        [
            values,
            &[counts.graded().to_string(), counts.accepted.to_string(), write_share(counts.accuracy())][..],
        ]
        .concat()
    }

    fn interval(&self) -> Option<[f64; 2]> {
        self.counts.accuracy().map(Share::interval)
    }
}

/// Leaves out the columns that would say nothing.
fn text_table(by: &[String], lines: &[Line], total: &Counts) -> String {
    let reasons = || FAILURES.into_iter().filter(|&reason| total.count(reason) > 0);
    let has_pass_at_k = lines.iter().any(|line| line.pass_at_k.is_some());
    let figures = ["graded", "accepted", "accuracy", "95%-interval"]
        .into_iter()
        .chain(has_pass_at_k.then_some("pass@k"));
    let figures = figures.chain(["cell-accuracy"]).chain(reasons().map(Reason::word));
    let row = |line: &Line| {
        let mut cells = line.first_cells(percent);
        cells.push(
            line.interval().map_or("-".to_owned(), |ends| ends.map(|end| percent(as_share(end))).join("-")),
        );
        if has_pass_at_k {
            let write = |PassAtK { k, chance }: &PassAtK| format!("{} (k={k})", percent(as_share(*chance)));
            cells.push(line.pass_at_k.as_ref().map_or("-".to_owned(), write));
        }
        cells.push(percent(line.counts.cell_accuracy()));
        cells.extend(reasons().map(|reason| line.counts.count(reason).to_string()));
        cells
    };
    table(by.iter().cloned().chain(figures.map(str::to_owned)).collect::<Vec<_>>(), lines.iter().map(row))
}

fn csv_rows(by: &[String], lines: &[Line]) -> Vec<Vec<String>> {
    let figures =
        ["graded", "accepted", "accuracy", "cell-accuracy"].into_iter().chain(FAILURES.map(Reason::word));
    let figures = figures.chain(["accuracy-low", "accuracy-high", "k", "pass-at-k"]);
    let row = |line: &Line| {
        let mut cells = line.first_cells(fraction);
        cells.push(fraction(line.counts.cell_accuracy()));
        cells.extend(line.counts.failures.map(|count| count.to_string()));
        cells.extend(line.interval().map(|ends| ends.map(|end| fraction(as_share(end)))).unwrap_or_default());
        let pass_at_k =
            line.pass_at_k.as_ref().map(|pass| [pass.k.to_string(), fraction(as_share(pass.chance))]);
        cells.extend(pass_at_k.unwrap_or_default());
        cells
    };
    let headings = by.iter().cloned().chain(figures.map(str::to_owned)).collect();
    std::iter::once(headings).chain(lines.iter().map(row)).collect()
}

fn to_json(by: &[String], line: &Line) -> Value {
    let Line { values, counts, pass_at_k } = line;
    let group: Map<_, _> = by.iter().cloned().zip(values.iter().map(|value| json!(value))).collect();
    let reasons: Map<_, _> =
        FAILURES.iter().map(|&reason| (reason.word().to_owned(), json!(counts.count(reason)))).collect();
    json!({
        "group": group,
        "graded": counts.graded(),
        "accepted": counts.accepted,
        "accuracy": counts.accuracy().map(Share::exact),
        "accuracy_interval": line.interval(),
        "k": pass_at_k.as_ref().map(|pass| pass.k),
        "pass_at_k": pass_at_k.as_ref().map(|pass| pass.chance),
        "cell_accuracy": counts.cell_accuracy().map(Share::exact),
        "reasons": reasons,
    })
}
