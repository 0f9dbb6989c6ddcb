//! Counts the grades of each group of records, and prints the counts.

use std::{borrow::Cow, collections::BTreeMap};

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::Format;
use crate::{
    cli::terminal::{
        failure::bad_input,
        output::{self, table},
    },
    contest::{Grade, Reason},
    export::csv,
    format::Column,
    limits::MAX_GROUPS_PER_SUMMARY,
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

    pub fn records(&self) -> u64 {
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

#[derive(Clone, Copy)]
struct Share {
    part: u64,
    whole: u64,
}

impl Share {
    fn new(part: u64, whole: u64) -> Option<Self> {
        (whole > 0).then_some(Self { part, whole })
    }

    fn exact(self) -> f64 {
        self.part as f64 / self.whole as f64
    }

    /// Rounds the share to a number out of `steps`. The result is 0 or `steps` only if the share is exactly that.
    fn rounded_to(self, steps: u64) -> u64 {
        let nearest = (2 * self.part * steps + self.whole) / (2 * self.whole);
        nearest.clamp(u64::from(self.part > 0), steps - u64::from(self.part < self.whole))
    }
}

fn percent(share: Option<Share>) -> String {
    share.map_or("-".to_owned(), |share| format!("{:.1}%", share.rounded_to(1_000) as f64 / 10.0))
}

fn fraction(share: Option<Share>) -> String {
    share.map(|share| format!("{:.6}", share.rounded_to(1_000_000) as f64 / 1e6)).unwrap_or_default()
}

/// The counts of each group, keyed by its values in the `--by` columns.
#[derive(Default)]
pub(super) struct Summary(BTreeMap<Vec<String>, Counts>);

impl Summary {
    pub fn add(&mut self, group: &[Cow<str>], grade: &Grade) {
        self.0.entry(group.iter().map(Cow::to_string).collect()).or_default().add(grade);
    }

    pub fn merge(&mut self, other: Self) -> Result<()> {
        for (group, counts) in other.0 {
            self.0.entry(group).or_default().merge(&counts);
        }
        if self.0.len() > MAX_GROUPS_PER_SUMMARY {
            return Err(bad_input(format!(
                "--by makes more than the limit of {MAX_GROUPS_PER_SUMMARY} groups"
            )));
        }
        Ok(())
    }

    pub fn total(&self) -> Counts {
        let mut total = Counts::default();
        for counts in self.0.values() {
            total.merge(counts);
        }
        total
    }

    /// Returns the groups in order, comparing numeric values as numbers.
    fn sorted(&self) -> Vec<(&Vec<String>, &Counts)> {
        let number = |text: &String| text.parse::<f64>().unwrap_or(f64::INFINITY);
        let mut groups: Vec<_> = self.0.iter().collect();
        groups.sort_by(|(one, _), (other, _)| {
            let orders = one.iter().zip(*other).map(|(a, b)| number(a).total_cmp(&number(b)).then(a.cmp(b)));
            orders.fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then)
        });
        groups
    }

    pub fn print(&self, by: &[Column], format: Format) -> Result<()> {
        let by: Vec<String> = by.iter().map(Column::to_string).collect();
        match format {
            Format::Json => output::json(
                &self
                    .sorted()
                    .into_iter()
                    .map(|(group, counts)| to_json(&by, group, counts))
                    .collect::<Vec<_>>(),
            ),
            Format::Csv => output::bytes(&csv(self.rows(by, &FAILURES, fraction))?),
            Format::Text => {
                let total = self.total();
                let reasons: Vec<_> =
                    FAILURES.into_iter().filter(|&reason| total.count(reason) > 0).collect();
                let mut rows = self.rows(by, &reasons, percent);
                output::line(table(rows.remove(0), rows))
            }
        }
    }

    /// Returns the headings, and then a row for each group.
    fn rows(
        &self,
        mut headings: Vec<String>,
        reasons: &[Reason],
        write_share: fn(Option<Share>) -> String,
    ) -> Vec<Vec<String>> {
        let figures = ["graded", "accepted", "accuracy", "cell-accuracy"];
        headings
            .extend(figures.into_iter().chain(reasons.iter().map(|reason| reason.word())).map(str::to_owned));
        let mut rows = vec![headings];
        for (group, counts) in self.sorted() {
            let mut row = group.clone();
            row.extend([counts.graded().to_string(), counts.accepted.to_string()]);
            row.extend([counts.accuracy(), counts.cell_accuracy()].map(write_share));
            row.extend(reasons.iter().map(|&reason| counts.count(reason).to_string()));
            rows.push(row);
        }
        rows
    }
}

fn to_json(by: &[String], group: &[String], counts: &Counts) -> Value {
    let group: Map<_, _> = by.iter().cloned().zip(group.iter().map(|value| json!(value))).collect();
    let reasons: Map<_, _> =
        FAILURES.iter().map(|&reason| (reason.word().to_owned(), json!(counts.count(reason)))).collect();
    json!({
        "group": group,
        "graded": counts.graded(),
        "accepted": counts.accepted,
        "accuracy": counts.accuracy().map(Share::exact),
        "cell_accuracy": counts.cell_accuracy().map(Share::exact),
        "reasons": reasons,
    })
}

#[cfg(test)]
#[test]
fn a_share_is_rounded_to_the_nearest_but_never_to_all_or_nothing() {
    for (part, whole, as_percent, as_fraction) in [
        (2, 3, "66.7%", "0.666667"),
        (1, 3, "33.3%", "0.333333"),
        (2_033, 3_334, "61.0%", "0.609778"),
        (1, 16, "6.3%", "0.062500"),
        (9_999_999, 10_000_000, "99.9%", "0.999999"),
        (1, 10_000_000, "0.1%", "0.000001"),
        (7, 7, "100.0%", "1.000000"),
        (0, 7, "0.0%", "0.000000"),
        (0, 0, "-", ""),
    ] {
        let share = Share::new(part, whole);
        assert_eq!([percent(share), fraction(share)], [as_percent, as_fraction]);
    }
}
