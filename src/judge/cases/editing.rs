//! The way that a change of an existing contest takes to the writer.

use crate::{
    contest::{Actor, Moment},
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
        self.queue.edit(Some(Actor::Admin), move |state, now| plan(state.contest(&contest_id)?, now)).await
    }

    /// The same for a change that the contest's jurors may make too.
    pub(super) async fn edit_as_official<T: Send + 'static>(
        &self,
        caller: &Caller,
        contest_id: String,
        plan: impl FnOnce(&ContestState, Moment) -> Result<Planned<T>> + Send + 'static,
    ) -> Result<T> {
        let actor = caller.actor()?;
        let caller = caller.clone();
        self.queue
            .edit(Some(actor), move |state, now| plan(state.officiate(&caller, &contest_id)?, now))
            .await
    }
}
