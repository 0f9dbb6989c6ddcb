//! What `docs/scoring.md` says of the runs that a rejudge stores.

use crate::support::v1::{self, SkipReason, Verdict};

const FAULTS_TO_GIVE_UP: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rerun {
    NotAsked,
    Waiting { faults: u32 },
    Finished(Verdict),
    GivenUp,
}

pub struct Program {
    pub id: i64,
    pub verdict: Verdict,
    pub is_outdated: bool,
    pub rerun: Rerun,
}

impl Program {
    pub fn is_at_last_fault(&self) -> bool {
        self.rerun == Rerun::Waiting { faults: FAULTS_TO_GIVE_UP - 1 }
    }

    pub fn note_fault(&mut self) {
        self.rerun = match self.rerun {
            _ if self.is_at_last_fault() => Rerun::GivenUp,
            Rerun::Waiting { faults } => Rerun::Waiting { faults: faults + 1 },
            other => other,
        };
    }
}

#[derive(Default)]
pub struct Oracle {
    pub programs: Vec<Program>,
}

impl Oracle {
    fn count(&self, is_counted: impl Fn(&Program) -> bool) -> u32 {
        self.programs.iter().filter(|program| is_counted(program)).count() as u32
    }

    pub fn waiting_count(&self) -> u32 {
        self.count(|program| matches!(program.rerun, Rerun::Waiting { .. }))
    }

    pub fn state(&self) -> v1::RejudgeState {
        let program_count = self.count(|program| program.rerun != Rerun::NotAsked);
        v1::RejudgeState {
            problem_id: "P".into(),
            outdated_count: self.count(|program| program.is_outdated),
            program_count,
            finished_count: program_count - self.waiting_count(),
        }
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        self.programs.iter().map(|program| program.verdict).collect()
    }

    pub fn ask(&mut self) {
        for program in self
            .programs
            .iter_mut()
            .filter(|program| matches!(program.rerun, Rerun::NotAsked | Rerun::GivenUp))
        {
            program.rerun = Rerun::Waiting { faults: 0 };
        }
    }

    /// Faults are only in memory.
    pub fn restart(&mut self) {
        for program in &mut self.programs {
            if let Rerun::Waiting { faults } = &mut program.rerun {
                *faults = 0;
            }
        }
    }

    pub fn drop_runs(&mut self) {
        self.programs.iter_mut().for_each(|program| program.rerun = Rerun::NotAsked);
    }

    pub fn replace_tests(&mut self) {
        self.programs.iter_mut().for_each(|program| program.is_outdated = true);
        self.drop_runs();
    }

    /// Each submission whose verdict the stored runs change, with the new verdict.
    pub fn changes(&self) -> Vec<(i64, Verdict)> {
        let change = |program: &Program| match program.rerun {
            Rerun::Finished(verdict) if verdict != program.verdict => Some((program.id, verdict)),
            _ => None,
        };
        self.programs.iter().filter_map(change).collect()
    }

    pub fn skipped(&self) -> Vec<v1::SkippedSubmission> {
        let given_up = self.programs.iter().filter(|program| program.rerun == Rerun::GivenUp);
        given_up
            .map(|program| v1::SkippedSubmission {
                submission_id: program.id,
                reason: SkipReason::JudgeError.into(),
            })
            .collect()
    }

    pub fn apply(&mut self) {
        for program in &mut self.programs {
            if let Rerun::Finished(verdict) = program.rerun {
                program.verdict = verdict;
                program.is_outdated = false;
            }
        }
        self.drop_runs();
    }
}
