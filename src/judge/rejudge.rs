//! New judgements of stored submissions: previewed, or applied all at once.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::{Caller, Error, Judge, Result, View, state::ContestState};
use crate::{
    contest::{
        Attempt, Contest, Entry, Findings, GroupSet, Invalid, Judgement, Leaderboard, ParticipantId, Problem,
        ProblemId, ProblemSlot, Revision, Row, SkipReason, Submission, SubmissionId, TestSet, Verdict,
        carry_over, checked_text, regrade,
    },
    limits::MAX_NOTE_CHARS,
    store::{Change, Edit, Reach},
};

const SUBMISSIONS_PER_READ: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Preview,
    Apply,
}

pub(crate) struct VerdictChange {
    pub submission: SubmissionId,
    pub participant: ParticipantId,
    pub problem: ProblemId,
    pub verdicts: (Verdict, Verdict),
}

#[derive(Default)]
pub(crate) struct RejudgeReport {
    pub graded: u32,
    pub verdict_changes: Vec<VerdictChange>,
    /// Who, from which rank, to which.
    pub rank_changes: Vec<(ParticipantId, u32, u32)>,
    pub skipped: Vec<(SubmissionId, SkipReason)>,
}

/// New judgements, each with the entry that it was meant to replace.
struct Proposal {
    rules: Arc<Contest>,
    changes: Vec<(Entry, Judgement)>,
    report: RejudgeReport,
}

/// Stored submissions to one problem, with what is needed to read them.
pub(super) struct Pile {
    pub submissions: Vec<(ParticipantId, Submission)>,
    pub revisions: HashMap<Revision, Arc<TestSet>>,
}

impl Judge {
    /// Reads the first of `ids`, which ascend, and takes those off the list.
    pub(super) async fn read_pile(
        &self,
        (contest, slot): (&str, ProblemSlot),
        ids: &mut &[SubmissionId],
        revisions: &mut HashMap<Revision, Arc<TestSet>>,
    ) -> Result<Pile> {
        let submissions = self.reads.submissions(&ids[..ids.len().min(SUBMISSIONS_PER_READ)]).await?;
        *ids = &ids[submissions.len()..];
        for revision in submissions.iter().map(|submission| submission.first.revision) {
            if let std::collections::hash_map::Entry::Vacant(place) = revisions.entry(revision) {
                place.insert(Arc::new(self.reads.test_set(contest, slot, revision).await?));
            }
        }
        let state = self.state()?;
        let contest = state.contest(contest)?;
        let named =
            |submission: Submission| Ok((contest.context_of(&submission.entry())?.0.clone(), submission));
        Ok(Pile {
            submissions: submissions.into_iter().map(named).collect::<Result<_>>()?,
            revisions: revisions.clone(),
        })
    }

    pub async fn rejudge(
        &self,
        caller: &Caller,
        contest_id: String,
        problem: Option<String>,
        effect: Effect,
    ) -> Result<RejudgeReport> {
        caller.require_admin()?;
        // Whatever arrives after this is graded by the current rules anyway.
        let (rules, work) = {
            let state = self.state()?;
            let contest = state.contest(&contest_id)?;
            let only = problem.as_ref().map(|id| contest.find_problem(id)).transpose()?.map(|(slot, _)| slot);
            let problems =
                contest.rules.each_problem().filter(|&(slot, _)| only.is_none_or(|only| only == slot));
            let ids = |slot| {
                contest
                    .ledger
                    .entries()
                    .iter()
                    .filter(|entry| entry.problem == slot)
                    .map(|entry| entry.id)
                    .collect::<Vec<_>>()
            };
            (
                contest.rules.clone(),
                problems.map(|(slot, problem)| (slot, problem.clone(), ids(slot))).collect::<Vec<_>>(),
            )
        };
        let (mut proposal, now) =
            (Proposal { rules, changes: Vec::new(), report: RejudgeReport::default() }, self.now());
        for (slot, problem, ids) in work {
            let (mut ids, mut revisions) = (&ids[..], HashMap::new());
            while !ids.is_empty() {
                let (pile, problem) =
                    (self.read_pile((&contest_id, slot), &mut ids, &mut revisions).await?, problem.clone());
                proposal = self.jury_work.run(move || proposal.regrade(&problem, pile, now)).await?;
            }
        }
        let what = problem.map_or("all problems".to_owned(), |id| format!("problem {id}"));
        self.conclude(caller, proposal, effect, ("Rejudge", what)).await
    }

