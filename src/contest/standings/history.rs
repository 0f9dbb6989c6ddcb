//! How one contestant's score grew over time.

use crate::contest::{Attempt, Contest, Moment, Participant, Score, scoring::Scorecard};

pub(crate) struct ScoreStep {
    pub time: Moment,
    /// Solves or points, whichever the scoring rule measures.
    pub score: u32,
}

/// Returns a step for each attempt that raised the score. `attempts` must be in the order in which they count.
pub(crate) fn score_history(
    contest: &Contest,
    participant: &Participant,
    attempts: impl Iterator<Item = Attempt>,
) -> Vec<ScoreStep> {
    let measure = contest.settings.scoring.measure();
    let mut scorecard = Scorecard::new(contest);
    let mut steps = Vec::new();
    let mut highest = 0;
    for attempt in attempts {
        scorecard.add(attempt);
        let score = Score::new(contest, participant, &scorecard.cells).in_measure(measure);
        if score > highest {
            steps.push(ScoreStep { time: attempt.order.time, score });
            highest = score;
        }
    }
    steps
}
