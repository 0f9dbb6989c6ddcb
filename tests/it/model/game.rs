//! Takes each step on a real server and in the oracle, and compares the two.

use std::{collections::BTreeSet, fmt::Debug};

use tonic::Status;
use tonic_types::StatusExt;

use super::{
    oracle::{Oracle, Refusal, View},
    requests,
    steps::{Attempt, CONTESTANTS, Sender, Step},
};
use crate::support::{Judge, at, contest, problem, scored, v1};

/// Something that the steps must bring about at least once, or the test would prove little.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    Verdict(v1::Verdict),
    Refusal(Refusal),
    Skip(v1::SkipReason),
    PartlyGraded,
    RejudgeChangedVerdict,
    RejudgeChangedOnlyPoints,
    RejudgeChangedRank,
    Practice,
    Pending,
    LiftedFreeze,
    Bonus,
    Withheld,
    ShownAfterWindow,
    CutShort,
    CountedInExtension,
}

/// Says how the judge differs from what was expected.
pub type Disagreement = String;

/// Gives the cases that occurred, or the first disagreement.
pub async fn play(steps: &[Step]) -> Result<BTreeSet<Case>, Disagreement> {
    let mut game = Game::start().await;
    for (index, step) in steps.iter().enumerate() {
        if matches!(step, Step::Restart) {
            game.judge = game.judge.restart().await;
        }
        let at_this_step = |disagreement| format!("At step {index}, {disagreement}");
        game.take(step).await.map_err(at_this_step)?;
        // The contestants take turns to look, which saves a third of the calls.
        game.compare(CONTESTANTS[index % CONTESTANTS.len()]).await.map_err(at_this_step)?;
    }
    Ok(game.cases)
}

struct Game {
    judge: Judge,
    oracle: Oracle,
    cases: BTreeSet<Case>,
}

impl Game {
    async fn start() -> Self {
        let oracle = Oracle::new();
        let mut judge = Judge::start().await;
        judge.admin.create_contest(contest()).await.unwrap();
        for (id, kind) in [("solve", v1::ProblemKind::Solve), ("valid", v1::ProblemKind::Valid)] {
            let tests = requests::tests(id, &oracle.problems[id].revision);
            judge.admin.add_problem(problem(id, kind), tests).await.unwrap();
        }
        judge.tokens = judge.admin.enrol(&CONTESTANTS, v1::Role::Contestant).await.unwrap();
        judge.add_runner().await;
        Self { judge, oracle, cases: BTreeSet::new() }
    }

    async fn take(&mut self, step: &Step) -> Result<(), Disagreement> {
        let admin = self.judge.admin.clone();
        match *step {
            Step::Submit(ref attempt) => self.submit(attempt).await?,
            Step::ReplaceTests { problem, ref revision } => {
                let before = self.oracle.clone();
                let request = requests::replace_tests(problem, &before.problems[problem].revision, revision);
                admin.admin().replace_tests(request).await.unwrap();
                self.oracle.replace_tests(problem, revision.clone());
                self.compare_with(&before).await.map_err(|moved| format!("new tests moved this: {moved}"))?;
            }
            Step::ChangeProblem { problem, setting } => {
                admin.admin().update_problem(requests::update_problem(problem, setting)).await.unwrap();
                self.oracle.change_problem(problem, setting);
            }
            Step::ChangeScoring(scoring) => {
                self.oracle.scoring = scoring;
                self.send_scoring().await;
            }
            Step::ChangeBonus(bonus) => {
                self.oracle.bonus_under_puzzle_scoring = bonus;
                self.send_scoring().await;
            }
            Step::ChangeDuration(seconds) => {
                let duration = seconds.map(|seconds| prost_types::Duration { seconds, nanos: 0 });
                admin.update_contest(v1::Contest { duration, ..contest() }, &["duration"]).await.unwrap();
                self.oracle.duration = seconds;
            }
            Step::Start { contestant, sender } => self.start_window(contestant, sender).await?,
            Step::Extend { contestant, seconds } => {
                let reply = admin.extend(contestant, seconds).await.map(|reply| reply.window).map_err(reason);
                same("the reply", reply, self.oracle.extend(contestant, seconds).map_err(String::from))?;
            }
            Step::ChangePenalty(minutes) => {
                let changed = v1::Contest { penalty_minutes: Some(minutes), ..contest() };
                admin.update_contest(changed, &["penalty_minutes"]).await.unwrap();
                self.oracle.penalty_minutes = minutes;
            }
            Step::ChangeTimes(times) => {
                let changed = v1::Contest {
                    start_time: at(times.start),
                    freeze_time: times.freeze.and_then(at),
                    end_time: at(times.end),
                    ..contest()
                };
                admin.update_contest(changed, &["start_time", "freeze_time", "end_time"]).await.unwrap();
                self.oracle.change_times(times);
            }
            Step::Unfreeze => {
                let reply = admin.unfreeze().await.map_err(reason);
                same("the reply", reply, self.oracle.unfreeze().map_err(String::from))?;
            }
            Step::Disqualify(contestant) => {
                admin.set_disqualified(contestant, true).await;
                self.oracle.disqualified.insert(contestant);
            }
            Step::Reinstate(contestant) => {
                admin.set_disqualified(contestant, false).await;
                self.oracle.disqualified.remove(contestant);
            }
            Step::Override { age, verdict } => self.override_verdict(age, verdict).await?,
            Step::Rejudge { problem, applied } => self.rejudge(problem, applied).await?,
            // The server has been restarted already, and nothing may change.
            Step::Restart => {}
        }
        Ok(())
    }

