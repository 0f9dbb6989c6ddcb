//! Random contests on a real server, held against an oracle of `docs/scoring.md` after every step.
//!
//! A failure prints its seed, and a short sequence of steps that still fails. Set `MODEL_SEEDS=0..500` to play
//! more contests, or `MODEL_SEEDS=7..8` to play one again.

mod game;
mod jobs;
mod oracle;
mod random;
mod requests;
mod steps;

use std::{collections::BTreeSet, ops::Range};

use self::{
    game::{Case, Disagreement, play},
    steps::Step,
};
use crate::support::v1::SkipReason;

const USUAL_SEEDS: Range<u64> = 0..18;

#[tokio::test]
async fn random_contests_follow_the_written_rules_through_every_correction() {
    let chosen_seeds = chosen_seeds();
    let mut occurred = BTreeSet::new();
    for seed in chosen_seeds.clone().unwrap_or(USUAL_SEEDS) {
        // A call that fails outright panics, and this line then names its seed.
        println!("Playing seed {seed}.");
        let steps = random::steps(seed);
        match play(&steps).await {
            Ok(cases) => occurred.extend(cases),
            Err(disagreement) => panic!("Seed {seed} fails.\n{}", explain(steps, disagreement).await),
        }
    }
    if chosen_seeds.is_none() {
        let missed: Vec<_> = required_cases().into_iter().filter(|case| !occurred.contains(case)).collect();
        assert_eq!(missed, [], "these cases never occurred");
    }
}

fn chosen_seeds() -> Option<Range<u64>> {
    let text = std::env::var("MODEL_SEEDS").ok()?;
    let (first, end) = text.split_once("..").expect("MODEL_SEEDS should be a range such as 0..500");
    Some(first.parse().unwrap()..end.parse().unwrap())
}

fn required_cases() -> Vec<Case> {
    let mut cases = vec![
        Case::Refusal("NO_TRIES_LEFT"),
        Case::Refusal("DISQUALIFIED"),
        Case::Refusal("NOT_STARTED"),
        Case::Skip(SkipReason::Overridden),
        Case::Skip(SkipReason::InputChanged),
        Case::Skip(SkipReason::TestsNotRun),
        Case::Skip(SkipReason::NoTriesLeft),
        Case::PartlyGraded,
        Case::RejudgeChangedVerdict,
        Case::RejudgeChangedOnlyPoints,
        Case::RejudgeChangedRank,
        Case::Practice,
        Case::Pending,
        Case::LiftedFreeze,
        Case::Bonus,
        Case::Withheld,
        Case::ShownAfterWindow,
        Case::CutShort,
        Case::CountedInExtension,
    ];
    cases.extend(random::VERDICTS.map(Case::Verdict));
    cases
}

/// Leaves out every step that the failure does not need, and lists the rest.
async fn explain(mut steps: Vec<Step>, mut disagreement: Disagreement) -> String {
    for index in (0..steps.len()).rev() {
        let mut fewer = steps.clone();
        fewer.remove(index);
        if let Err(remaining) = play(&fewer).await {
            steps = fewer;
            disagreement = remaining;
        }
    }
    let mut text = String::new();
    for (index, step) in steps.iter().enumerate() {
        text += &format!("{index}: {step:?}\n");
    }
    text + &disagreement
}
