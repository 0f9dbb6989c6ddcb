//! Makes random submissions.

use std::collections::BTreeMap;

use super::Generator;
use crate::model::steps::{Answer, Attempt, Behaviour, CONTESTANTS, Run, Sender, Work};

impl Generator {
    pub(super) fn sender(&mut self) -> Sender {
        match self.rng.u32(..10) {
            0..6 => Sender::Contestant,
            6..8 => Sender::Runner { backdated_to: None },
            _ => Sender::Runner { backdated_to: Some(30 * self.rng.i64(0..=self.now / 30)) },
        }
    }

    pub(super) fn attempt(&mut self, problem: &'static str) -> Attempt {
        self.now += self.pick(&[0, 30, 30, 60]);
        let sender = self.sender();
        let work = match self.rng.u32(..10) {
            0 if sender != Sender::Contestant => Work::CompileError,
            0..4 => self.typed(problem),
            _ => self.runs(problem),
        };
        Attempt { arrival: self.now, contestant: self.pick(&CONTESTANTS), problem, sender, work }
    }

    pub(super) fn right_attempt(&self, contestant: &'static str, problem: &'static str) -> Attempt {
        let answers = self.revisions[problem].tests.iter().map(|test| (test.puzzle.board, Answer::Right));
        let work = Work::Typed(answers.collect());
        Attempt { arrival: self.now, contestant, problem, sender: Sender::Contestant, work }
    }

    fn typed(&mut self, problem: &str) -> Work {
        let mut answers = BTreeMap::new();
        for test in self.revisions[problem].tests.clone() {
            if self.percent(88) {
                answers.insert(test.puzzle.board, self.answer(problem));
            }
        }
        Work::Typed(answers)
    }

    fn runs(&mut self, problem: &str) -> Work {
        let stops_at_a_failure = self.percent(50);
        let mut runs = BTreeMap::new();
        for test in self.revisions[problem].tests.clone() {
            if self.percent(6) {
                continue;
            }
            let run = Run { output: self.answer(problem), behaviour: self.behaviour() };
            runs.insert(test.puzzle.board, run);
            let ran_well = matches!(run.behaviour, Behaviour::Quick | Behaviour::JustInside);
            if stops_at_a_failure && !(ran_well && run.output == Answer::Right) {
                break;
            }
        }
        Work::Runs(runs)
    }

    fn answer(&mut self, problem: &str) -> Answer {
        match self.rng.u32(..100) {
            0..70 => Answer::Right,
            70..80 if problem == "solve" => Answer::SolvesOtherEdition,
            80..87 if problem == "solve" => Answer::Incomplete,
            70..93 => Answer::Wrong,
            _ => Answer::Unreadable,
        }
    }

    fn behaviour(&mut self) -> Behaviour {
        match self.rng.u32(..100) {
            0..55 => Behaviour::Quick,
            55..72 => Behaviour::JustInside,
            72..77 => Behaviour::Slow,
            77..80 => Behaviour::SlowAndGreedy,
            80..87 => Behaviour::KilledForTime,
            87..92 => Behaviour::KilledForMemory,
            _ => Behaviour::Crashed,
        }
    }
}