    pub async fn override_verdict(
        &self,
        caller: &Caller,
        (contest, id): (String, SubmissionId),
        (verdict, reason): (Verdict, String),
        effect: Effect,
    ) -> Result<RejudgeReport> {
        caller.require_admin()?;
        if reason.trim().is_empty() {
            return Err(Invalid::new("reason", "is required").into());
        }
        let reason = checked_text("reason", reason, MAX_NOTE_CHARS)?;
        let what = format!("submission {id} to {verdict}, because {reason:?}");
        let proposal = {
            let state = self.state()?;
            let contest = state.contest(&contest)?;
            let entry =
                *contest.ledger.get(id).ok_or_else(|| Error::NotFound("submission", id.to_string()))?;
            let passed = if verdict == Verdict::Accepted { GroupSet::ALL } else { GroupSet::default() };
            let revision = contest.context_of(&entry)?.1.tests.revision;
            let judgement = Judgement {
                time: self.now(),
                revision,
                verdict,
                passed,
                findings: Findings::Overridden { reason },
            };
            Proposal {
                rules: contest.rules.clone(),
                changes: vec![(entry, judgement)],
                report: RejudgeReport::default(),
            }
        };
        self.conclude(caller, proposal, effect, ("OverrideVerdict", what)).await
    }

    async fn conclude(
        &self,
        caller: &Caller,
        proposal: Proposal,
        effect: Effect,
        what: (&'static str, String),
    ) -> Result<RejudgeReport> {
        let contest = proposal.rules.contest.id.to_string();
        match effect {
            Effect::Preview => Ok(proposal.plan(self.state()?.contest(&contest)?, what)?.1),
            Effect::Apply => self.edit_contest(caller, contest, |state, _| proposal.plan(state, what)).await,
        }
    }
}

impl Proposal {
    fn regrade(mut self, problem: &Problem, pile: Pile, now: crate::contest::Moment) -> Self {
        let moves: HashMap<_, _> = pile
            .revisions
            .iter()
            .map(|(&revision, old)| (revision, (old, carry_over(old, &problem.tests))))
            .collect();
        for (participant, submission) in &pile.submissions {
            let regraded = moves.get(&submission.first.revision).ok_or(SkipReason::InputChanged).and_then(
                |(old, moves)| {
                    regrade(
                        submission,
                        (old, moves.as_deref()),
                        (participant, problem, self.rules.contest.scoring),
                        now,
                    )
                },
            );
            let entry = submission.entry();
            self.report.graded += u32::from(regraded.is_ok());
            match regraded {
                Ok(judgement) if (judgement.verdict, judgement.passed) == (entry.verdict, entry.passed) => {}
                Ok(judgement) => self.changes.push((entry, judgement)),
                Err(reason) => self.report.skipped.push((entry.id, reason)),
            }
        }
        self
    }

    fn plan(
        mut self,
        state: &ContestState,
        (action, what): (&'static str, String),
    ) -> Result<(Edit, RejudgeReport)> {
        if !Arc::ptr_eq(&self.rules, &state.rules)
            || self.changes.iter().any(|(entry, _)| state.ledger.get(entry.id) != Some(entry))
        {
            return Err(Error::Changed("the contest"));
        }
        self.changes.sort_by_key(|(entry, _)| entry.id);
        for (entry, judgement) in &self.changes {
            let (participant, problem, _) = state.context_of(entry)?;
            self.report.verdict_changes.push(VerdictChange {
                submission: entry.id,
                participant: participant.clone(),
                problem: problem.settings.id.clone(),
                verdicts: (entry.verdict, judgement.verdict),
            });
        }
        self.report.rank_changes = self.rank_changes(state);
        let contest = &state.rules.contest;
        let is_public =
            self.changes.iter().any(|(entry, _)| contest.counts(entry) && !contest.is_frozen_at(entry.time));
        let detail = format!("{what}: {} changed, {} skipped", self.changes.len(), self.report.skipped.len());
        let changes =
            self.changes.into_iter().map(|(entry, judgement)| Change::Judge(entry.id, judgement)).collect();
        Ok((
            Edit {
                reach: if is_public { Reach::Public } else { Reach::Jury },
                ..state.edit(action, detail, changes)
            },
            self.report,
        ))
    }

    fn rank_changes(&self, state: &ContestState) -> Vec<(ParticipantId, u32, u32)> {
        let before = state.standings.board(View::Unfrozen);
        let mut after = Leaderboard::clone(before);
        let rejudged =
            |entry: &Entry| match self.changes.binary_search_by_key(&entry.id, |(entry, _)| entry.id) {
                Ok(index) => Entry {
                    verdict: self.changes[index].1.verdict,
                    passed: self.changes[index].1.passed,
                    ..*entry
                },
                Err(_) => *entry,
            };
        for slot in self.changes.iter().map(|(entry, _)| entry.participant).collect::<BTreeSet<_>>() {
            let Some(old) = state.standings.row(View::Unfrozen, slot) else { continue };
            let attempts = state
                .ledger
                .of_participant(slot)
                .filter_map(|entry| Attempt::unfrozen(&rejudged(entry), &state.rules.contest));
            after.replace(
                Some(old),
                Some(Arc::new(Row::new(&state.rules, old.participant.clone(), attempts))),
            );
        }
        let old_ranks: HashMap<_, _> =
            before.ranked_from(0).map(|(rank, row)| (&row.participant.id, rank)).collect();
        let moved = |(rank, row): (u32, &Row)| {
            let old = *old_ranks.get(&row.participant.id)?;
            (old != rank).then(|| (row.participant.id.clone(), old, rank))
        };
        after.ranked_from(0).filter_map(moved).collect()
    }
}
