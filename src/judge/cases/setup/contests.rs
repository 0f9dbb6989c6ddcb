//! Creating, changing and finding contests.

use std::{collections::HashSet, ops::Bound, sync::Arc};

use crate::{
    contest::{
        Action, Actor, Change, Contest, ContestSettings, ContestTimes, Edit, FactName, FactValue, GroupSet,
        Invalid, Moment, NoticedBy, Outcome, ParticipantSlot, Problem, ProblemSlot, RosterEntry,
        StatedContest, SubmissionSummary, Verdict, WorkKind, changed_facts, contest_facts, convert_each,
    },
    judge::{
        Caller, Error, Judge, Page, PageRequest, ProblemUpload, Result, WithWarnings, access::Permission,
        cases::setup::upload::CheckedUpload, paging::Cursor, state::ContestState, writer::Planned,
    },
};

/// What an update of a contest does to the ends that the bonuses count to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BonusEnds {
    StayAsPromised,
    FollowTheUpdate,
}

impl Judge {
    pub fn list_contests(&self, caller: &Caller, page: &PageRequest) -> Result<Page<ContestSettings>> {
        let state = self.state()?;
        let cursor = Cursor::<String>::new(page, "contests")?;
        let start = cursor.after.as_deref().map_or(Bound::Unbounded, Bound::Excluded);
        let rest =
            state.contests.range::<str, _>((start, Bound::Unbounded)).map(|(_, contest)| contest.settings());
        let visible = rest.filter(|settings| caller.can_see(settings)).cloned();
        Ok(fill_page(&cursor, visible))
    }

    pub fn list_archived_contests(
        &self,
        caller: &Caller,
        page: &PageRequest,
    ) -> Result<Page<ContestSettings>> {
        caller.require_admin()?;
        let state = self.state()?;
        let cursor = Cursor::<String>::new(page, "archived contests")?;
        let start = cursor.after.as_deref().map_or(Bound::Unbounded, Bound::Excluded);
        let rest = state.archived.range::<str, _>((start, Bound::Unbounded));
        Ok(fill_page(&cursor, rest.map(|(_, settings)| ContestSettings::clone(settings))))
    }

    pub fn get_contest(&self, caller: &Caller, id: &str) -> Result<ContestSettings> {
        Ok(self.state()?.visible_contest(caller, id)?.settings().clone())
    }

    /// Creates the contest with all its problems, or nothing.
    pub async fn create_contest(
        &self,
        caller: &Caller,
        stated: StatedContest,
        problems: Vec<ProblemUpload>,
    ) -> Result<WithWarnings<ContestSettings>> {
        caller.require_admin()?;
        let settings = ContestSettings::new(stated).map_err(|error| error.under("contest"))?;
        let WithWarnings { value: problems, warnings } =
            self.prepare_problems(&settings.id, problems).await?;
        let facts = vec![
            FactName::Title.is(FactValue::text(&settings.title)),
            FactName::Start.is(settings.start),
            FactName::End.is(settings.end),
            FactName::Problems.is(problems.len()),
        ];
        let mut changes = vec![Change::SaveSettings(settings.clone())];
        for (problem, slot) in problems.into_iter().zip(0..) {
            changes.push(Change::SaveProblem(ProblemSlot(slot), Arc::new(problem)));
        }
        let contest = settings.id.clone();
        let edit =
            Edit { contest, action: Action::CreateContest, facts, noticed_by: NoticedBy::Public, changes };
        self.queue
            .edit(Some(Actor::Admin), move |state, _| {
                if state.archived.contains_key(&settings.id) {
                    return Err(Error::AlreadyExists("archived contest", settings.id.to_string()));
                }
                if state.contests.contains_key(&settings.id) {
                    return Err(Error::AlreadyExists("contest", settings.id.to_string()));
                }
                Ok(Planned { edit, reply: WithWarnings::new(settings, warnings) })
            })
            .await
    }

    async fn prepare_problems(
        &self,
        contest_id: &str,
        uploads: Vec<ProblemUpload>,
    ) -> Result<WithWarnings<Vec<Problem>>> {
        let uploads = convert_each("problems", uploads, CheckedUpload::new)?;
        Contest::check_problem_count("problems", uploads.len())?;
        let mut problems = Vec::new();
        let mut warnings = Vec::new();
        let mut ids = HashSet::new();
        for (index, upload) in uploads.into_iter().enumerate() {
            let path = format!("problems[{index}]");
            let prepared = self.prepare_problem(contest_id, upload).await.map_err(|error| match error {
                Error::Invalid(invalid) => invalid.under(&path).into(),
                other => other,
            })?;
            let id = &prepared.value.settings.id;
            if !ids.insert(id.clone()) {
                return Err(Invalid::new("problem.id", format!("`{id}` is given twice")).under(&path).into());
            }
            warnings.extend(prepared.warnings.iter().map(|warning| format!("problem {id}, {warning}")));
            problems.push(prepared.value);
        }
        Ok(WithWarnings { value: problems, warnings })
    }

