//! Takes each step of a rejudge of programs on a real server and in the oracle.

use std::collections::BTreeSet;

use tokio::task::JoinHandle;
use tonic::{Code, Status};

use super::{
    Case,
    oracle::{Oracle, Program, Rerun},
};
use crate::{
    model::{
        game::reason,
        jobs::LEASE_SECONDS,
        steps::{CONTESTANTS, Outage},
    },
    support::{
        Judge, in_time,
        programs::{PretendRunner, source_of, square_tests},
        v1::{self, Verdict, report_job_request::Report},
    },
};

/// A call of Rejudge that waits for the runs.
struct Call {
    purpose: Purpose,
    reply: JoinHandle<Result<v1::RejudgeResponse, Status>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Preview,
    Apply,
}

enum Preview {
    Holds { id: String, outage_since: Option<Outage> },
    Outdated { id: String },
}

pub struct Game {
    judge: Judge,
    oracle: Oracle,
    rng: fastrand::Rng,
    now: i64,
    call: Option<Call>,
    preview: Option<Preview>,
    pub(super) cases: BTreeSet<Case>,
}

impl Game {
    pub async fn start(rng: fastrand::Rng) -> Self {
        let judge = Judge::taking_programs().await;
        let mut game = Self {
            judge,
            oracle: Oracle::default(),
            rng,
            now: 0,
            call: None,
            preview: None,
            cases: BTreeSet::new(),
        };
        for _ in 0..3 {
            game.hand_in().await;
        }
        game
    }

    fn runner(&self) -> PretendRunner {
        self.judge.admin.as_runner("one")
    }

    /// A program's source is its place in the oracle's list.
    fn program_of(&mut self, job: &v1::Job) -> &mut Program {
        &mut self.oracle.programs[source_of(job).parse::<usize>().unwrap()]
    }

    fn note_if_runs_are_stored(&mut self, case: Case) {
        if self.oracle.state().finished_count > 0 {
            self.cases.insert(case);
        }
    }

    async fn run_by_chance(&mut self, mut job: v1::Job) -> Verdict {
        let (source, verdict) =
            if self.rng.bool() { ("right", Verdict::Accepted) } else { ("echo", Verdict::WrongAnswer) };
        job.program.as_mut().unwrap().source = source.into();
        self.runner().finish(&job).await.unwrap();
        verdict
    }

    pub async fn hand_in(&mut self) {
        let contestant = self.rng.choice(CONTESTANTS).unwrap();
        let source = self.oracle.programs.len().to_string();
        let id = self.judge.hand_in(contestant, &source).await;
        let job = self.runner().claim().await;
        assert_eq!(source_of(&job), source, "a new program goes before a rejudge");
        let verdict = self.run_by_chance(job).await;
        self.oracle.programs.push(Program { id, verdict, is_outdated: false, rerun: Rerun::NotAsked });
    }

    pub async fn replace_tests(&mut self) {
        self.note_if_runs_are_stored(Case::RunsDroppedByNewTests);
        self.judge.admin.replace_tests("P", square_tests(&[7, self.rng.u64(8..1000)])).await;
        self.oracle.replace_tests();
        if let Some(Preview::Holds { id, .. } | Preview::Outdated { id }) = self.preview.take() {
            self.preview = Some(Preview::Outdated { id });
        }
        self.expect_call_aborted().await;
    }

    pub async fn cancel(&mut self) {
        self.note_if_runs_are_stored(Case::RunsDroppedByCancel);
        let request = v1::CancelRejudgeRequest { contest_id: "c".into(), ..Default::default() };
        self.judge.admin.admin().cancel_rejudge(request).await.unwrap();
        self.oracle.drop_runs();
        self.preview = None;
        self.expect_call_aborted().await;
    }

    async fn expect_call_aborted(&mut self) {
        let Some(call) = self.call.take() else { return };
        assert_eq!(call.reply.await.unwrap().unwrap_err().code(), Code::Aborted);
    }

    pub async fn ask(&mut self) {
        // Nothing would show when a repeated call has arrived, so the next step could overtake the call.
        if self.oracle.waiting_count() > 0 {
            return;
        }
        let purpose =
            if self.preview.is_none() && self.rng.u32(..3) == 0 { Purpose::Apply } else { Purpose::Preview };
        // A rejudge is refused unless a runner has called lately.
        self.runner().renew(&[]).await;
        let admin = self.judge.admin.clone();
        let request = v1::RejudgeRequest { dry_run: purpose == Purpose::Preview, ..Default::default() };
        let reply = tokio::spawn(async move { admin.rejudge_with(request).await });
        self.oracle.ask();
        let arrival =
            async { while !reply.is_finished() && self.judge.admin.queue().await.rejudge_count == 0 {} };
        in_time("the rejudge to begin", arrival).await;
        self.call = Some(Call { purpose, reply });
        self.take_reply_if_due().await;
    }

