//! The rules of `docs/scoring.md` in the plainest code, written from that page and not from the judge.
//!
//! The oracle keeps the settings and a list of submissions, and works everything else out when it is asked.

mod bonus;
mod previews;
mod problems;
mod regrading;
mod rejudges;
mod reports;
mod scores;
mod verdicts;
mod windows;

use std::collections::{BTreeMap, BTreeSet};

pub use self::{
    previews::{Preview, Standing},
    problems::Problem,
    rejudges::Scope,
    scores::View,
};
use super::{
    boards::Puzzle,
    cases::{Case, Tally},
    steps::{Attempt, Choices, Groups, PROBLEMS, Resources, Revision, Sender, Test, Times, Work},
};
use crate::support::{
    at,
    v1::{self, Scoring, Verdict},
};

#[derive(Clone)]
pub struct Oracle {
    pub now: i64,
    pub times: Times,
    pub freeze_lifted: bool,
    pub duration: Option<i64>,
    pub bonus_under_puzzle_scoring: u32,
    starts: BTreeMap<&'static str, i64>,
    /// The end that was promised to each contestant who has started their own window.
    own_promises: BTreeMap<&'static str, i64>,
    shared_promise: i64,
    extensions: BTreeMap<&'static str, i64>,
    pub scoring: Scoring,
    pub penalty_minutes: u32,
    pub problems: BTreeMap<&'static str, Problem>,
    pub disqualified: BTreeSet<&'static str>,
    /// In order of arrival.
    pub submissions: Vec<Submission>,
    pub cases: Tally,
}

#[derive(Clone)]
pub struct Submission {
    pub id: i64,
    contestant: &'static str,
    problem: &'static str,
    time: i64,
    sent: Sent,
    sent_as_practice: bool,
    first_judgement: Judgement,
    judgement: Judgement,
    overridden: bool,
    /// What its rejudges on the current tests have stated.
    remembered: Choices,
}

/// What was sent, with the tests and the limits of that moment.
#[derive(Clone)]
struct Sent {
    sender: Sender,
    work: Work,
    revision_number: usize,
    tests: Vec<Test>,
    limits: Resources,
    corrected_from_other_edition: Vec<Puzzle>,
}

#[derive(Clone)]
struct Judgement {
    verdict: Verdict,
    revision_number: usize,
    /// The groups of the revision that it was judged against.
    groups: Groups,
    moves: u32,
    passed: BTreeSet<&'static str>,
}

/// The reason that the API gives for refusing a call.
pub type Refusal = &'static str;

impl Oracle {
    /// Every setting has its default, and each problem has one test.
    pub fn new() -> Self {
        Self {
            now: 0,
            times: Times { start: 0, freeze: None, end: 3600 },
            freeze_lifted: false,
            duration: None,
            bonus_under_puzzle_scoring: 0,
            starts: BTreeMap::new(),
            own_promises: BTreeMap::new(),
            shared_promise: 3600,
            extensions: BTreeMap::new(),
            scoring: Scoring::Icpc,
            penalty_minutes: 20,
            problems: PROBLEMS.map(|id| (id, Problem::new(id))).into(),
            disqualified: BTreeSet::new(),
            submissions: Vec::new(),
            cases: Tally::default(),
        }
    }

    pub fn problem_mut(&mut self, id: &str) -> &mut Problem {
        self.problems.get_mut(id).unwrap()
    }

    pub fn replace_tests(&mut self, problem: &str, revision: Revision) {
        self.problem_mut(problem).replace_tests(revision);
        for submission in self.submissions.iter_mut().filter(|one| one.problem == problem) {
            submission.remembered = Choices::default();
        }
    }

    pub fn withdraw(&mut self, problem: &str) {
        self.cases.note_if(self.shows_a_solve(problem), Case::WithdrewSolvedProblem);
        self.problem_mut(problem).withdrawn = true;
    }

    pub fn bring_back(&mut self, problem: &str) {
        let was_withdrawn = std::mem::take(&mut self.problem_mut(problem).withdrawn);
        self.cases.note_if(was_withdrawn && self.shows_a_solve(problem), Case::RestoredSolvedProblem);
    }

    pub fn change_times(&mut self, times: Times) {
        self.promise_anew_if_due(times);
        self.times = times;
        if times.end > self.now {
            self.freeze_lifted = false;
        }
    }

    pub fn unfreeze(&mut self) -> Result<(), Refusal> {
        if self.now < self.times.end {
            return Err("NOT_ENDED");
        }
        self.freeze_lifted = true;
        Ok(())
    }

