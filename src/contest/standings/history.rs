//! How one contestant's score grew over time.

use crate::contest::{Attempt, Cell, Contest, Moment, scoring::count_attempt};

pub(crate) struct ScoreStep {
    pub time: Moment,
    /// In the scoring rule's measure.
    pub score: u32,
}

/// A step for each of `attempts` that raised the score. They must be in the order in which they count.
pub(crate) fn score_history(contest: &Contest, attempts: impl Iterator<Item = Attempt>) -> Vec<ScoreStep> {
    let measure = contest.settings.scoring.measure();
    let mut cells = vec![Cell::default(); contest.slot_count()];
    let mut steps = Vec::new();
    let mut highest = 0;
    for attempt in attempts {
        count_attempt(contest, &mut cells, attempt);
        let score = measure.of(&cells);
        if score > highest {
            steps.push(ScoreStep { time: attempt.order.time, score });
            highest = score;
        }
    }
    steps
}
