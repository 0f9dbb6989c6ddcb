//! The way that an admin's change of an existing contest takes to the writer.

use crate::{
    contest::Moment,
    judge::{Caller, Judge, Result, state::ContestState, writer::Planned},
};

impl Judge {
    /// Checks that the caller is an admin, and has the writer carry out `plan`. The plan is given the contest
    /// as it is when its turn comes, and the time.
    pub(super) async fn edit_contest<T: Send + 'static>(
        &self,
        caller: &Caller,
        contest_id: String,
        plan: impl FnOnce(&ContestState, Moment) -> Result<Planned<T>> + Send + 'static,
    ) -> Result<T> {
        caller.require_admin()?;
        self.queue.edit(move |state, now| plan(state.contest(&contest_id)?, now)).await
    }
}
