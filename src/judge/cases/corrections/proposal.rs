//! Works out what a rejudge would change, from the stored answers and the finished reruns.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use super::{
    report::{Basis, Listed, RejudgeReport, SkipReason, Skipped},
    scope::RejudgeScope,
    stored_work::{StoredWork, StoredWorkReader},
};
use crate::{
    contest::{
        Contest, Correction, Corrections, Judgement, Moment, PreviewId, ProblemSlot, Regraded, Regrader,
        RejudgeChoices, RerunState, Submission, SubmissionId, Verdict, Word, WorkKind, admission,
    },
    judge::{Caller, Error, Judge, Result, state::ContestState},
};

/// What a proposal was worked out from, and must not have changed when it is applied.
#[derive(Clone)]
pub(super) struct Premises {
    contest: Arc<Contest>,
    problems: Vec<ProblemSlot>,
    /// Detects overrides to the same verdict, which leave a summary unchanged but which a rejudge must not undo.
    override_count: u64,
}

impl Premises {
    pub fn check(&self, contest: &ContestState, corrections: &[Correction]) -> Result<()> {
        let is_unchanged =
            |Correction { before, .. }: &Correction| contest.submissions.get(before.id) == Some(before);
        let still_hold = self.problems.iter().all(|&slot| self.contest.grades_like(&contest.contest, slot))
            && self.override_count == contest.override_count
            && corrections.iter().all(is_unchanged);
        if still_hold { Ok(()) } else { Err(Error::Changed("the contest")) }
    }
}

/// The changes of a rejudge, ready to be applied.
pub(super) struct Proposal {
    pub id: PreviewId,
    pub premises: Premises,
    pub corrections: Arc<Corrections>,
    /// The programs in the scope whose reruns were finished, by id.
    pub reruns: Vec<SubmissionId>,
    pub report: RejudgeReport,
}

/// A proposal that is being worked out.
struct Draft {
    premises: Premises,
    scope: RejudgeScope,
    choices: RejudgeChoices,
    time: Moment,
    corrections: Vec<Correction>,
    /// The submissions whose results depend on a choice that has not been made.
    without_choice: Vec<SubmissionId>,
    /// Holds all but the changes, which are known only at the end.
    report: RejudgeReport,
}

impl Judge {
    /// Programs without a finished rerun are skipped: they have arrived since the rejudge began.
    pub(super) async fn propose(
        &self,
        caller: &Caller,
        contest_id: &str,
        scope: &RejudgeScope,
        choices: RejudgeChoices,
    ) -> Result<Proposal> {
        let premises;
        let submissions;
        let reruns: Vec<_>;
        {
            let state = self.state()?;
            let contest = state.officiate(caller, contest_id)?;
            let problems = scope.problems(contest)?;
            premises = Premises {
                contest: contest.contest.clone(),
                problems,
                override_count: contest.override_count,
            };
            submissions = scope.submissions(contest)?;
            let ids = submissions.iter().filter(|one| one.work == WorkKind::Program).map(|one| one.id);
            reruns = ids.filter(|&id| contest.rerun_state(id) == Some(RerunState::Finished)).collect();
        }

        let mut draft = Draft {
            premises: premises.clone(),
            scope: scope.clone(),
            choices,
            time: self.now(),
            corrections: Vec::new(),
            without_choice: Vec::new(),
            report: RejudgeReport::default(),
        };
        for (slot, problem) in
            premises.contest.problems().filter(|(slot, _)| premises.problems.contains(slot))
        {
            let ids: Vec<_> =
                submissions.iter().filter(|one| one.problem == slot).map(|one| one.id).collect();
            let mut reader = StoredWorkReader::new(self, contest_id, slot, &ids);
            let mut regrader =
                Regrader::new(problem.clone(), premises.contest.settings.grading(), choices, draft.time);
            while let Some(chunk) = reader.next_chunk().await? {
                let runs = self.read_reruns(&chunk, &reruns).await?;
                let work = move || {
                    draft.add_chunk(&mut regrader, &chunk, runs);
                    (draft, regrader)
                };
                (draft, regrader) = self.pools.jury_work.run(work).await?;
            }
        }

        let basis = {
            let state = self.state()?;
            let contest = state.officiate(caller, contest_id)?;
            premises.check(contest, &draft.corrections)?;
            Basis::new(contest, &draft.corrections)
        };
        self.pools.jury_work.run(move || draft.finish(&basis, reruns)).await?
    }

