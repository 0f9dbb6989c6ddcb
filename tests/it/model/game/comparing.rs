//! Reads the server's state, and holds it against the oracle's.

use std::fmt::Debug;

use tonic::Status;
use tonic_types::StatusExt;

use super::{Disagreement, Game};
use crate::model::{
    cases::Case,
    oracle::{Oracle, Scope, View},
};

impl Game {
    pub(super) async fn compare(&mut self, contestant: &str) -> Result<(), Disagreement> {
        self.compare_with(&self.oracle).await?;
        let own = self.judge.by(contestant).submissions().await;
        same_list("a contestant's own submissions", &own, &self.oracle.listing_for(contestant))?;

        let board = self.judge.by(contestant).board().await;
        same_list("a contestant's leaderboard", &board.rows, &self.oracle.leaderboard_for(Some(contestant)))?;

        if self.oracle.duration.is_some()
            && let Some(window) = self.oracle.window_message(contestant)
        {
            // A second start only reads the window.
            same(
                "a contestant's window",
                self.judge.by(contestant).start().await.map_err(reason),
                Ok(window),
            )?;
        }

        let rejudges = self.judge.admin.queue().await.rejudges;
        // A withdrawn problem needs no rejudge, so the queue does not list one.
        for problem in self.oracle.problems_in(Scope::AllProblems) {
            let outdated = rejudges
                .iter()
                .find(|state| state.problem_id == problem)
                .map_or(0, |state| state.outdated_count);
            same(&format!("the outdated count of {problem}"), outdated, self.oracle.outdated_count(problem))?;
        }

        let oracle = &mut self.oracle;
        let is_running = oracle.duration.is_some() && oracle.now < oracle.times.end;
        let public = oracle.leaderboard(View::Public);
        oracle.cases.note_if(board.withheld && board.rows.len() == 1, Case::Withheld);
        oracle.cases.note_if(is_running && board.rows.len() > 1, Case::ShownAfterWindow);
        oracle.cases.note_if(oracle.is_cut_short(contestant), Case::CutShort);
        oracle.cases.note_if(oracle.has_used_extension(contestant), Case::CountedInExtension);
        oracle.cases.note_if(own.iter().any(|submission| submission.practice), Case::Practice);
        oracle
            .cases
            .note_if(public.iter().flat_map(|row| &row.cells).any(|cell| cell.pending > 0), Case::Pending);
        oracle.cases.note_if(oracle.freeze_lifted && oracle.times.freeze.is_some(), Case::LiftedFreeze);
        for row in public.iter().filter(|row| row.bonus_points > 0) {
            oracle.note_bonus(&row.participant_id);
        }
        Ok(())
    }

    pub(super) async fn compare_with(&self, oracle: &Oracle) -> Result<(), Disagreement> {
        same_list("the submissions", &self.judge.admin.submissions().await, &oracle.listing())?;
        let unfrozen = self.judge.admin.unfrozen_board().await;
        same_list("the unfrozen leaderboard", &unfrozen.rows, &oracle.leaderboard(View::Unfrozen))?;
        let public = self.judge.anyone.board().await;
        same_list("the public leaderboard", &public.rows, &oracle.leaderboard_for(None))
    }
}

pub fn reason(status: Status) -> String {
    status.get_details_error_info().map_or_else(|| status.to_string(), |info| info.reason)
}

pub fn same<T: PartialEq + Debug>(what: &str, actual: T, expected: T) -> Result<(), Disagreement> {
    if actual == expected {
        return Ok(());
    }
    Err(format!("{what}:\n  the judge has {actual:?}\n  but expected  {expected:?}"))
}

/// Reports only the first item that differs.
pub fn same_list<T: PartialEq + Debug>(what: &str, actual: &[T], expected: &[T]) -> Result<(), Disagreement> {
    for index in 0..actual.len().max(expected.len()) {
        same(what, actual.get(index), expected.get(index))?;
    }
    Ok(())
}