    /// `restate` is given the current settings, and states the new ones. If there are `expected_times`, the
    /// contest must still have them.
    pub async fn update_contest(
        &self,
        caller: &Caller,
        id: String,
        expected_times: Option<ContestTimes>,
        bonus_ends: BonusEnds,
        restate: impl FnOnce(&ContestSettings) -> std::result::Result<StatedContest, Invalid> + Send + 'static,
    ) -> Result<WithWarnings<ContestSettings>> {
        let may_change_all = caller.has(Permission::Administer);
        self.edit_as_official(caller, id, move |contest, now| {
            let old = contest.settings();
            if expected_times.is_some_and(|expected| expected != old.times()) {
                return Err(Error::Changed("the contest's times"));
            }
            let mut new = old.updated(restate(old)?, now)?;
            if !may_change_all && !old.differs_only_in_schedule(&new) {
                return Err(Error::Denied(
                    "a juror may change only a contest's times, and open or close its registration",
                ));
            }
            let mut facts = changed_facts(contest_facts(old), contest_facts(&new));
            let mut warnings = Vec::from_iter(rejudge_warning(contest, &new));
            warnings.extend(warnings_about_times(contest, &new, now));
            let mut changes = Vec::new();
            match bonus_ends {
                BonusEnds::StayAsPromised => warnings.extend(bonus_warning(contest, &new)),
                BonusEnds::FollowTheUpdate => {
                    new.promised_end = None;
                    changes.push(Change::SaveParticipants(with_new_bonus_ends(contest, &new)));
                    facts.push(FactName::BonusesMoved.is(true));
                }
            }
            changes.push(Change::SaveSettings(new.clone()));
            let edit = contest.new_edit(Action::UpdateContest, facts, changes);
            Ok(Planned { edit, reply: WithWarnings::new(new, warnings) })
        })
        .await
    }

    pub async fn unfreeze_contest(&self, caller: &Caller, id: String) -> Result<ContestSettings> {
        self.edit_as_official(caller, id, |contest, now| {
            let old = contest.settings();
            if now < old.end {
                return Err(Error::NotEnded(old.end));
            }
            let new = ContestSettings { unfrozen: true, ..old.clone() };
            let changes = vec![Change::SaveSettings(new.clone())];
            Ok(Planned { edit: contest.new_edit(Action::UnfreezeContest, Vec::new(), changes), reply: new })
        })
        .await
    }
}

fn fill_page(cursor: &Cursor<String>, rest: impl Iterator<Item = ContestSettings>) -> Page<ContestSettings> {
    let bytes = |settings: &ContestSettings| {
        let names = settings.public_attributes.iter().chain(&settings.registration.attributes);
        settings.rules.len() + names.map(|name| name.len()).sum::<usize>()
    };
    cursor.fill_within_bytes(rest, |settings| settings.id.to_string(), bytes)
}

/// Partial credit scores the groups that each submission passed, but some submissions have none recorded.
fn rejudge_warning(contest: &ContestState, new: &ContestSettings) -> Option<String> {
    if contest.settings().scoring.gives_partial_credit() || !new.scoring.gives_partial_credit() {
        return None;
    }
    let may_earn_more = |submission: &&SubmissionSummary| {
        let Outcome { verdict, passed, .. } = submission.outcome;
        if submission.work == WorkKind::Program {
            return verdict.is_a_try() && verdict != Verdict::Accepted;
        }
        passed == GroupSet::NONE && verdict != Verdict::CompileError
    };
    let count = contest.submissions.all().iter().filter(may_earn_more).count();
    (count > 0).then(|| {
        format!(
            "{count} of the submissions may need a rejudge to earn the groups that they got right: programs that \
             were stopped at a failure, and those that left an answer out or that release 0.1.0 stored"
        )
    })
}

/// The contestants who have started, and whose bonus would count to another end if they had started under `new`.
fn with_new_bonus_ends(contest: &ContestState, new: &ContestSettings) -> Vec<(ParticipantSlot, RosterEntry)> {
    let moved = contest.roster.entries().filter_map(|(slot, entry)| {
        let old_clock = entry.participant.clock;
        let clock = new.start_clock(old_clock, old_clock.start?);
        (clock != old_clock).then(|| (slot, entry.with_clock(clock)))
    });
    moved.collect()
}

fn bonus_warning(contest: &ContestState, new: &ContestSettings) -> Option<String> {
    let old = contest.settings();
    let has_old_promise = || {
        (new.duration.is_none() && new.promised_end.is_some())
            || !with_new_bonus_ends(contest, new).is_empty()
    };
    let moves_an_end = old.end != new.end || old.duration != new.duration;
    (new.bonus_per_minute > 0 && moves_an_end && has_old_promise()).then(|| {
        "no bonus has moved, since each counts to the end that was promised when its window began; \
         to count them to the new end, run `contest update` with --move-bonus"
            .to_owned()
    })
}

/// What a change of the times does to windows, which the jury may not expect.
fn warnings_about_times(contest: &ContestState, new: &ContestSettings, now: Moment) -> Vec<String> {
    let old = contest.settings();
    let has_submissions = !contest.submissions.all().is_empty();
    let has_windows = new.duration.is_some();
    let mut windows = contest.roster.entries().filter_map(|(_, entry)| old.window_of(&entry.participant));
    let cuts_into_windows = has_windows && windows.any(|window| new.end < window.end);
    let possible = [
        (
            has_windows && old.duration.is_none() && has_submissions,
            "submissions that lie in nobody's window are no longer ranked; taking the duration away brings them back",
        ),
        (
            has_windows && old.end <= now && now < new.end,
            "the contest had ended, so those who have not started may have read its problems and results",
        ),
        (
            has_windows && old.start < new.start && old.start <= now,
            "those whose window lies wholly before the new start may start again, and may have read the problems",
        ),
        (cuts_into_windows, "the new end cuts short some windows that have begun"),
    ];
    possible.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| warning.to_owned()).collect()
}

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

    /// Like [`Self::edit_contest`], for a change that the contest's jurors may make too.
    pub(in crate::judge) async fn edit_as_official<T: Send + 'static>(
        &self,
        caller: &Caller,
        contest_id: String,
        plan: impl FnOnce(&ContestState, Moment) -> Result<Planned<T>> + Send + 'static,
    ) -> Result<T> {
        let actor = caller.actor_in(&contest_id)?;
        let caller = caller.clone();
        self.queue
            .edit(Some(actor), move |state, now| plan(state.officiate(&caller, &contest_id)?, now))
            .await
    }
}
