//! Takes each step on a real server and in the oracle, and compares the two.

mod comparing;
mod rejudging;

pub use self::comparing::reason;
use self::{comparing::same, rejudging::Previews};
use super::{
    cases::{Case, Tally},
    oracle::Oracle,
    requests,
    steps::{Attempt, CONTESTANTS, Revision, Sender, Step},
};
use crate::support::{Judge, at, contest, problem, scored, v1};

/// Says how the judge differs from what was expected.
pub type Disagreement = String;

/// Gives the cases that occurred, or the first disagreement.
pub async fn play(steps: &[Step]) -> Result<Tally, Disagreement> {
    let mut game = Game::start().await;
    for (index, step) in steps.iter().enumerate() {
        if let Step::Outage(outage) = step {
            game.judge = outage.befall(game.judge).await;
        }
        let at_this_step = |disagreement| format!("At step {index}, {disagreement}");
        game.take(step).await.map_err(at_this_step)?;
        // The contestants take turns to look, which saves a third of the calls.
        game.compare(CONTESTANTS[index % CONTESTANTS.len()]).await.map_err(at_this_step)?;
    }
    Ok(game.oracle.cases)
}

struct Game {
    judge: Judge,
    oracle: Oracle,
    previews: Previews,
}

impl Game {
    async fn start() -> Self {
        let oracle = Oracle::new();
        let mut judge = Judge::start().await;
        judge.admin.create_contest(contest()).await.unwrap();
        for (id, kind) in [("solve", v1::ProblemKind::Solve), ("valid", v1::ProblemKind::Valid)] {
            let tests = requests::tests(id, oracle.problems[id].revision());
            judge.admin.add_problem(problem(id, kind), tests).await.unwrap();
        }
        judge.tokens = judge.admin.enrol(&CONTESTANTS, v1::Role::Contestant).await.unwrap();
        judge.add_runner().await;
        Self { judge, oracle, previews: Previews::default() }
    }

    async fn take(&mut self, step: &Step) -> Result<(), Disagreement> {
        let admin = self.judge.admin.clone();
        match *step {
            Step::Submit(ref attempt) => self.submit(attempt).await?,
            Step::ReplaceTests { problem, ref revision } => self.replace_tests(problem, revision).await?,
            Step::ChangeProblem { problem, setting } => {
                admin.admin().update_problem(requests::update_problem(problem, setting)).await.unwrap();
                self.oracle.problem_mut(problem).change(setting);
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
            Step::ExtendAll { seconds } => self.extend_all(seconds).await?,
            Step::MoveBonus => {
                admin.move_bonus().await;
                self.oracle.move_bonus();
            }
            Step::Withdraw(problem) => {
                admin.withdraw(problem, false).await;
                self.oracle.withdraw(problem);
            }
            Step::BringBack(problem) => {
                admin.withdraw(problem, true).await;
                self.oracle.bring_back(problem);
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
            Step::Preview(rejudge) => self.preview(rejudge).await?,
            Step::ApplyPreview => self.apply_preview().await?,
            Step::Apply(rejudge) => self.apply_unnamed(rejudge).await?,
            // The server has been started again already, and nothing may change.
            Step::Outage(outage) => self.previews.note_outage(outage),
        }
        Ok(())
    }

    async fn replace_tests(&mut self, problem: &str, revision: &Revision) -> Result<(), Disagreement> {
        let before = self.oracle.clone();
        let request = requests::replace_tests(problem, before.problems[problem].revision(), revision);
        let reply = self.judge.admin.admin().replace_tests(request).await.unwrap().into_inner();
        self.oracle.replace_tests(problem, revision.clone());
        same("the outdated count", reply.outdated_count, self.oracle.outdated_count(problem))?;
        self.compare_with(&before).await.map_err(|moved| format!("new tests moved this: {moved}"))
    }

    async fn extend_all(&mut self, seconds: i64) -> Result<(), Disagreement> {
        // The API does not say what a negative length does to a shared clock.
        if seconds < 0 && self.oracle.duration.is_none() {
            return Ok(());
        }
        let reply = self.judge.admin.extend_all(seconds).await.map_err(reason);
        let expected = self.oracle.extend_all(seconds).map_err(String::from);
        same("the running windows", reply.clone().map(|reply| reply.window_count), expected)?;
        let Ok(reply) = reply else { return Ok(()) };
        same("the contest's end", reply.contest.unwrap().end_time, at(self.oracle.times.end))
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
        if let Err(refusal) = expected {
            self.oracle.cases.note(Case::Refusal(refusal));
        }
        same("the reply", reply, expected.map_err(String::from))
    }

    async fn submit(&mut self, attempt: &Attempt) -> Result<(), Disagreement> {
        let sender = match attempt.sender {
            Sender::Contestant => self.judge.by(attempt.contestant),
            Sender::Runner { .. } => self.judge.by("runner"),
        };
        self.judge.set_time(attempt.arrival);
        let reply = sender.submit(requests::submit(attempt, &self.oracle.problems[attempt.problem])).await;
        let reply = reply.map(|submission| submission.verdict()).map_err(reason);
        let expected = self.oracle.submit(attempt).map_err(|refusals| {
            let given = refusals.iter().find(|&&refusal| reply == Err(refusal.into()));
            *given.unwrap_or(&refusals[0])
        });
        self.oracle.cases.note(expected.map_or_else(Case::Refusal, Case::Verdict));
        same("the reply", reply, expected.map_err(String::from))
    }
}
