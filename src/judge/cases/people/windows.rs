//! Starting a contestant's own window, and extending one window or all.

use std::sync::Arc;

use super::participants::{Reach, plan_save};
use crate::{
    contest::{
        Action, Change, ContestSettings, FactName, FactValue, Invalid, Length, Moment, Participant,
        RequestId, StatedContest, Window, admission, changed_facts, contest_facts,
    },
    judge::{
        Caller, Error, Judge, Result, WithWarnings,
        access::{Acting, Entered},
        writer::{Planned, Starter},
    },
};

/// A contestant whose window has been extended. They have no window until they start.
pub(crate) struct Extended {
    pub contestant: Arc<Participant>,
    pub window: Option<Window>,
}

pub(crate) struct AllExtended {
    pub contest: ContestSettings,
    /// How many contestants' windows were running.
    pub window_count: u32,
}

impl Judge {
    /// The caller's window, if they are a contestant of this contest and have one.
    pub fn own_window(&self, caller: &Caller, contest_id: &str) -> Option<Window> {
        let state = self.state().ok()?;
        let contest = state.visible_contest(caller, contest_id).ok()?;
        contest.settings().window_of(caller.in_roster_of(contest).filter(|own| own.is_contestant())?)
    }

    /// A contestant who has already started gets their existing window. Only the jury may name a contestant or a time.
    pub async fn start_window(
        &self,
        caller: &Caller,
        contest_id: &str,
        participant_id: Option<&str>,
        stated_time: Option<Moment>,
    ) -> Result<Window> {
        let now = self.now();
        let starter = {
            let state = self.state()?;
            let entered = state.enter(caller, contest_id)?;
            let Entered { contest, acting } = entered;
            let refusal = "only a runner, a site or an admin may start somebody else's window";
            let (slot, contestant) = entered.contestant_acted_for(caller, participant_id, refusal)?;
            if stated_time.is_some() && !matches!(acting, Acting::Jury) {
                return Err(Error::Denied("only a runner or an admin may send start_time"));
            }
            let time = stated_time.unwrap_or(now);
            time.require_not_after("start_time", now)?;
            // Check here first, so that neither a refusal nor a repeat takes the writer's time.
            let window = admission::admit_start(contest.settings(), contestant, time)?;
            if contest.settings().window_of(contestant).is_some() {
                return Ok(window);
            }
            Starter { contest: contest.settings().id.clone(), slot, id: contestant.id.clone(), time }
        };
        self.queue.start_window(starter).await
    }

    /// A window may be extended before the contestant starts, or after it is over.
    pub async fn extend_window(
        &self,
        caller: &Caller,
        contest_id: String,
        participant_id: String,
        length: Length,
        request_id: Option<RequestId>,
    ) -> Result<WithWarnings<Extended>> {
        let reach = Reach::of(caller);
        let request = caller.request_digest(
            &contest_id,
            request_id,
            Action::ExtendWindow,
            &[&participant_id, &length.to_string()],
        );
        self.edit_as_official(caller, contest_id, move |contest, now| {
            let settings = contest.settings();
            settings.duration.ok_or(Error::SharedClock)?;
            if length == Length::default() {
                return Err(Invalid::new("length", "is 0").into());
            }
            let (slot, old) = contest.roster.find_contestant(&participant_id)?;
            let mut new = old.participant.clone();
            let mut edit = contest.no_edit(Action::ExtendWindow);
            if !contest.has_done(request) {
                let entry = old.with_clock(old.participant.clock.extended_by(length)?);
                new = entry.participant.clone();
                let facts = vec![
                    FactName::Participant.is(FactValue::Participant(participant_id)),
                    FactName::TimeAdded.is(length),
                    FactName::TimeAddedInAll.is(new.clock.extension),
                ];
                edit = plan_save(contest, reach, Action::ExtendWindow, facts, vec![(slot, entry)])?
                    .once_for(request);
            }

            let window = settings.window_of(&new);
            let mut warnings = Vec::new();
            if window.is_some_and(|window| window.is_cut_short) {
                warnings.push(format!(
                    "the contest's end, {}, cuts the window short; to give all of it, move the end too",
                    settings.end
                ));
            }
            if let Some(over) = window.filter(|window| window.end < now) {
                warnings.push(format!(
                    "the window is still over, since the time is added to its end, which is now {}",
                    over.end
                ));
            }
            Ok(Planned { edit, reply: WithWarnings::new(Extended { contestant: new, window }, warnings) })
        })
        .await
    }

    /// Each running window gains all of `length`, so the contest's end moves as far as they need.
    pub async fn extend_all_windows(
        &self,
        caller: &Caller,
        contest_id: String,
        length: Length,
        request_id: Option<RequestId>,
    ) -> Result<AllExtended> {
        let request =
            caller.request_digest(&contest_id, request_id, Action::ExtendAllWindows, &[&length.to_string()]);
        self.edit_as_official(caller, contest_id, move |contest, now| {
            let old = contest.settings();
            if length == Length::default() {
                return Err(Invalid::new("length", "is 0").into());
            }
            if length < Length::default() && old.duration.is_none() {
                return Err(Error::SharedClock);
            }
            let mut end = old.end;
            let mut entries = Vec::new();
            let mut window_count = 0;
            let mut is_any_running = false;
            for (slot, entry) in
                contest.roster.entries().filter(|(_, entry)| entry.participant.is_contestant())
            {
                let Some(window) = old.window_of(&entry.participant).filter(|window| window.contains(now))
                else {
                    continue;
                };
                // A disqualified contestant gets the time too, since they may be reinstated.
                window_count += u32::from(!entry.participant.disqualified);
                is_any_running = true;
                end = end.max(window.end.plus(length));
                if old.duration.is_some() {
                    let clock = entry.participant.clock;
                    entries.push((
                        slot,
                        entry.with_clock(clock.extended_by(length.max(Length(-clock.extension.0)))?),
                    ));
                }
            }
            if contest.has_done(request) {
                let reply = AllExtended { contest: old.clone(), window_count };
                return Ok(Planned { edit: contest.no_edit(Action::ExtendAllWindows), reply });
            }
            if !is_any_running {
                return Err(Error::NoWindowRunning);
            }
            let new = old.updated(StatedContest { end: Some(end), ..old.to_stated() }, now)?;
            let mut facts = vec![FactName::TimeAdded.is(length), FactName::Windows.is(window_count)];
            facts.extend(changed_facts(contest_facts(old), contest_facts(&new)));
            let changes = vec![Change::SaveParticipants(entries), Change::SaveSettings(new.clone())];
            let edit = contest.new_edit(Action::ExtendAllWindows, facts, changes).once_for(request);
            Ok(Planned { edit, reply: AllExtended { contest: new, window_count } })
        })
        .await
    }
}
