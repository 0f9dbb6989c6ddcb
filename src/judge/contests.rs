//! Creating, changing and reading contests.

use std::{collections::HashSet, ops::Bound, sync::Arc};

use super::{Caller, Error, Judge, Page, Paged, Result};
use crate::{
    contest::{
        Announcement, ContestSettings, Group, Invalid, ProblemSettings, ProblemSlot, TestUpload, checked_text,
    },
    limits::{MAX_NOTE_CHARS, MAX_PROBLEMS_PER_CONTEST},
    store::{Change, Edit, Reach},
};

pub(crate) struct NewProblem {
    pub settings: ProblemSettings,
    pub personal: bool,
    pub groups: Vec<Group>,
    pub tests: Vec<TestUpload>,
}

fn describe(contest: &ContestSettings) -> String {
    let ContestSettings { title, start, end, scoring, penalty_minutes, visibility, .. } = contest;
    let freeze = contest.freeze.map_or("none".to_owned(), |time| time.to_string());
    format!(
        "{title:?}, {start} to {end}, freeze {freeze}, {scoring:?} scoring, penalty {penalty_minutes}, {visibility:?}"
    )
}

impl Judge {
    pub fn list_contests(&self, caller: &Caller, page: &Page) -> Result<Paged<ContestSettings>> {
        let (state, cursor) = (self.state()?, page.open::<String>("contests")?);
        let after = cursor.after.as_deref().map_or(Bound::Unbounded, Bound::Excluded);
        let contests = state.contests.range::<str, _>((after, Bound::Unbounded)).map(|(_, contest)| contest);
        let visible =
            contests.filter(|contest| caller.can_see(contest)).map(|contest| contest.rules.contest.clone());
        Ok(cursor.take(visible, |contest| contest.id.to_string(), |_| 0))
    }

    pub fn get_contest(&self, caller: &Caller, id: &str) -> Result<ContestSettings> {
        Ok(self.state()?.watch(caller, id)?.rules.contest.clone())
    }

    pub async fn create_contest(
        &self,
        caller: &Caller,
        contest: ContestSettings,
        problems: Vec<NewProblem>,
    ) -> Result<ContestSettings> {
        caller.require_admin()?;
        if problems.len() > MAX_PROBLEMS_PER_CONTEST {
            return Err(Invalid::past_limit(
                "problems",
                format!("{MAX_PROBLEMS_PER_CONTEST} problems a contest"),
            )
            .into());
        }
        let (mut changes, mut ids) = (vec![Change::SaveContest(contest.clone())], HashSet::new());
        for (problem, slot) in problems.into_iter().zip(0..) {
            let id = problem.settings.id.clone();
            let problem = self.prepare_problem(problem).await.map_err(|error| match error {
                Error::Invalid(invalid) => invalid.under(format!("problems[{slot}]")).into(),
                other => other,
            })?;
            if !ids.insert(id.clone()) {
                return Err(Invalid::new(
                    format!("problems[{slot}].problem.id"),
                    format!("`{id}` is given twice"),
                )
                .into());
            }
            changes.push(Change::SaveProblem(ProblemSlot(slot), Arc::new(problem)));
        }
        let plan = move |state: &super::State, _| {
            if state.contests.contains_key(&contest.id) {
                return Err(Error::AlreadyExists("contest", contest.id.to_string()));
            }
            let detail = format!("{}, {} problems", describe(&contest), ids.len());
            Ok((
                Edit {
                    contest: contest.id.clone(),
                    action: "CreateContest",
                    detail,
                    reach: Reach::Public,
                    changes,
                },
                contest,
            ))
        };
        self.queue.edit(plan).await
    }

    /// `update` gives the new settings from the current ones.
    pub async fn update_contest(
        &self,
        caller: &Caller,
        id: String,
        update: impl FnOnce(&ContestSettings) -> std::result::Result<ContestSettings, Invalid> + Send + 'static,
    ) -> Result<ContestSettings> {
        self.edit_contest(caller, id, |state, now| {
            let old = &state.rules.contest;
            let new = update(old)?;
            let new = ContestSettings { unfrozen: old.unfrozen && new.end <= now, ..new };
            let detail = format!("{} (was {})", describe(&new), describe(old));
            Ok((state.edit("UpdateContest", detail, vec![Change::SaveContest(new.clone())]), new))
        })
        .await
    }

    pub async fn unfreeze_contest(&self, caller: &Caller, id: String) -> Result<ContestSettings> {
        self.edit_contest(caller, id, |state, now| {
            let contest = ContestSettings { unfrozen: true, ..state.rules.contest.clone() };
            match now < contest.end {
                true => Err(Error::NotEnded(contest.end)),
                false => Ok((
                    state.edit("UnfreezeContest", String::new(), vec![Change::SaveContest(contest.clone())]),
                    contest,
                )),
            }
        })
        .await
    }

    pub async fn delete_contest(&self, caller: &Caller, id: String) -> Result<()> {
        self.edit_contest(caller, id, |state, _| match state.ledger.entries() {
            [] => Ok((
                state.edit("DeleteContest", describe(&state.rules.contest), vec![Change::DeleteContest]),
                (),
            )),
            _ => Err(Error::HasSubmissions("contest")),
        })
        .await
    }

    pub async fn announce(&self, caller: &Caller, contest: String, text: String) -> Result<Announcement> {
        self.edit_contest(caller, contest, |state, time| {
            if text.trim().is_empty() {
                return Err(Invalid::new("text", "is required").into());
            }
            let text = checked_text("text", text, MAX_NOTE_CHARS)?;
            let announcement =
                Announcement { number: state.announcements.len() as u32 + 1, time, text: text.clone() };
            Ok((
                state.edit("CreateAnnouncement", text, vec![Change::Announce(announcement.clone())]),
                announcement,
            ))
        })
        .await
    }

    pub fn list_announcements(
        &self,
        caller: &Caller,
        contest: &str,
        page: &Page,
    ) -> Result<Paged<Announcement>> {
        let state = self.state()?;
        let all = &state.enter(caller, contest)?.0.announcements;
        let cursor = page.open::<u32>(("announcements", contest))?;
        let rest = all.iter().skip(cursor.after.unwrap_or(0) as usize).cloned();
        Ok(cursor.take(rest, |announcement| announcement.number, |announcement| announcement.text.len()))
    }

    /// Has the writer make an admin's edit of a contest that exists.
    pub(super) async fn edit_contest<T: Send + 'static>(
        &self,
        caller: &Caller,
        id: String,
        plan: impl FnOnce(&super::state::ContestState, crate::contest::Moment) -> Result<(Edit, T)>
        + Send
        + 'static,
    ) -> Result<T> {
        caller.require_admin()?;
        self.queue.edit(move |state, now| plan(state.contest(&id)?, now)).await
    }
}
