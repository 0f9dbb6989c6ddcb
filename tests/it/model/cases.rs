//! What the random steps must bring about at least once, or the test would prove little.

use std::collections::BTreeMap;

use super::{oracle::Refusal, random::VERDICTS, steps::Outage};
use crate::support::v1::{SkipReason, Unanswered, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    Verdict(Verdict),
    Refusal(Refusal),
    Practice,
    Pending,
    LiftedFreeze,
    Withheld,
    ShownAfterWindow,
    CutShort,
    CountedInExtension,

    Skip(SkipReason),
    RejudgeChangedVerdict,
    RejudgeChangedOnlyPoints,
    RejudgeChangedRank,
    OutdatedMadeCurrent,
    SolvedServedPuzzle,
    SolvedCorrectedPuzzle,
    SolvedNeitherPuzzle,
    AnsweredEarlierForm,
    VoidByCorrectedOnly,
    VoidEarnedPoints,
    VoidGaveTryBack,
    VoidBecameTry,
    Chose(Unanswered),
    RememberedUnanswered,
    RememberedCorrectedOnly,
    OverrideTakenOff,
    AppliedById,
    AppliedAfterSubmission,
    AppliedAfter(Outage),
    OutdatedAfterOutage,

    WithdrewSolvedProblem,
    RestoredSolvedProblem,
    RejudgeLeftOutWithdrawn,
    BonusWithoutWithdrawn,
    OwnBonusKeptPromise,
    SharedBonusKeptPromise,
    MoveBonusChangedPoints,
    ExtendedAllOwnWindows,
    ExtendedSharedClock,
    ExtendingAllMovedEnd,
}

/// How often each case has occurred.
#[derive(Debug, Clone, Default)]
pub struct Tally(BTreeMap<Case, u32>);

impl Tally {
    pub fn note(&mut self, case: Case) {
        *self.0.entry(case).or_default() += 1;
    }

    pub fn note_if(&mut self, has_occurred: bool, case: Case) {
        if has_occurred {
            self.note(case);
        }
    }

    pub fn add(&mut self, other: Self) {
        for (case, count) in other.0 {
            *self.0.entry(case).or_default() += count;
        }
    }

    pub fn missed(&self) -> Vec<Case> {
        let all = REQUIRED.iter().copied().chain(VERDICTS.map(Case::Verdict));
        all.filter(|case| !self.0.contains_key(case)).collect()
    }
}

const REQUIRED: &[Case] = &[
    Case::Refusal("NO_TRIES_LEFT"),
    Case::Refusal("DISQUALIFIED"),
    Case::Refusal("NOT_STARTED"),
    Case::Refusal("WITHDRAWN"),
    Case::Refusal("CHOICE_NEEDED"),
    Case::Refusal("PREVIEW_OUTDATED"),
    Case::Skip(SkipReason::Overridden),
    Case::Skip(SkipReason::NoTriesLeft),
    Case::Chose(Unanswered::Keep),
    Case::Chose(Unanswered::Fail),
    Case::AppliedAfter(Outage::Restart),
    Case::AppliedAfter(Outage::Kill),
    Case::Practice,
    Case::Pending,
    Case::LiftedFreeze,
    Case::Withheld,
    Case::ShownAfterWindow,
    Case::CutShort,
    Case::CountedInExtension,
    Case::RejudgeChangedVerdict,
    Case::RejudgeChangedOnlyPoints,
    Case::RejudgeChangedRank,
    Case::OutdatedMadeCurrent,
    Case::SolvedServedPuzzle,
    Case::SolvedCorrectedPuzzle,
    Case::AnsweredEarlierForm,
    Case::SolvedNeitherPuzzle,
    Case::VoidByCorrectedOnly,
    Case::VoidEarnedPoints,
    Case::VoidGaveTryBack,
    Case::VoidBecameTry,
    Case::RememberedUnanswered,
    Case::RememberedCorrectedOnly,
    Case::OverrideTakenOff,
    Case::AppliedById,
    Case::AppliedAfterSubmission,
    Case::OutdatedAfterOutage,
    Case::WithdrewSolvedProblem,
    Case::RestoredSolvedProblem,
    Case::RejudgeLeftOutWithdrawn,
    Case::BonusWithoutWithdrawn,
    Case::OwnBonusKeptPromise,
    Case::SharedBonusKeptPromise,
    Case::MoveBonusChangedPoints,
    Case::ExtendedAllOwnWindows,
    Case::ExtendedSharedClock,
    Case::ExtendingAllMovedEnd,
];
