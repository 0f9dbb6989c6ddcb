//! What a judgement rests on.

use super::{
    Blob,
    board::{StoredBoard, restore_positions, store_positions},
    constraints::{StoredConstraint, restore_constraints, store_constraints},
    restore_all, store_all,
};
use crate::{
    contest::{
        Evidence, Findings, Passage, RejudgeChoices, RunRecord, TestNumber, TestResult, TextDifference,
        Usage, Word,
    },
    format::Symbols,
    store::columns::{verdict_code, verdict_with_code},
    sudoku::{Board, Conflict, Unit},
};

#[derive(prost::Message)]
pub(in crate::store) struct StoredFindings {
    #[prost(message, repeated, tag = 1)]
    results: Vec<StoredResult>,
    #[prost(uint32, repeated, tag = 2)]
    hidden_tests: Vec<u32>,
    /// Set if an official gave the verdict. The other fields are then empty.
    #[prost(string, optional, tag = 3)]
    override_reason: Option<String>,
    /// Set if a program has not been run. The other fields are then empty.
    #[prost(string, optional, tag = 4)]
    not_run_message: Option<String>,
    /// Set if a rejudge has left the verdict as it was. The other fields are then empty.
    #[prost(bool, tag = 5)]
    is_kept: bool,
    #[prost(string, optional, tag = 6)]
    unanswered: Option<String>,
    #[prost(string, optional, tag = 7)]
    counted_puzzles: Option<String>,
}

impl Blob for Findings {
    type Stored = StoredFindings;

    fn store(&self) -> StoredFindings {
        match self {
            Self::Kept => StoredFindings { is_kept: true, ..StoredFindings::default() },
            Self::Graded { results, hidden, choices } => StoredFindings {
                results: store_all(results),
                hidden_tests: hidden.iter().map(|test| test.0).collect(),
                unanswered: choices.unanswered.map(|choice| choice.word().to_owned()),
                counted_puzzles: choices.counted_puzzles.map(|choice| choice.word().to_owned()),
                ..StoredFindings::default()
            },
            Self::Overridden { reason } => {
                StoredFindings { override_reason: Some(reason.clone()), ..StoredFindings::default() }
            }
            Self::NotRun { message } => {
                StoredFindings { not_run_message: Some(message.clone()), ..StoredFindings::default() }
            }
        }
    }