    async fn take_reply_if_due(&mut self) {
        let Some(call) = self.call.take_if(|_| self.oracle.waiting_count() == 0) else { return };
        let reply = call.reply.await.unwrap().unwrap();
        self.check_report(reply.report.unwrap());
        match call.purpose {
            Purpose::Preview => {
                self.preview = Some(Preview::Holds { id: reply.preview_id, outage_since: None })
            }
            Purpose::Apply => {
                self.oracle.apply();
                self.cases.insert(Case::AppliedByWaitingCall);
            }
        }
    }

    fn check_report(&self, mut report: v1::RejudgeReport) {
        let mut changes: Vec<_> =
            report.verdict_changes.iter().map(|one| (one.submission_id, one.new_verdict())).collect();
        changes.sort();
        report.skipped.sort_by_key(|skipped| skipped.submission_id);
        assert_eq!(changes, self.oracle.changes());
        assert_eq!(report.skipped, self.oracle.skipped());
    }

    async fn claim(&mut self) -> Option<v1::Job> {
        if self.oracle.waiting_count() == 0 {
            return None;
        }
        let job = self.runner().claim().await;
        let rerun = self.program_of(&job).rerun;
        assert!(matches!(rerun, Rerun::Waiting { .. }), "a program was handed out that is {rerun:?}");
        Some(job)
    }

    pub async fn finish_a_run(&mut self) {
        let Some(job) = self.claim().await else { return };
        let verdict = self.run_by_chance(job.clone()).await;
        self.program_of(&job).rerun = Rerun::Finished(verdict);
        self.take_reply_if_due().await;
    }

    pub async fn finish_the_runs(&mut self) {
        while self.oracle.waiting_count() > 0 {
            self.finish_a_run().await;
        }
    }

    pub async fn lose_the_runner(&mut self) {
        let Some(job) = self.claim().await else { return };
        // No call shows just when a last lost lease makes the judge give up.
        if self.program_of(&job).is_at_last_fault() {
            return self.report_fault(&job).await;
        }
        self.now += LEASE_SECONDS;
        self.judge.set_time(self.now);
        assert_eq!(self.runner().renew(&[job.lease]).await, [job.lease]);
        self.program_of(&job).note_fault();
        self.note_if_runs_are_stored(Case::RunsKeptThroughLostRunner);
    }

    pub async fn report_faults(&mut self) {
        for _ in 0..self.rng.u32(1..=3) {
            let Some(job) = self.claim().await else { return };
            self.report_fault(&job).await;
        }
    }

    async fn report_fault(&mut self, job: &v1::Job) {
        self.runner().report(job, Report::Fault("broken".into())).await.unwrap();
        self.program_of(job).note_fault();
        if self.program_of(job).rerun == Rerun::GivenUp {
            self.cases.insert(Case::GivenUp);
        }
        self.take_reply_if_due().await;
    }

    pub async fn hang_up(&mut self) {
        let Some(call) = self.call.take() else { return };
        call.reply.abort();
        assert!(call.reply.await.unwrap_err().is_cancelled());
        self.note_if_runs_are_stored(Case::RunsKeptThroughHangUp);
    }

    /// The server goes down while a runner holds a job, if one waits.
    pub async fn suffer(mut self, outage: Outage) -> Self {
        self.hang_up().await;
        self.claim().await;
        self.judge = outage.befall(self.judge).await;
        self.oracle.restart();
        self.note_if_runs_are_stored(Case::RunsKeptThrough(outage));
        if let Some(Preview::Holds { outage_since, .. }) = &mut self.preview {
            *outage_since = Some(outage);
        }
        self
    }

    pub async fn apply_preview(&mut self) {
        if self.oracle.waiting_count() > 0 {
            return;
        }
        let applying = |preview_id| v1::RejudgeRequest { preview_id, ..Default::default() };
        match self.preview.take() {
            Some(Preview::Holds { id, outage_since }) => {
                let reply = self.judge.admin.rejudge_with(applying(id)).await.unwrap();
                self.check_report(reply.report.unwrap());
                self.oracle.apply();
                self.cases.insert(outage_since.map_or(Case::AppliedById, Case::AppliedAfter));
            }
            Some(Preview::Outdated { id }) => {
                let refusal = self.judge.admin.rejudge_with(applying(id.clone())).await.unwrap_err();
                assert_eq!(reason(refusal), "PREVIEW_OUTDATED");
                self.preview = Some(Preview::Outdated { id });
                self.cases.insert(Case::PreviewOutdated);
            }
            None => {}
        }
    }

    pub async fn compare(&self) {
        assert_eq!(self.judge.admin.verdicts().await, self.oracle.verdicts());
        let queue = self.judge.admin.queue().await;
        assert_eq!(queue.rejudge_count, self.oracle.waiting_count());
        let idle = v1::RejudgeState { problem_id: "P".into(), ..Default::default() };
        assert_eq!(queue.rejudges.first().unwrap_or(&idle), &self.oracle.state());
    }
}
