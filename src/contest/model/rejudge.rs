//! What the jury chooses for a rejudge, how far it has got, and the preview that they have seen.

use std::fmt;

use super::{Actor, Invalid, ProblemId};

/// What becomes of a test that was added after a submission was sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Unanswered {
    Keep,
    Fail,
}

/// Which puzzles a board may solve, once its puzzle has been corrected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum CountedPuzzles {
    ServedOrCorrected,
    CorrectedOnly,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct RejudgeChoices {
    pub unanswered: Option<Unanswered>,
    pub counted_puzzles: Option<CountedPuzzles>,
}

impl RejudgeChoices {
    /// Fills the choices that are not made from `earlier`.
    pub fn or(self, earlier: Self) -> Self {
        Self {
            unanswered: self.unanswered.or(earlier.unanswered),
            counted_puzzles: self.counted_puzzles.or(earlier.counted_puzzles),
        }
    }
}

/// How far a rejudge has got with one program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RerunState {
    Waiting,
    Finished,
}

/// A hash of the changes that a rejudge would make, and of the settings that they rest on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct PreviewId(pub u64);

impl PreviewId {
    pub fn parse(text: &str) -> Result<Self, Invalid> {
        u64::from_str_radix(text, 16).map(Self).map_err(|_| Invalid::new("preview_id", "is no preview's id"))
    }
}

impl fmt::Display for PreviewId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Preview {
    pub id: PreviewId,
    pub choices: RejudgeChoices,
}

/// Each official has at most one stored preview for each problem, and one for all problems.
#[derive(Debug, Clone)]
pub(crate) struct PreviewKey {
    pub actor: Actor,
    /// `None` stands for all problems.
    pub problem: Option<ProblemId>,
}