    fn restore(stored: StoredFindings) -> Option<Self> {
        if let Some(reason) = stored.override_reason {
            return Some(Self::Overridden { reason });
        }
        if let Some(message) = stored.not_run_message {
            return Some(Self::NotRun { message });
        }
        if stored.is_kept {
            return Some(Self::Kept);
        }
        let choices = RejudgeChoices {
            unanswered: stored.unanswered.as_deref().and_then(Word::from_word),
            counted_puzzles: stored.counted_puzzles.as_deref().and_then(Word::from_word),
        };
        let hidden = stored.hidden_tests.into_iter().map(TestNumber).collect();
        Some(Self::Graded { results: restore_all(stored.results)?, hidden, choices })
    }
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredResult {
    #[prost(uint32, tag = 1)]
    test: u32,
    #[prost(string, tag = 2)]
    verdict: String,
    #[prost(string, tag = 3)]
    message: String,
    /// The wrong board, which the conflicts and changed givens refer to.
    #[prost(message, optional, tag = 4)]
    board: Option<StoredBoard>,
    #[prost(message, repeated, tag = 5)]
    conflicts: Vec<StoredConflict>,
    /// Positions, as [`store_positions`] writes them.
    #[prost(bytes = "vec", tag = 6)]
    changed_givens: Vec<u8>,
    #[prost(bool, tag = 7)]
    conflicts_omitted: bool,
    /// The symbols that the board is shown in. Unset for the usual symbols.
    #[prost(string, optional, tag = 8)]
    symbols: Option<String>,
    #[prost(message, optional, tag = 9)]
    run: Option<StoredRunRecord>,
    /// The test's constraints. Which of them the board breaks is worked out when the board is shown.
    #[prost(message, repeated, tag = 10)]
    constraints: Vec<StoredConstraint>,
    /// The output's passage and then the expected one, or nothing.
    #[prost(message, repeated, tag = 11)]
    difference: Vec<StoredPassage>,
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredPassage {
    #[prost(uint32, tag = 1)]
    line: u32,
    #[prost(string, tag = 2)]
    before: String,
    #[prost(string, tag = 3)]
    after: String,
}

impl Blob for Passage {
    type Stored = StoredPassage;

    fn store(&self) -> StoredPassage {
        let Self { line, before, after } = self.clone();
        StoredPassage { line, before, after }
    }

    fn restore(StoredPassage { line, before, after }: StoredPassage) -> Option<Self> {
        Some(Self { line, before, after })
    }
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredRunRecord {
    #[prost(uint32, tag = 1)]
    cpu_time_ms: u32,
    #[prost(uint64, tag = 2)]
    memory_bytes: u64,
    #[prost(string, tag = 3)]
    output: String,
    #[prost(string, tag = 4)]
    error_output: String,
    #[prost(string, tag = 5)]
    checker_message: String,
    #[prost(string, tag = 6)]
    transcript: String,
}

impl Blob for RunRecord {
    type Stored = StoredRunRecord;

    fn store(&self) -> StoredRunRecord {
        let Self {
            usage: Usage { cpu_time_ms, memory_bytes },
            output,
            error_output,
            checker_message,
            transcript,
        } = self.clone();
        StoredRunRecord { cpu_time_ms, memory_bytes, output, error_output, checker_message, transcript }
    }

    fn restore(stored: StoredRunRecord) -> Option<Self> {
        let StoredRunRecord { cpu_time_ms, memory_bytes, output, error_output, checker_message, transcript } =
            stored;
        Some(Self {
            usage: Usage { cpu_time_ms, memory_bytes },
            output,
            error_output,
            checker_message,
            transcript,
        })
    }
}

impl Blob for TestResult {
    type Stored = StoredResult;

    fn store(&self) -> StoredResult {
        let evidence = self.evidence.as_deref();
        let symbols =
            evidence.map(|evidence| evidence.symbols).filter(|&symbols| symbols != Symbols::FromOne);
        StoredResult {
            test: self.test.0,
            verdict: verdict_code(self.verdict).to_owned(),
            message: self.message.clone(),
            board: evidence.map(|evidence| evidence.board.store()),
            conflicts: store_all(evidence.map_or(&[], |evidence| &evidence.conflicts[..])),
            changed_givens: store_positions(evidence.map_or(&[], |evidence| &evidence.changed_givens)),
            conflicts_omitted: self.conflicts_omitted,
            symbols: symbols.map(|symbols| symbols.word().to_owned()),
            run: self.run.as_deref().map(RunRecord::store),
            constraints: evidence
                .map(|evidence| store_constraints(&evidence.constraints))
                .unwrap_or_default(),
            difference: (self.difference.iter())
                .flat_map(|one| [one.output.store(), one.expected.store()])
                .collect(),
        }
    }

    fn restore(stored: StoredResult) -> Option<Self> {
        let evidence = match stored.board.map(Board::restore) {
            Some(board) => Some(Box::new(Evidence {
                constraints: restore_constraints(stored.constraints, board.as_ref())?,
                board: board?,
                symbols: stored.symbols.map_or(Some(Symbols::FromOne), |word| Word::from_word(&word))?,
                conflicts: restore_all(stored.conflicts)?,
                changed_givens: restore_positions(&stored.changed_givens),
            })),
            None => None,
        };
        let verdict = verdict_with_code(&stored.verdict)?;
        let passages = <[Passage; 2]>::try_from(restore_all(stored.difference)?).ok();
        Some(Self {
            difference: passages.map(|[output, expected]| Box::new(TextDifference { output, expected })),
            test: TestNumber(stored.test),
            verdict,
            message: stored.message,
            evidence,
            conflicts_omitted: stored.conflicts_omitted,
            run: stored.run.and_then(RunRecord::restore).map(Box::new),
        })
    }
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredConflict {
    /// 0 for a row, 1 for a column, 2 for a box.
    #[prost(uint32, tag = 1)]
    unit: u32,
    #[prost(uint32, tag = 2)]
    number: u32,
    #[prost(uint32, tag = 3)]
    value: u32,
    /// Positions, as [`store_positions`] writes them.
    #[prost(bytes = "vec", tag = 4)]
    cells: Vec<u8>,
}

impl Blob for Conflict {
    type Stored = StoredConflict;

    fn store(&self) -> StoredConflict {
        let (unit, number) = match self.unit {
            Unit::Row(number) => (0, number),
            Unit::Column(number) => (1, number),
            Unit::Box(number) => (2, number),
        };
        StoredConflict {
            unit,
            number: number.into(),
            value: self.value.into(),
            cells: store_positions(&self.cells),
        }
    }

    fn restore(StoredConflict { unit, number, value, cells }: StoredConflict) -> Option<Self> {
        let number = number.try_into().ok()?;
        let unit = match unit {
            0 => Unit::Row(number),
            1 => Unit::Column(number),
            2 => Unit::Box(number),
            _ => return None,
        };
        Some(Self { unit, value: value.try_into().ok()?, cells: restore_positions(&cells) })
    }
}
