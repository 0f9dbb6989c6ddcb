//! Putting away what is over: archiving a contest and bringing it back, deleting one, and pruning checks.

use std::sync::Arc;

use crate::{
    contest::{
        Action, Actor, Change, ContestSettings, Edit, FactName, FactValue, Moment, NoticedBy, Verdict,
    },
    judge::{
        Caller, Effect, Error, Judge, Result,
        state::{ContestState, State},
        writer::Planned,
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Deletion {
    OnlyIfUnused,
    WithSubmissions,
}

impl Judge {
    pub async fn delete_contest(&self, caller: &Caller, id: String, deletion: Deletion) -> Result<()> {
        self.edit_contest(caller, id, move |contest, _| {
            let submissions = contest.submissions.all();
            let ids = submissions.first().zip(submissions.last()).map(|(first, last)| first.id..=last.id);
            if ids.is_some() && deletion != Deletion::WithSubmissions {
                return Err(Error::ContestHasSubmissions);
            }
            let facts = vec![
                FactName::Title.is(FactValue::text(&contest.settings().title)),
                FactName::Submissions.is(submissions.len()),
            ];
            let edit = contest.new_edit(Action::DeleteContest, facts, vec![Change::DeleteContest(ids)]);
            Ok(Planned { edit, reply: () })
        })
        .await?;
        self.queue.wait_until_tidy().await;
        Ok(())
    }

    pub async fn archive_contest(&self, caller: &Caller, id: String) -> Result<()> {
        caller.require_admin()?;
        let plan = move |state: &State, now| {
            let contest = state.contest(&id)?;
            if state.seasons.values().any(|season| season.rules.contest_ids.contains(&contest.settings().id))
            {
                return Err(Error::CannotArchive(
                    "while it is a round of a stored season; `season list` shows which",
                ));
            }
            if now < contest.settings().end {
                return Err(Error::CannotArchive("before it has ended"));
            }
            if contest.submissions.count_with(Verdict::Pending) > 0 {
                return Err(Error::CannotArchive("while programs wait to be judged"));
            }
            let changes = vec![Change::Archive];
            Ok(Planned { edit: contest.new_edit(Action::ArchiveContest, Vec::new(), changes), reply: () })
        };
        self.queue.edit(Some(Actor::Admin), plan).await
    }

    /// A contest that is already open is left as it is. The writer goes on with other operations while the contest is read.
    pub async fn unarchive_contest(&self, caller: &Caller, id: &str) -> Result<ContestSettings> {
        caller.require_admin()?;
        let archived = self.state()?.archived.get(id).cloned();
        let Some(archived) = archived else { return self.get_contest(caller, id) };
        let stored = self.reads.archived_contest(id).await?;
        let contest = self.pools.jury_work.run(|| ContestState::new(stored)).await?;
        let tokens: Vec<_> = contest.roster.entries().map(|(_, entry)| entry.token).collect();
        let accounts: Vec<_> =
            contest.roster.entries().filter_map(|(_, entry)| entry.participant.account.clone()).collect();
        let plan = move |state: &State, _| {
            let is_the_same =
                state.archived.get(&archived.id).is_some_and(|current| Arc::ptr_eq(current, &archived));
            if !is_the_same || !accounts.iter().all(|username| state.accounts.contains(username)) {
                return Err(Error::Changed("the contest"));
            }
            // An import or a registration may state its own tokens, and is checked only against the tokens of open
            // contests.
            if let Some(holder) = tokens.iter().find_map(|&token| state.holder_of(token)) {
                return Err(Error::TokenInUse {
                    contest: holder.contest,
                    participant: holder.participant.id.clone(),
                });
            }
            let edit = Edit {
                contest: archived.id.clone(),
                action: Action::UnarchiveContest,
                facts: Vec::new(),
                noticed_by: NoticedBy::Public,
                changes: vec![Change::Unarchive],
            };
            Ok(Planned { edit, reply: ContestSettings::clone(&archived) })
        };
        self.queue.open(contest, plan).await
    }

    /// Returns the number of checks from `before` this time.
    pub async fn prune_checks(&self, caller: &Caller, before: Moment, effect: Effect) -> Result<u64> {
        caller.require_admin()?;
        match effect {
            Effect::Preview => Ok(self.reads.count_checks_before(before).await?),
            Effect::Apply => {
                let count = self.queue.prune_checks(before).await?;
                self.queue.wait_until_tidy().await;
                Ok(count)
            }
        }
    }
}