    async fn send_scoring(&self) {
        let changed =
            v1::Contest { bonus_per_minute: self.oracle.bonus_per_minute(), ..scored(self.oracle.scoring) };
        self.judge.admin.update_contest(changed, &["scoring", "bonus_per_minute"]).await.unwrap();
    }

    async fn start_window(&mut self, contestant: &'static str, sender: Sender) -> Result<(), Disagreement> {
        let (api, stated_time) = match sender {
            Sender::Contestant => (self.judge.by(contestant), None),
            // A shortened sequence may have left out the step that moved the clock this far.
            Sender::Runner { backdated_to } => {
                (self.judge.by("runner"), backdated_to.map(|time| time.min(self.oracle.now)))
            }
        };
        let reply = api.start_for(contestant, stated_time).await.map_err(reason);
        let expected = self.oracle.start(contestant, stated_time.unwrap_or(self.oracle.now));
        self.cases.extend(expected.err().map(Case::Refusal));
        same("the reply", reply, expected.map_err(String::from))
    }

    async fn submit(&mut self, attempt: &Attempt) -> Result<(), Disagreement> {
        let sender = match attempt.sender {
            Sender::Contestant => self.judge.by(attempt.contestant),
            Sender::Runner { .. } => self.judge.by("runner"),
        };
        self.judge.set_time(attempt.arrival);
        let reply = sender.submit(requests::submit(attempt, &self.oracle.problems[attempt.problem])).await;
        let expected = self.oracle.submit(attempt);
        self.cases.insert(match expected {
            Ok(verdict) => Case::Verdict(verdict),
            Err(refusal) => Case::Refusal(refusal),
        });
        let reply = reply.map(|submission| submission.verdict()).map_err(reason);
        same("the reply", reply, expected.map_err(String::from))
    }

    async fn override_verdict(&mut self, age: usize, verdict: v1::Verdict) -> Result<(), Disagreement> {
        let before = self.oracle.clone();
        let Some(submission) = before.submissions.iter().nth_back(age) else {
            return Ok(());
        };
        let report = sorted(self.judge.admin.overrule(submission.id, verdict).await);
        self.oracle.override_verdict(submission.id, verdict);
        same_list(
            "the changed verdicts",
            &report.verdict_changes,
            &self.oracle.verdict_changes_since(&before, Some(submission.id)),
        )?;
        same_list("the changed ranks", &report.rank_changes, &self.oracle.rank_changes_since(&before))
    }

    async fn rejudge(&mut self, problem: Option<&str>, applied: bool) -> Result<(), Disagreement> {
        let request = v1::RejudgeRequest {
            contest_id: "c".into(),
            problem_id: problem.unwrap_or_default().into(),
            ..Default::default()
        };
        let mut rejudged = self.oracle.clone();
        let expected = rejudged.rejudge(problem);

        let preview = self.report(v1::RejudgeRequest { dry_run: true, ..request.clone() }).await;
        same_list("the skipped", &preview.skipped, &expected.skipped)?;
        same_list("the changed verdicts", &preview.verdict_changes, &expected.verdict_changes)?;
        same_list(
            "the partly graded",
            &preview.partly_graded_submission_ids,
            &expected.partly_graded_submission_ids,
        )?;
        same("the preview", &preview, &expected)?;
        self.compare_with(&self.oracle).await.map_err(|moved| format!("a preview moved this: {moved}"))?;
        if !applied {
            return Ok(());
        }

        same("the report, against its preview", &self.report(request.clone()).await, &preview)?;
        self.oracle = rejudged;
        self.note_cases(&preview);
        self.compare_with(&self.oracle).await?;

        let second = self.report(request).await;
        same_list("the verdicts that a second rejudge changed", &second.verdict_changes, &[])?;
        same_list("the ranks that a second rejudge changed", &second.rank_changes, &[])
    }

