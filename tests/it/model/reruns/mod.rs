//! Random histories of a rejudge of programs, through hang-ups, lost runners, restarts and kills.
//!
//! Every run ends by chance, as a run near a limit does. So a finished run that was lost or repeated would show.

mod game;
mod oracle;

use std::collections::BTreeSet;

use self::game::Game;
use super::{chosen_seeds, steps::Outage};

const STEPS_PER_HISTORY: usize = 70;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Case {
    RunsKeptThroughHangUp,
    RunsKeptThroughLostRunner,
    RunsKeptThrough(Outage),
    RunsDroppedByCancel,
    RunsDroppedByNewTests,
    GivenUp,
    AppliedByWaitingCall,
    AppliedById,
    AppliedAfter(Outage),
    PreviewOutdated,
}

async fn play(seed: u64) -> BTreeSet<Case> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut game = Game::start(rng.fork()).await;
    for _ in 0..STEPS_PER_HISTORY {
        match rng.u32(..100) {
            0..2 => game.hand_in().await,
            2..7 => game.replace_tests().await,
            7..9 => game.cancel().await,
            9..26 => game.ask().await,
            26..56 => game.finish_a_run().await,
            56..61 => game.lose_the_runner().await,
            61..68 => game.report_faults().await,
            68..72 => game.hang_up().await,
            72..80 => game = game.suffer(Outage::Restart).await,
            80..88 => game = game.suffer(Outage::Kill).await,
            88..96 => game.apply_preview().await,
            _ => {
                game.finish_the_runs().await;
                game.ask().await;
                game.finish_the_runs().await;
                game = game.suffer(rng.choice([Outage::Restart, Outage::Kill]).unwrap()).await;
                game.apply_preview().await;
            }
        }
        game.compare().await;
    }
    game.cases
}

#[tokio::test]
async fn a_rejudge_runs_each_program_once_and_applies_just_those_runs() {
    let mut occurred = BTreeSet::new();
    for seed in chosen_seeds().unwrap_or(0..8) {
        println!("Playing seed {seed}.");
        occurred.extend(play(seed).await);
    }
    let required = [
        Case::RunsKeptThroughHangUp,
        Case::RunsKeptThroughLostRunner,
        Case::RunsKeptThrough(Outage::Restart),
        Case::RunsKeptThrough(Outage::Kill),
        Case::RunsDroppedByCancel,
        Case::RunsDroppedByNewTests,
        Case::GivenUp,
        Case::AppliedByWaitingCall,
        Case::AppliedById,
        Case::AppliedAfter(Outage::Restart),
        Case::AppliedAfter(Outage::Kill),
        Case::PreviewOutdated,
    ];
    if chosen_seeds().is_none() {
        assert_eq!(occurred, required.into());
    }
}