    async fn read_reruns(
        &self,
        chunk: &[StoredWork],
        finished: &[SubmissionId],
    ) -> Result<HashMap<SubmissionId, Judgement>> {
        let ids = chunk.iter().map(|work| work.submission.id);
        let ids: Vec<_> = ids.filter(|id| finished.binary_search(id).is_ok()).collect();
        let runs = if ids.is_empty() { Vec::new() } else { self.reads.finished_reruns(&ids).await? };
        if runs.len() < ids.len() {
            return Err(Error::Changed("the rejudge"));
        }
        Ok(runs.into_iter().collect())
    }
}

impl Draft {
    fn add_chunk(
        &mut self,
        regrader: &mut Regrader,
        chunk: &[StoredWork],
        mut runs: HashMap<SubmissionId, Judgement>,
    ) {
        let revision = regrader.problem.tests.revision;
        for StoredWork { submission, contestant, tests } in chunk {
            let current = submission.current_judgement();
            if current.is_override() && !self.scope.takes_override_off() {
                self.skip(submission, SkipReason::Overridden);
                self.correct(submission, Judgement { revision, ..current.clone() });
            } else if submission.work.program().is_none() {
                let Regraded { judgement, depends_on_unanswered } =
                    regrader.regrade(submission, contestant, tests);
                if depends_on_unanswered {
                    self.report.unanswered.push(submission.id);
                    self.without_choice
                        .extend(judgement.choices().unanswered.is_none().then_some(submission.id));
                }
                self.report.graded_count += 1;
                self.correct(submission, judgement);
            } else if let Some(judgement) = runs.remove(&submission.id) {
                if judgement.verdict == Verdict::JudgeError {
                    self.skip(submission, SkipReason::JudgeError);
                } else {
                    self.report.graded_count += 1;
                    self.correct(submission, judgement);
                }
            } else {
                self.skip(submission, SkipReason::AfterPreview);
            }
        }
    }

    fn skip(&mut self, submission: &Submission, reason: SkipReason) {
        self.report.skipped.push(Skipped { submission: submission.id, reason });
    }

    /// Adds `judgement`, unless the submission has just that one already.
    fn correct(&mut self, submission: &Submission, judgement: Judgement) {
        let current = submission.current_judgement();
        let is_new = current.outcome() != judgement.outcome()
            || current.choices() != judgement.choices()
            || current.is_override() != judgement.is_override();
        if is_new {
            let judgement = Judgement { time: self.time, ..judgement };
            self.corrections.push(Correction { before: submission.summary(), judgement });
        }
    }

    fn finish(mut self, basis: &Basis, reruns: Vec<SubmissionId>) -> Result<Proposal> {
        let mut corrections = Corrections::new(std::mem::take(&mut self.corrections));
        let mut listed = Listed::All;
        if !self.scope.takes_override_off() {
            let refused = admission::corrections_past_max_tries(basis.contest(), &corrections, |slot| {
                basis.history_of(slot)
            });
            corrections.keep_verdicts_of(&refused);
            self.skip_for_lack_of_tries(refused);
            listed = Listed::ThoseThatScoreDifferently;
        }
        self.report.skipped.sort_by_key(|skipped| skipped.submission);
        self.report.unanswered.sort();
        self.report.needs_choice = !self.without_choice.is_empty();
        let id = self.preview_id(&corrections);
        let RejudgeReport { verdict_changes, leaderboard_changes, .. } =
            basis.report(&corrections, listed)?;
        let report = RejudgeReport { verdict_changes, leaderboard_changes, ..self.report };
        Ok(Proposal { id, premises: self.premises, corrections: Arc::new(corrections), reruns, report })
    }

    fn skip_for_lack_of_tries(&mut self, refused: BTreeSet<SubmissionId>) {
        self.report.graded_count -= refused.len() as u32;
        self.report.unanswered.retain(|id| !refused.contains(id));
        self.without_choice.retain(|id| !refused.contains(id));
        let skipped =
            refused.into_iter().map(|submission| Skipped { submission, reason: SkipReason::NoTriesLeft });
        self.report.skipped.extend(skipped);
    }

    /// New submissions leave the id as it is, since they need no correction.
    fn preview_id(&self, corrections: &Corrections) -> PreviewId {
        let Premises { contest, problems, .. } = &self.premises;
        let mut hasher = DefaultHasher::new();
        (contest.settings.scoring.word(), contest.settings.encoding_name(), self.choices).hash(&mut hasher);
        for problem in problems.iter().filter_map(|&slot| contest.problem(slot)) {
            let settings = &problem.settings;
            (&settings.id, problem.tests.revision, problem.is_withdrawn, settings.points).hash(&mut hasher);
            (settings.limits, settings.feedback, settings.wording, &settings.programs.harnesses)
                .hash(&mut hasher);
        }
        for Correction { before, judgement } in corrections.iter() {
            (before.id, before.outcome, judgement.outcome(), judgement.is_override()).hash(&mut hasher);
        }
        PreviewId(hasher.finish())
    }
}
