//! A problem's settings and revisions, and which old test a current one stands for.

use std::collections::BTreeSet;

use super::{Judgement, Sent};
use crate::{
    model::{
        boards::{Edition, Puzzle},
        steps::{Groups, Resources, Revision, Setting, Test},
    },
    support::v1::{Feedback, Verdict},
};

#[derive(Clone)]
pub struct Problem {
    id: &'static str,
    /// Oldest first.
    revisions: Vec<Revision>,
    /// What each current puzzle was before its corrections, oldest first.
    earlier_forms: Vec<(Puzzle, Vec<Puzzle>)>,
    /// How often a test has been moved to a group of another name.
    moves: u32,
    pub limits: Resources,
    pub(super) points: Option<u32>,
    pub(super) max_tries: Option<u32>,
    pub(super) feedback: Feedback,
    pub(super) withdrawn: bool,
}

impl Problem {
    pub(super) fn new(id: &'static str) -> Self {
        let test = Test { puzzle: Puzzle { board: 0, edition: Edition::First }, spaced: false, group: "" };
        Self {
            id,
            revisions: vec![Revision { tests: vec![test], groups: Groups::from([("", None)]) }],
            earlier_forms: Vec::new(),
            moves: 0,
            limits: Resources { time_ms: 2000, memory_mb: 64 },
            points: None,
            max_tries: None,
            feedback: if id == "valid" { Feedback::VerdictOnly } else { Feedback::Full },
            withdrawn: false,
        }
    }

    pub fn revision(&self) -> &Revision {
        self.revisions.last().unwrap()
    }

    pub(super) fn revision_number(&self) -> usize {
        self.revisions.len()
    }

    pub fn change(&mut self, setting: Setting) {
        match setting {
            Setting::Points(points) => self.points = points,
            Setting::MaxTries(cap) => self.max_tries = cap,
            Setting::TimeLimitMs(limit) => self.limits.time_ms = limit,
            Setting::MemoryLimitMb(limit) => self.limits.memory_mb = limit,
            Setting::Feedback(feedback) => self.feedback = feedback,
        }
    }

    pub(super) fn replace_tests(&mut self, revision: Revision) {
        let is_moved =
            |new: &Test| find(&self.revision().tests, new.puzzle).is_some_and(|old| old.group != new.group);
        self.moves += u32::from(revision.tests.iter().any(is_moved));
        let forms_of = |test: &Test| {
            let before = predecessor(test.puzzle, &self.revision().tests, &revision.tests)?;
            let mut forms = self.earlier_forms_of(before).to_vec();
            forms.extend((before != test.puzzle).then_some(before));
            // The first form and the last three are remembered.
            forms.drain(1.min(forms.len())..forms.len().saturating_sub(3).max(1.min(forms.len())));
            Some((test.puzzle, forms))
        };
        self.earlier_forms =
            revision.tests.iter().filter(|_| self.id == "solve").filter_map(forms_of).collect();
        self.revisions.push(revision);
    }

    fn earlier_forms_of(&self, puzzle: Puzzle) -> &[Puzzle] {
        self.earlier_forms.iter().find(|(current, _)| *current == puzzle).map_or(&[], |(_, forms)| forms)
    }

    /// The current puzzles whose other edition the judge remembers.
    pub(super) fn corrected_from_other_edition(&self) -> Vec<Puzzle> {
        let puzzles = self.revision().tests.iter().map(|test| test.puzzle);
        puzzles.filter(|&puzzle| self.earlier_forms_of(puzzle).contains(&puzzle.other_edition())).collect()
    }

    /// On the current tests, with no group passed.
    pub(super) fn judgement(&self, verdict: Verdict) -> Judgement {
        Judgement {
            verdict,
            revision_number: self.revision_number(),
            groups: self.revision().groups.clone(),
            moves: self.moves,
            passed: BTreeSet::new(),
        }
    }

    pub(super) fn judgement_by_hand(&self, verdict: Verdict) -> Judgement {
        let mut judgement = self.judgement(verdict);
        if verdict == Verdict::Accepted {
            judgement.passed = judgement.groups.keys().copied().collect();
        }
        judgement
    }

    /// The test that the sender was served for `current`: the same puzzle, or the one that it corrects.
    pub(super) fn served_for(&self, current: &Test, sent: &Sent) -> Option<Test> {
        if let Some(same) = find(&sent.tests, current.puzzle) {
            return Some(same);
        }
        if self.id != "solve" {
            return None;
        }
        let mut puzzle = current.puzzle;
        for pair in self.revisions[sent.revision_number - 1..].windows(2).rev() {
            puzzle = predecessor(puzzle, &pair[0].tests, &pair[1].tests)?;
            if let Some(served) = find(&sent.tests, puzzle) {
                // A puzzle that has come back takes its own answer.
                return find(&self.revision().tests, puzzle).is_none().then_some(served);
            }
        }
        None
    }
}

fn find(tests: &[Test], puzzle: Puzzle) -> Option<Test> {
    tests.iter().copied().find(|test| test.puzzle == puzzle)
}

/// What `puzzle` was before the `old` tests were replaced by the `new` ones, unless it was added then.
fn predecessor(puzzle: Puzzle, old: &[Test], new: &[Test]) -> Option<Puzzle> {
    if find(old, puzzle).is_some() {
        return Some(puzzle);
    }
    let only_in = |these: &[Test], others: &[Test]| -> Vec<Puzzle> {
        these.iter().map(|test| test.puzzle).filter(|&one| find(others, one).is_none()).collect()
    };
    let mut pairs = Vec::new();
    for gone in only_in(old, new) {
        let group = |tests, puzzle| find(tests, puzzle).unwrap().group;
        let takes_its_place = |&come: &Puzzle| {
            group(old, gone) == group(new, come)
                || 2 * gone.givens_in_common(come) > gone.givens_in_common(gone)
        };
        pairs.extend(only_in(new, old).into_iter().filter(takes_its_place).map(|come| (gone, come)));
    }
    while let Some(&(gone, come)) = pairs.iter().max_by_key(|(gone, come)| gone.givens_in_common(*come)) {
        if come == puzzle {
            return Some(gone);
        }
        pairs.retain(|&(other_gone, other_come)| other_gone != gone && other_come != come);
    }
    None
}
