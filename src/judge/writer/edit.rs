//! Carries out one edit. The edit takes effect in one commit, and any long work is done in steps before or after that.
//!
//! Only submissions and checks are committed between the steps. So the edit's plan still holds afterwards, except for
//! what [`require_still_possible`] checks again. Leftovers are not removed meanwhile, because the edit's staged
//! judgements would be mistaken for leftovers.

use super::{
    Writer,
    queue::{Plan, ServerPlan},
};
use crate::{
    contest::{Actor, Change, Edit, Moment, RunKind, admission},
    judge::{
        Error, Result,
        state::{ContestState, Recount},
    },
};

impl Writer {
    pub(super) async fn edit(
        &mut self,
        plan: Plan,
        actor: Option<Actor>,
        opened: Option<Box<ContestState>>,
    ) -> Result<()> {
        self.require_no_doubt()?;
        let now = self.shared.time.now();
        let mut edit = self.plan(plan, now)?;
        if edit.changes.is_empty() {
            return Ok(());
        }
        self.leftovers.are_likely |= edit.changes.iter().any(may_leave_rows);
        let recount = self.recount_for(&edit).await?;

        // Read the clock again, so that the audit entry follows the submissions committed meanwhile.
        let time = if recount.is_some() { self.shared.time.now() } else { now };
        if let Some(contest) = self.shared.state.read().contests.get(&edit.contest) {
            require_still_possible(contest, &edit)?;
            let changed = contest.changed_verdicts(edit.judgements(), self.last_ids.submission, time);
            edit.changes.extend(changed.map(Change::NoteChangedVerdicts));
        }
        let committed = self.writes.edit(&edit, actor.as_ref(), time).await;
        self.record_commit(committed).await?;
        if let Some(actor) = actor {
            tracing::info!(contest = %edit.contest, action = format!("{:?}", edit.action), %actor, "the jury made a change");
        }
        self.apply(edit, opened, recount);
        Ok(())
    }

    pub(super) async fn edit_server(&mut self, plan: ServerPlan, actor: Option<Actor>) -> Result<()> {
        self.require_no_doubt()?;
        let now = self.shared.time.now();
        let edit = plan(&self.shared.state.read(), now)?;
        let committed = self.writes.edit_server(&edit, actor.as_ref(), now).await;
        self.record_commit(committed).await?;
        self.update_state(|state| state.apply_to_server(edit));
        Ok(())
    }

    fn plan(&self, plan: Plan, now: Moment) -> Result<Edit> {
        let state = self.shared.state.read();
        let mut edit = plan(&state, now)?;
        let deletion =
            state.contests.get(&edit.contest).and_then(|contest| contest.deletion_of_outdated_reruns(&edit));
        edit.changes.extend(deletion);
        edit.changes.extend(state.deletion_of_unused_accounts(&edit));
        Ok(edit)
    }

    async fn recount_for(&mut self, edit: &Edit) -> Result<Option<Recount>> {
        let contest = &edit.contest;
        let recount =
            self.shared.state.read().contests.get(contest).and_then(|state| Recount::for_edit(state, edit));
        let Some(mut recount) = recount else { return Ok(None) };
        while !recount.is_done() {
            self.let_submissions_pass().await?;
            recount.step(self.shared.state.read().contest(contest)?);
        }
        // Checkpoint the log now. Otherwise the edit's commit might have to, and that is already the longest step.
        self.writes.empty_log().await;
        self.let_submissions_pass().await?;
        Ok(Some(recount))
    }

    fn apply(&self, edit: Edit, opened: Option<Box<ContestState>>, recount: Option<Recount>) {
        let contest = edit.contest.clone();
        let is_gone =
            edit.changes.iter().any(|change| matches!(change, Change::DeleteContest(_) | Change::Archive));
        let changes_reruns = (edit.changes.iter()).any(|change| {
            matches!(change, Change::AddReruns(_) | Change::DeleteReruns(_) | Change::Unarchive)
        });
        let mut judged = Vec::new();
        for change in &edit.changes {
            if let Change::AddJudgement(submission, _) = change {
                judged.push(*submission);
            }
        }
        self.update_state(|state| {
            if let Some(opened) = opened {
                state.add(*opened);
            }
            state.apply(edit, recount);
        });
        // An override may have settled a pending program.
        for submission in judged {
            self.shared.programs.queue.remove_stored(RunKind::First, submission);
        }
        if changes_reruns && let Ok(state) = self.shared.state.read().contest(&contest) {
            self.shared.programs.queue.set_reruns(&contest, state.waiting_reruns().collect());
        }
        if is_gone {
            self.shared.programs.queue.remove_contest(&contest);
        }
    }
}

fn may_leave_rows(change: &Change) -> bool {
    matches!(change, Change::DeleteContest(_) | Change::SaveProblem(..) | Change::DeleteProblem(_))
}

/// Fails if a new submission stands in the edit's way.
fn require_still_possible(contest: &ContestState, edit: &Edit) -> Result<()> {
    let history_of =
        |slot| Some((&**contest.roster.participant(slot)?, contest.submissions.of_participant(slot)));
    edit.changes.iter().try_for_each(|change| match change {
        Change::DeleteProblem(slot) if contest.submissions.has_any_for(*slot) => {
            Err(Error::HasSubmissions("problem"))
        }
        Change::ApplyStaged(_, corrections)
            if !admission::corrections_past_max_tries(&contest.contest, corrections, history_of)
                .is_empty() =>
        {
            Err(Error::Changed("a contestant's count of tries"))
        }
        _ => Ok(()),
    })
}