    /// Gives the verdict that the sender is told, or every reason to refuse. The page puts those in no order.
    pub fn submit(&mut self, attempt: &Attempt) -> Result<Verdict, Vec<Refusal>> {
        self.now = attempt.arrival;
        let time = match attempt.sender {
            Sender::Runner { backdated_to: Some(time) } => time,
            _ => self.now,
        };
        let practice = !self.is_in_window(attempt.contestant, time);
        let counting = self.counting(attempt.contestant, attempt.problem);
        let tries = counting.iter().filter(|one| one.judgement.is_a_try()).count();
        let voids = counting.iter().filter(|one| one.judgement.verdict == Verdict::Void).count();
        let cap = if practice { usize::MAX } else { self.cap(attempt.problem) };

        let mut refusals = Vec::new();
        refusals.extend(self.disqualified.contains(attempt.contestant).then_some("DISQUALIFIED"));
        refusals.extend((!self.has_started(Some(attempt.contestant), time)).then_some("NOT_STARTED"));
        refusals.extend(self.problems[attempt.problem].withdrawn.then_some("WITHDRAWN"));
        refusals.extend((tries >= cap).then_some("NO_TRIES_LEFT"));
        if !refusals.is_empty() {
            return Err(refusals);
        }
        self.cases.note_if(tries + voids >= cap, Case::VoidGaveTryBack);

        let problem = &self.problems[attempt.problem];
        let sent = Sent {
            sender: attempt.sender,
            work: attempt.work.clone(),
            revision_number: problem.revision_number(),
            tests: problem.revision().tests.clone(),
            limits: problem.limits,
            corrected_from_other_edition: problem.corrected_from_other_edition(),
        };
        let judgement = verdicts::judge(&sent, problem, self.scoring);
        self.cases.note_if(judgement.verdict == Verdict::Void, Case::AnsweredEarlierForm);
        let told = match attempt.sender {
            Sender::Contestant => verdicts::shown_to_contestant(judgement.verdict, problem),
            Sender::Runner { .. } => judgement.verdict,
        };
        self.submissions.push(Submission {
            id: self.submissions.len() as i64 + 1,
            contestant: attempt.contestant,
            problem: attempt.problem,
            time,
            sent,
            sent_as_practice: practice,
            first_judgement: judgement.clone(),
            judgement,
            overridden: false,
            remembered: Choices::default(),
        });
        Ok(told)
    }

    fn counts(&self, submission: &Submission) -> bool {
        !submission.sent_as_practice
            && self.times.start <= submission.time
            && self.is_in_window(submission.contestant, submission.time)
    }

    fn in_order(&self) -> Vec<&Submission> {
        let mut submissions: Vec<_> = self.submissions.iter().collect();
        submissions.sort_by_key(|submission| (submission.time, submission.id));
        submissions
    }

    /// A contestant's submissions to a problem that count, in order.
    fn counting(&self, contestant: &str, problem: &str) -> Vec<&Submission> {
        let mut submissions = self.in_order();
        submissions.retain(|one| one.contestant == contestant && one.problem == problem && self.counts(one));
        submissions
    }

    fn cap(&self, problem: &str) -> usize {
        match self.problems[problem].max_tries {
            None if problem == "valid" && self.scoring == Scoring::Ioi => 10,
            None | Some(0) => usize::MAX,
            Some(cap) => cap as usize,
        }
    }

    /// The submissions as an admin lists them.
    pub fn listing(&self) -> Vec<v1::Submission> {
        let listed = |submission: &Submission| v1::Submission {
            id: submission.id,
            participant_id: submission.contestant.into(),
            display_name: submission.contestant.into(),
            problem_id: submission.problem.into(),
            verdict: submission.judgement.verdict.into(),
            submit_time: at(submission.time),
            practice: !self.counts(submission),
            points: self.points_by_itself(submission),
            ..Default::default()
        };
        self.in_order().into_iter().map(listed).collect()
    }

    /// The submissions as one contestant lists them.
    pub fn listing_for(&self, contestant: &str) -> Vec<v1::Submission> {
        let mut listing = self.listing();
        listing.retain(|submission| submission.participant_id == contestant);
        for submission in &mut listing {
            let problem = &self.problems[submission.problem_id.as_str()];
            submission.verdict = verdicts::shown_to_contestant(submission.verdict(), problem).into();
        }
        listing
    }
}
