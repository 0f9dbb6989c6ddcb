//! Makes the steps of one contest from a seed.

mod attempts;
mod revisions;

use std::collections::BTreeMap;

use super::steps::{CONTESTANTS, Choices, Outage, PROBLEMS, Rejudge, Revision, Setting, Step, Target, Times};
use crate::support::v1::{Feedback, Scoring, Unanswered, Verdict};

pub const VERDICTS: [Verdict; 8] = [
    Verdict::Accepted,
    Verdict::WrongAnswer,
    Verdict::Incomplete,
    Verdict::Malformed,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::RuntimeError,
    Verdict::CompileError,
];

const STEPS_PER_CONTEST: usize = 100;

/// IOI scoring has the most rules, so it is chosen the most often.
const SCORINGS: [Scoring; 4] = [Scoring::Icpc, Scoring::Puzzle, Scoring::Ioi, Scoring::Ioi];

pub fn steps(seed: u64) -> Vec<Step> {
    let has_windows = seed % 3 == 2;
    let mut generator =
        Generator { has_windows, rng: fastrand::Rng::with_seed(seed), now: 0, revisions: BTreeMap::new() };
    let mut steps = generator.opening();
    while steps.len() < STEPS_PER_CONTEST {
        steps.extend(generator.next_steps());
    }
    // The contest may well be over by now.
    steps.push(Step::Unfreeze);
    steps
}

struct Generator {
    rng: fastrand::Rng,
    now: i64,
    has_windows: bool,
    revisions: BTreeMap<&'static str, Revision>,
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn percent(&mut self, chance: u32) -> bool {
        self.rng.u32(..100) < chance
    }

    fn opening(&mut self) -> Vec<Step> {
        let feedback = self.pick(&[Feedback::Full, Feedback::VerdictOnly]);
        let mut steps = vec![
            Step::ChangeScoring(self.pick(&SCORINGS)),
            Step::ChangeTimes(self.times()),
            Step::ChangeProblem { problem: "solve", setting: Setting::Feedback(feedback) },
        ];
        for problem in PROBLEMS {
            steps.push(self.first_tests(problem));
            steps.push(Step::ChangeProblem { problem, setting: self.max_tries() });
        }
        if self.has_windows {
            steps.push(self.duration());
        }
        steps.push(Step::ChangeBonus(3));
        steps
    }

    fn duration(&mut self) -> Step {
        Step::ChangeDuration(Some(self.pick(&[150, 300, 450, 900])))
    }

    fn next_steps(&mut self) -> Vec<Step> {
        let problem = self.pick(&PROBLEMS);
        match self.rng.u32(..100) {
            0..8 => {
                let mut steps = vec![self.corrected_tests(problem)];
                steps.extend(self.rejudge_steps(problem));
                steps
            }
            8..17 => self.rejudge_steps(problem),
            17..19 => self.around_other_steps(Step::Withdraw(problem), Step::BringBack(problem)),
            19..20 => vec![
                self.corrected_tests(problem),
                Step::Withdraw(problem),
                Step::Apply(Rejudge { target: Target::AllProblems, choices: self.choices() }),
                Step::BringBack(problem),
            ],
            20..22 => self.bonus_steps(),
            _ => vec![self.step()],
        }
    }

    fn around_other_steps(&mut self, first: Step, last: Step) -> Vec<Step> {
        let mut steps = vec![first];
        for _ in 0..self.rng.usize(..3) {
            steps.extend(self.next_steps());
        }
        if self.percent(25) {
            steps.push(self.outage());
        }
        steps.push(last);
        steps
    }

    fn rejudge_steps(&mut self, problem: &'static str) -> Vec<Step> {
        let target = self.pick(&[Target::AllProblems, Target::Problem(problem)]);
        let rejudge = Rejudge { target, choices: self.choices() };
        let take_off = Rejudge { target: Target::LastOverride, ..rejudge };
        match self.rng.u32(..20) {
            0..8 => self.around_other_steps(Step::Preview(rejudge), Step::ApplyPreview),
            8..11 => self.around_other_steps(Step::Preview(rejudge), Step::Apply(rejudge)),
            11..14 => vec![Step::Preview(rejudge), Step::ApplyPreview],
            14..17 => vec![Step::Apply(rejudge)],
            17..19 => vec![Step::Apply(take_off)],
            _ => self.around_other_steps(Step::Preview(take_off), Step::ApplyPreview),
        }
    }

