//! Random histories of the program queue, in which a runner claims jobs, keeps or loses its leases, and reports.
//!
//! Whatever happens, each program is judged exactly once, and only a third lost lease makes it a judge error.

use std::collections::{BTreeMap, BTreeSet};

use tonic::Code;

use super::steps::CONTESTANTS;
use crate::support::{
    Judge,
    programs::{PretendRunner, source_of},
    v1::{self, Verdict},
};

pub const LEASE_SECONDS: i64 = 15;
const LOST_LEASES_FOR_JUDGE_ERROR: u32 = 3;
const STEPS_PER_HISTORY: usize = 70;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Case {
    JudgedAfterLostLease,
    KeptByRenewal,
    LateReport,
    JudgeError,
    OverriddenWhileRunning,
    RestartWhileRunning,
}

struct Program {
    id: i64,
    contestant: &'static str,
    verdict_when_run: Verdict,
    verdict: Verdict,
    lost_leases: u32,
}

impl Program {
    fn is_given_up(&self) -> bool {
        self.lost_leases >= LOST_LEASES_FOR_JUDGE_ERROR
    }
}

struct Lease {
    job: v1::Job,
    claimed_at: i64,
    ends_at: i64,
}

struct Game {
    judge: Judge,
    rng: fastrand::Rng,
    now: i64,
    /// By their sources, which all differ.
    programs: BTreeMap<String, Program>,
    leases: Vec<Lease>,
    lost_jobs: Vec<v1::Job>,
    cases: BTreeSet<Case>,
}

impl Game {
    fn runner(&self) -> PretendRunner {
        self.judge.admin.as_runner("one")
    }

    fn program_of(&mut self, job: &v1::Job) -> &mut Program {
        self.programs.get_mut(&source_of(job)).unwrap()
    }

    async fn hand_in(&mut self) {
        let contestant = CONTESTANTS[self.rng.usize(..CONTESTANTS.len())];
        let (behaviour, verdict_when_run) = if self.rng.u32(..4) == 0 {
            ("right", Verdict::Accepted)
        } else {
            ("echo", Verdict::WrongAnswer)
        };
        let source = format!("{behaviour} {}", self.programs.len());
        let id = self.judge.hand_in(contestant, &source).await;
        let program = Program { id, contestant, verdict_when_run, verdict: Verdict::Pending, lost_leases: 0 };
        self.programs.insert(source, program);
    }

    /// The sources of the jobs that the runner may be given now. It may hold only one job that has lost a lease.
    fn claimable(&self) -> BTreeSet<String> {
        let held: Vec<_> = self.leases.iter().map(|lease| source_of(&lease.job)).collect();
        let holds_a_suspect = held.iter().any(|source| self.programs[source].lost_leases > 0);
        let may_be_given = |(source, program): &(&String, &Program)| {
            let is_waiting = program.verdict == Verdict::Pending && !held.contains(source);
            is_waiting && !program.is_given_up() && (program.lost_leases == 0 || !holds_a_suspect)
        };
        self.programs.iter().filter(may_be_given).map(|(source, _)| source.clone()).collect()
    }

    async fn claim(&mut self) {
        // A claim would otherwise wait for a job.
        if self.claimable().is_empty() {
            self.hand_in().await;
        }
        let job = self.runner().claim().await;
        assert!(self.claimable().contains(&source_of(&job)), "`{}` was handed out", source_of(&job));
        self.leases.push(Lease { job, claimed_at: self.now, ends_at: self.now + LEASE_SECONDS });
    }

    async fn finish(&mut self) {
        let Some(Lease { job, claimed_at, .. }) = self.leases.pop() else { return };
        self.runner().finish(&job).await.unwrap();
        let program = self.program_of(&job);
        program.verdict = program.verdict_when_run;
        if program.lost_leases > 0 {
            self.cases.insert(Case::JudgedAfterLostLease);
        }
        if self.now >= claimed_at + LEASE_SECONDS {
            self.cases.insert(Case::KeptByRenewal);
        }
        self.lost_jobs.push(job);
    }

    async fn renew(&mut self) {
        let lost: Vec<_> = self.lost_jobs.iter().map(|job| job.lease).collect();
        let all: Vec<_> = self.leases.iter().map(|lease| lease.job.lease).chain(lost.clone()).collect();
        assert_eq!(self.runner().renew(&all).await, lost);
        for lease in &mut self.leases {
            lease.ends_at = self.now + LEASE_SECONDS;
        }
    }

