//! Random contests on a real server, held against an oracle of `docs/scoring.md` after every step.
//!
//! A failure prints its seed, and a short sequence of steps that still fails. Set `MODEL_SEEDS=0..500` to play
//! more contests, or `MODEL_SEEDS=7..8` to play one again.

mod boards;
mod cases;
mod game;
mod jobs;
mod oracle;
mod random;
mod requests;
mod reruns;
mod steps;

use std::ops::Range;

use self::{
    cases::Tally,
    game::{Disagreement, play},
    steps::Step,
};

const USUAL_SEEDS: Range<u64> = 0..15;

#[tokio::test]
async fn random_contests_follow_the_written_rules_through_every_correction() {
    let chosen_seeds = chosen_seeds();
    let mut occurred = Tally::default();
    for seed in chosen_seeds.clone().unwrap_or(USUAL_SEEDS) {
        // A call that fails outright panics, and this line then names its seed.
        println!("Playing seed {seed}.");
        let steps = random::steps(seed);
        match play(&steps).await {
            Ok(cases) => occurred.add(cases),
            Err(disagreement) => panic!("Seed {seed} fails.\n{}", explain(steps, disagreement).await),
        }
    }
    println!("{occurred:?}");
    if chosen_seeds.is_none() {
        assert_eq!(occurred.missed(), [], "these cases never occurred");
    }
}

fn chosen_seeds() -> Option<Range<u64>> {
    let text = std::env::var("MODEL_SEEDS").ok()?;
    let (first, end) = text.split_once("..").expect("MODEL_SEEDS should be a range such as 0..500");
    Some(first.parse().unwrap()..end.parse().unwrap())
}

/// Leaves out every step that the failure does not need, and lists the rest.
async fn explain(mut steps: Vec<Step>, mut disagreement: Disagreement) -> String {
    // Long stretches go first, since each trial plays a whole contest.
    for length in [16, 4, 1] {
        for first in (0..steps.len()).step_by(length).rev() {
            let mut fewer = steps.clone();
            fewer.drain(first..steps.len().min(first + length));
            if let Err(remaining) = play(&fewer).await {
                steps = fewer;
                disagreement = remaining;
            }
        }
    }
    let mut text = String::new();
    for (index, step) in steps.iter().enumerate() {
        text += &format!("{index}: {step:?}\n");
    }
    text + &disagreement
}