    fn choices(&mut self) -> Choices {
        Choices {
            unanswered: self.pick(&[None, None, Some(Unanswered::Keep), Some(Unanswered::Fail)]),
            corrected_only: self.pick(&[None, None, Some(true), Some(false)]),
        }
    }

    /// Hardly anybody would solve every problem by chance, under the one scoring rule that has a bonus.
    fn bonus_steps(&mut self) -> Vec<Step> {
        let contestant = self.pick(&CONTESTANTS);
        let mut steps =
            vec![Step::ChangeScoring(Scoring::Puzzle), Step::Start { contestant, sender: self.sender() }];
        for problem in PROBLEMS {
            steps.push(Step::Submit(self.right_attempt(contestant, problem)));
        }
        steps.extend([self.clock_step(), self.clock_step()]);
        steps
    }

    fn clock_step(&mut self) -> Step {
        match self.rng.u32(..10) {
            0..3 => Step::ExtendAll { seconds: self.pick(&[-90, 90, 90, 600]) },
            3..5 => Step::MoveBonus,
            5..7 if self.has_windows => self.duration(),
            _ => Step::ChangeTimes(self.times()),
        }
    }

    fn window_step(&mut self) -> Step {
        let contestant = self.pick(&CONTESTANTS);
        match self.rng.u32(..20) {
            0..12 => Step::Start { contestant, sender: self.sender() },
            12..15 => Step::Extend { contestant, seconds: self.pick(&[-90, 90, 600]) },
            15 if self.percent(30) => Step::ChangeDuration(None),
            15 => Step::ChangeBonus(self.pick(&[0, 3, 10])),
            _ => self.clock_step(),
        }
    }

    fn outage(&mut self) -> Step {
        Step::Outage(self.pick(&[Outage::Restart, Outage::Kill]))
    }

    fn step(&mut self) -> Step {
        if self.has_windows && self.percent(25) {
            return self.window_step();
        }
        let problem = self.pick(&PROBLEMS);
        match self.rng.u32(..100) {
            0..60 => Step::Submit(self.attempt(problem)),
            60..65 => self.corrected_tests(problem),
            65..74 => Step::ChangeProblem { problem, setting: self.setting() },
            74..80 => Step::ChangeScoring(self.pick(&SCORINGS)),
            80..81 => Step::ChangePenalty(self.pick(&[0, 7, 20])),
            81..85 => self.clock_step(),
            85..88 => Step::Unfreeze,
            88..89 => Step::Disqualify(self.pick(&CONTESTANTS)),
            89..92 => Step::Reinstate(self.pick(&CONTESTANTS)),
            92..95 => Step::Override { age: self.rng.usize(..8), verdict: self.pick(&VERDICTS) },
            95..98 => Step::Override {
                age: self.rng.usize(..8),
                verdict: self.pick(&[Verdict::Accepted, Verdict::Accepted, Verdict::Void]),
            },
            _ => self.outage(),
        }
    }

    /// The clock reaches about 1200 in a contest. It moves in multiples of 30, so it often meets these
    /// times exactly.
    fn times(&mut self) -> Times {
        Times {
            start: self.pick(&[0, 0, 0, 0, 0, 90, 240]),
            freeze: self.pick(&[None, Some(300), Some(600)]).filter(|_| !self.has_windows),
            end: self.pick(&[720, 960, 3600, 3600]),
        }
    }

    fn max_tries(&mut self) -> Setting {
        Setting::MaxTries(self.pick(&[None, Some(0), Some(1), Some(2), Some(3), Some(5)]))
    }

    fn setting(&mut self) -> Setting {
        match self.rng.u32(..8) {
            0..2 => Setting::Points(self.pick(&[None, Some(1), Some(75), Some(250)])),
            2..4 => self.max_tries(),
            4..7 => Setting::TimeLimitMs(self.pick(&[1000, 2000, 3000])),
            _ => Setting::MemoryLimitMb(self.pick(&[32, 64, 128])),
        }
    }
}
