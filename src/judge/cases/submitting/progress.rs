//! How a contestant stands on each problem, by their own verdicts. A freeze never hides a contestant's own verdicts.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use crate::{
    contest::{
        LeaderboardKind, Participant, Party, Score, SubmissionSummary, SubmissionView, Verdict,
        admission::count_tries, verdict_shown,
    },
    judge::{
        Caller, Error, Judge, ProblemView, Result,
        access::Acting,
        cases::messages::{announcements::readable_announcements, clarifications::Reader},
    },
};

pub(crate) struct Progress {
    /// The contestant as they are now, which may differ from when the call began.
    pub contestant: Arc<Participant>,
    /// `None` before the contestant starts, or if they are disqualified.
    pub score: Option<Score>,
    /// Empty before the contestant's start.
    pub problems: Vec<ProblemProgress>,
    /// Changes with the list of the contestant's submissions, and reveals nothing that the list does not.
    pub history_stamp: u64,
    /// Rises when the jury judges one of the contestant's submissions again, even if only the reason changes.
    pub correction_count: u64,
    pub announcement_count: usize,
    /// Changes with the questions and answers that the contestant may read.
    pub clarification_stamp: u64,
}

pub(crate) struct ProblemProgress {
    pub view: ProblemView,
    /// The tries that count against a cap.
    pub tries_used: u32,
    pub void_count: usize,
    pub is_solved: bool,
    pub worth_of_solve: Option<u32>,
    pub latest: Option<SubmissionView>,
}

impl Judge {
    pub fn progress(&self, caller: &Caller, contest_id: &str) -> Result<Progress> {
        let state = self.state()?;
        let entered = state.enter(caller, contest_id)?;
        let contest = entered.contest;
        let not_contestant = || Error::Denied("this needs a contestant's token");
        let Acting::Contestant(own) = entered.acting else { return Err(not_contestant()) };
        let contestant = contest.roster.participant(own.slot).ok_or_else(not_contestant)?.clone();

        let mut by_problem: Vec<Vec<&SubmissionSummary>> = vec![Vec::new(); contest.contest.slot_count()];
        for submission in contest.submissions.of_participant(own.slot) {
            by_problem[submission.problem.index()].push(submission);
        }
        let settings = contest.settings();
        let now = self.now();
        let has_started = caller.may_know_problems(contest, now);
        let row = contest.standings.row(LeaderboardKind::Unfrozen, own.slot);
        let mut stamp = DefaultHasher::new();
        let mut problems = Vec::new();
        for (slot, problem) in contest.contest.problems().filter(|_| has_started) {
            let submissions = &by_problem[slot.index()];
            for submission in submissions {
                let verdict = verdict_shown(submission.outcome.verdict, problem, Party::Contestant);
                let points = settings.scoring.partial_credit(problem, submission.outcome);
                (submission.time, verdict, points, settings.counts(&contestant, submission)).hash(&mut stamp);
            }
            let latest = match submissions.last() {
                Some(latest) => {
                    Some(SubmissionView::brief(latest, contest.context_of(latest)?, Party::Contestant))
                }
                None => None,
            };
            let cell = row.and_then(|row| row.cells.get(slot.index())).copied().unwrap_or_default();
            problems.push(ProblemProgress {
                view: ProblemView::new(contest, problem),
                tries_used: count_tries(settings, &contestant, submissions.iter().copied()),
                void_count: submissions.iter().filter(|one| one.outcome.verdict == Verdict::Void).count(),
                is_solved: cell.solve.is_some(),
                worth_of_solve: settings.scoring.worth_of_solve(problem, &cell),
                latest,
            });
        }
        Ok(Progress {
            contestant,
            score: row.map(|row| row.score),
            problems,
            history_stamp: stamp.finish(),
            correction_count: contest.correction_counts.get(&own.slot).copied().unwrap_or(0),
            clarification_stamp: Reader::contestant(caller, own, contest, now).stamp(contest),
            announcement_count: readable_announcements(caller, contest, now).count(),
        })
    }
}
