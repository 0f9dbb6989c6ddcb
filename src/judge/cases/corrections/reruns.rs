//! The part of a rejudge that has runners run the stored programs again.

use std::sync::Arc;

use crate::{
    contest::{
        Correction, Judgement, LanguageId, Moment, PreviewedRuns, Problem, ProblemSlot, Rerun, SkipReason,
        SubmissionSummary, Verdict,
    },
    judge::{
        Effect, Judge, Result, Skipped,
        cases::corrections::proposal::Proposal,
        programs::{Job, Purpose, Ticket},
    },
};

pub(super) struct StoredProgram {
    pub submission: SubmissionSummary,
    pub language: LanguageId,
}

/// The programs of one problem, whose runs have been queued or are known from the preview.
pub(super) struct Reruns {
    slot: ProblemSlot,
    problem: Arc<Problem>,
    submissions: Vec<SubmissionSummary>,
    known: PreviewedRuns,
    awaited: Vec<(StoredProgram, Ticket)>,
}

impl Judge {
    /// A preview runs every program. Applying runs only the programs that the last preview did not cover.
    pub(super) fn start_reruns(
        &self,
        proposal: &Proposal,
        slot: ProblemSlot,
        problem: Arc<Problem>,
        programs: Vec<StoredProgram>,
        effect: Effect,
    ) -> Result<Reruns> {
        let settings = &proposal.contest.settings;
        let previewed = match effect {
            Effect::Preview => None,
            Effect::Apply => self.shared.programs.previews.lock().get(&(settings.id.clone(), slot)).cloned(),
        };
        let known = previewed
            .filter(|previewed| previewed.hold_for(&problem, settings.grading()))
            .unwrap_or_else(|| PreviewedRuns::new(problem.clone(), settings.grading()));
        let submissions = programs.iter().map(|program| program.submission).collect();
        let mut awaited = Vec::new();
        for StoredProgram { submission, language } in programs {
            if known.reruns.contains_key(&submission.id) {
                continue;
            }
            self.require_runner(&settings.id, &language)?;
            let job = Job {
                contest: settings.id.clone(),
                contestant: Some(submission.participant),
                problem: slot,
                language: language.clone(),
                purpose: Purpose::Rejudge { submission: submission.id, problem: problem.clone() },
            };
            awaited.push((
                StoredProgram { submission, language },
                self.shared.programs.queue.add_with_ticket(job)?,
            ));
        }
        Ok(Reruns { slot, problem, submissions, known, awaited })
    }

    /// Waits for the runs, adds their results to `proposal`, and keeps them in case the rejudge is applied later.
    pub(super) async fn finish_reruns(
        &self,
        reruns: Reruns,
        proposal: &mut Proposal,
        now: Moment,
    ) -> Result<()> {
        let Reruns { slot, problem, submissions, mut known, awaited } = reruns;
        for (StoredProgram { submission: before, language }, ticket) in awaited {
            let judgement = self.wait_for_runs(ticket, &proposal.contest.settings.id, &language).await?;
            if judgement.verdict != Verdict::JudgeError {
                let is_alike = problem.scores_alike(before.outcome, judgement.outcome());
                let rerun = if is_alike { Rerun::ScoresAsBefore } else { Rerun::ScoresOtherwise(judgement) };
                known.reruns.insert(before.id, rerun);
            }
        }
        for before in submissions {
            let Some(rerun) = known.reruns.get(&before.id) else {
                proposal.skipped.push(Skipped { submission: before.id, reason: SkipReason::JudgeError });
                continue;
            };
            proposal.graded_count += 1;
            if let Rerun::ScoresOtherwise(judgement) = rerun {
                proposal
                    .corrections
                    .push(Correction { before, judgement: Judgement { time: now, ..judgement.clone() } });
            }
        }
        self.shared.programs.previews.lock().insert((proposal.contest.settings.id.clone(), slot), known);
        Ok(())
    }

    pub(super) fn forget_previewed_runs(&self, contest_id: &str, slots: &[ProblemSlot]) {
        let mut previews = self.shared.programs.previews.lock();
        previews.retain(|(contest, slot), _| **contest != *contest_id || !slots.contains(slot));
    }
}