    fn wait(&mut self, seconds: i64) {
        self.now += seconds;
        self.judge.set_time(self.now);
        let now = self.now;
        for Lease { job, .. } in self.leases.extract_if(.., |lease| lease.ends_at <= now).collect::<Vec<_>>()
        {
            self.program_of(&job).lost_leases += 1;
            self.lost_jobs.push(job);
        }
    }

    async fn report_late(&mut self) {
        let Some(job) = self.rng.choice(&self.lost_jobs) else { return };
        assert_eq!(self.runner().finish(job).await.unwrap_err().code(), Code::Aborted);
        self.cases.insert(Case::LateReport);
    }

    async fn override_a_running_job(&mut self) {
        let Some(Lease { job, .. }) = self.leases.pop() else { return };
        let program = self.program_of(&job);
        program.verdict = Verdict::TimeLimit;
        let id = program.id;
        self.judge.admin.overrule(id, Verdict::TimeLimit).await;
        self.lost_jobs.push(job);
        self.cases.insert(Case::OverriddenWhileRunning);
    }

    /// Leases and their losses are only in memory.
    async fn restart(mut self) -> Self {
        self.judge = self.judge.restart().await;
        self.cases.extend(self.leases.first().map(|_| Case::RestartWhileRunning));
        self.lost_jobs.extend(self.leases.drain(..).map(|lease| lease.job));
        self.programs.values_mut().for_each(|program| program.lost_leases = 0);
        self
    }

    async fn compare(&mut self) {
        let listed = self.judge.admin.submissions().await;
        assert_eq!(listed.len(), self.programs.len());
        for program in self.programs.values_mut() {
            let verdict = listed.iter().find(|one| one.id == program.id).unwrap().verdict();
            // The judge gives a job up when its turn comes.
            if verdict == Verdict::JudgeError && program.is_given_up() {
                program.verdict = verdict;
                self.cases.insert(Case::JudgeError);
            }
            assert_eq!(verdict, program.verdict, "submission {}", program.id);
        }
        for row in self.judge.admin.board().await.rows {
            let own = self.programs.values().filter(|program| program.contestant == row.participant_id);
            let has_solved = own.map(|program| program.verdict).any(|verdict| verdict == Verdict::Accepted);
            assert_eq!(row.solved, u32::from(has_solved));
        }
    }

    /// A sound runner empties the queue, whatever has gone before.
    async fn drain(&mut self) {
        for _ in 0..2 * STEPS_PER_HISTORY {
            while !self.leases.is_empty() {
                self.finish().await;
            }
            self.compare().await;
            if self.programs.values().all(|program| program.verdict != Verdict::Pending) {
                return;
            }
            self.claim().await;
        }
        panic!("a program stays pending");
    }
}

async fn play(seed: u64) -> BTreeSet<Case> {
    let mut game = Game {
        judge: Judge::taking_programs().await,
        rng: fastrand::Rng::with_seed(seed),
        now: 0,
        programs: BTreeMap::new(),
        leases: Vec::new(),
        lost_jobs: Vec::new(),
        cases: BTreeSet::new(),
    };
    for _ in 0..STEPS_PER_HISTORY {
        match game.rng.u32(..100) {
            0..6 => game.hand_in().await,
            6..36 => game.claim().await,
            36..50 => game.finish().await,
            50..62 => game.renew().await,
            62..76 => game.wait(LEASE_SECONDS - 1),
            76..90 => game.wait(LEASE_SECONDS),
            90..95 => game.report_late().await,
            95..98 => game.override_a_running_job().await,
            _ => game = game.restart().await,
        }
        game.compare().await;
    }
    game.drain().await;
    for program in game.programs.values() {
        let judgements = game.judge.admin.submission(program.id).await.unwrap().judgements;
        let verdicts: Vec<_> =
            judgements.iter().map(v1::Judgement::verdict).filter(|&one| one != Verdict::Pending).collect();
        assert_eq!(verdicts, [program.verdict], "submission {}", program.id);
    }
    game.cases
}

#[tokio::test]
async fn each_program_is_judged_once_through_lost_leases_and_restarts() {
    let mut occurred = BTreeSet::new();
    for seed in 0..10 {
        println!("Playing seed {seed}.");
        occurred.extend(play(seed).await);
    }
    let required = [
        Case::JudgedAfterLostLease,
        Case::KeptByRenewal,
        Case::LateReport,
        Case::JudgeError,
        Case::OverriddenWhileRunning,
        Case::RestartWhileRunning,
    ];
    assert_eq!(occurred, required.into());
}