    async fn report(&self, request: v1::RejudgeRequest) -> v1::RejudgeReport {
        sorted(self.judge.admin.admin().rejudge(request).await.unwrap().into_inner().report.unwrap())
    }

    fn note_cases(&mut self, report: &v1::RejudgeReport) {
        for skipped in &report.skipped {
            self.cases.insert(Case::Skip(skipped.reason()));
        }
        for change in &report.verdict_changes {
            if change.old_verdict != change.new_verdict {
                self.cases.insert(Case::RejudgeChangedVerdict);
            } else if change.old_points != change.new_points {
                self.cases.insert(Case::RejudgeChangedOnlyPoints);
            }
        }
        if report.partly_graded_count > 0 {
            self.cases.insert(Case::PartlyGraded);
        }
        if report.rank_change_count > 0 {
            self.cases.insert(Case::RejudgeChangedRank);
        }
    }

    async fn compare(&mut self, contestant: &str) -> Result<(), Disagreement> {
        self.compare_with(&self.oracle).await?;
        let own = self.judge.by(contestant).submissions().await;
        same_list("a contestant's own submissions", &own, &self.oracle.listing_for(contestant))?;

        let board = self.judge.by(contestant).board().await;
        same_list("a contestant's leaderboard", &board.rows, &self.oracle.leaderboard_for(Some(contestant)))?;

        let is_running = self.oracle.duration.is_some() && self.oracle.now < self.oracle.times.end;
        let cases = [
            (Case::Bonus, board.rows.iter().any(|row| row.bonus_points > 0)),
            (Case::Withheld, board.withheld && board.rows.len() == 1),
            (Case::ShownAfterWindow, is_running && board.rows.len() > 1),
            (Case::CutShort, self.oracle.is_cut_short(contestant)),
            (Case::CountedInExtension, self.oracle.has_used_extension(contestant)),
        ];
        self.cases.extend(cases.into_iter().filter_map(|(case, has_occurred)| has_occurred.then_some(case)));
        if own.iter().any(|submission| submission.practice) {
            self.cases.insert(Case::Practice);
        }
        let public = self.oracle.leaderboard(View::Public);
        if public.iter().flat_map(|row| &row.cells).any(|cell| cell.pending > 0) {
            self.cases.insert(Case::Pending);
        }
        if self.oracle.freeze_lifted && self.oracle.times.freeze.is_some() {
            self.cases.insert(Case::LiftedFreeze);
        }
        Ok(())
    }

    async fn compare_with(&self, oracle: &Oracle) -> Result<(), Disagreement> {
        same_list("the submissions", &self.judge.admin.submissions().await, &oracle.listing())?;
        let unfrozen = self.judge.admin.unfrozen_board().await;
        same_list("the unfrozen leaderboard", &unfrozen.rows, &oracle.leaderboard(View::Unfrozen))?;
        let public = self.judge.anyone.board().await;
        same_list("the public leaderboard", &public.rows, &oracle.leaderboard_for(None))
    }
}

/// The API promises no order for a report's lists.
fn sorted(mut report: v1::RejudgeReport) -> v1::RejudgeReport {
    report.verdict_changes.sort_by_key(|change| change.submission_id);
    report.rank_changes.sort_by_key(|change| change.participant_id.clone());
    report.total_changes.sort_by_key(|change| change.participant_id.clone());
    report.skipped.sort_by_key(|skipped| skipped.submission_id);
    report.partly_graded_submission_ids.sort();
    report
}

fn reason(status: Status) -> String {
    status.get_details_error_info().map_or_else(|| status.to_string(), |info| info.reason)
}

fn same<T: PartialEq + Debug>(what: &str, actual: T, expected: T) -> Result<(), Disagreement> {
    if actual == expected {
        return Ok(());
    }
    Err(format!("{what}:\n  the judge has {actual:?}\n  but expected  {expected:?}"))
}

/// Reports only the first item that differs.
fn same_list<T: PartialEq + Debug>(what: &str, actual: &[T], expected: &[T]) -> Result<(), Disagreement> {
    for index in 0..actual.len().max(expected.len()) {
        same(what, actual.get(index), expected.get(index))?;
    }
    Ok(())
}
