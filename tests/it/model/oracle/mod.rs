//! The rules of `docs/scoring.md` in the plainest code, written from that page and not from the judge.
//!
//! The oracle keeps the settings and a list of submissions, and works everything else out when it is asked.

mod corrections;
mod scores;
mod verdicts;
mod windows;

use std::collections::{BTreeMap, BTreeSet};

pub use self::scores::View;
use super::steps::{Attempt, Groups, PROBLEMS, Resources, Revision, Sender, Setting, Test, Times, Work};
use crate::support::{
    at,
    v1::{self, Feedback, Scoring, Verdict},
};

#[derive(Clone)]
pub struct Oracle {
    pub now: i64,
    pub times: Times,
    pub freeze_lifted: bool,
    pub duration: Option<i64>,
    pub bonus_under_puzzle_scoring: u32,
    starts: BTreeMap<&'static str, i64>,
    ends_at_start: BTreeMap<&'static str, i64>,
    extensions: BTreeMap<&'static str, i64>,
    pub scoring: Scoring,
    pub penalty_minutes: u32,
    pub problems: BTreeMap<&'static str, Problem>,
    pub disqualified: BTreeSet<&'static str>,
    /// In order of arrival.
    pub submissions: Vec<Submission>,
}

#[derive(Clone)]
pub struct Problem {
    pub revision: Revision,
    /// How often a test has been moved to a group of another name.
    moves: u32,
    pub limits: Resources,
    points: Option<u32>,
    max_tries: Option<u32>,
    feedback: Feedback,
}

#[derive(Clone)]
pub struct Submission {
    pub id: i64,
    contestant: &'static str,
    problem: &'static str,
    time: i64,
    sent: Sent,
    sent_as_practice: bool,
    was_a_try_when_sent: bool,
    judgement: Judgement,
    overridden: bool,
}

/// What was sent, with the tests and the limits of that moment.
#[derive(Clone)]
struct Sent {
    sender: Sender,
    work: Work,
    tests: Vec<Test>,
    limits: Resources,
}

#[derive(Clone)]
struct Judgement {
    verdict: Verdict,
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
        let mut problems = BTreeMap::new();
        for id in PROBLEMS {
            let test = Test { board: 0, spaced: false, group: "" };
            let problem = Problem {
                revision: Revision { tests: vec![test], groups: Groups::from([("", None)]) },
                moves: 0,
                limits: Resources { time_ms: 2000, memory_mb: 64 },
                points: None,
                max_tries: None,
                feedback: if id == "valid" { Feedback::VerdictOnly } else { Feedback::Full },
            };
            problems.insert(id, problem);
        }
        Self {
            now: 0,
            times: Times { start: 0, freeze: None, end: 3600 },
            freeze_lifted: false,
            duration: None,
            bonus_under_puzzle_scoring: 0,
            starts: BTreeMap::new(),
            ends_at_start: BTreeMap::new(),
            extensions: BTreeMap::new(),
            scoring: Scoring::Icpc,
            penalty_minutes: 20,
            problems,
            disqualified: BTreeSet::new(),
            submissions: Vec::new(),
        }
    }

    pub fn replace_tests(&mut self, problem: &str, revision: Revision) {
        let problem = self.problems.get_mut(problem).unwrap();
        let is_moved = |new: &Test| {
            problem.revision.tests.iter().any(|old| old.board == new.board && old.group != new.group)
        };
        problem.moves += u32::from(revision.tests.iter().any(is_moved));
        problem.revision = revision;
    }

    pub fn change_problem(&mut self, problem: &str, setting: Setting) {
        let problem = self.problems.get_mut(problem).unwrap();
        match setting {
            Setting::Points(points) => problem.points = points,
            Setting::MaxTries(cap) => problem.max_tries = cap,
            Setting::TimeLimitMs(limit) => problem.limits.time_ms = limit,
            Setting::MemoryLimitMb(limit) => problem.limits.memory_mb = limit,
            Setting::Feedback(feedback) => problem.feedback = feedback,
        }
    }

    pub fn change_times(&mut self, times: Times) {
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

    /// Gives the verdict that the sender is told.
    pub fn submit(&mut self, attempt: &Attempt) -> Result<Verdict, Refusal> {
        self.now = attempt.arrival;
        let time = match attempt.sender {
            Sender::Runner { backdated_to: Some(time) } => time,
            _ => self.now,
        };
        let practice = !self.is_in_window(attempt.contestant, time);
        if self.disqualified.contains(attempt.contestant) {
            return Err("DISQUALIFIED");
        }
        if !self.has_started(Some(attempt.contestant), time) {
            return Err("NOT_STARTED");
        }
        if !practice && !self.has_a_try_left(attempt.contestant, attempt.problem) {
            return Err("NO_TRIES_LEFT");
        }

        let problem = &self.problems[attempt.problem];
        let sent = Sent {
            sender: attempt.sender,
            work: attempt.work.clone(),
            tests: problem.revision.tests.clone(),
            limits: problem.limits,
        };
        let judgement = verdicts::judge(&sent, problem, self.scoring);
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
            was_a_try_when_sent: judgement.is_a_try(),
            judgement,
            overridden: false,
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

    fn has_a_try_left(&self, contestant: &str, problem: &str) -> bool {
        let cap = match self.problems[problem].max_tries {
            None if problem == "valid" && self.scoring == Scoring::Ioi => 10,
            None | Some(0) => return true,
            Some(cap) => cap as usize,
        };
        let tries = self.counting(contestant, problem).iter().filter(|one| one.judgement.is_a_try()).count();
        tries < cap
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
