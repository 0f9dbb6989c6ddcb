//! Making and reading announcements.

use crate::{
    contest::{Action, Announcement, Change, Delivery, FactName, FactValue, Moment, RequestId},
    judge::{Caller, Judge, Page, PageRequest, Result, paging::Cursor, state::ContestState, writer::Planned},
};

pub(in crate::judge) fn readable_announcements<'a>(
    caller: &Caller,
    contest: &'a ContestState,
    now: Moment,
) -> impl Iterator<Item = &'a Announcement> + use<'a> {
    let has_started = caller.may_know_problems(contest, now);
    contest.announcements.iter().filter(move |one| has_started || one.delivery == Delivery::AtOnce)
}

impl Judge {
    pub async fn announce(
        &self,
        caller: &Caller,
        contest_id: String,
        text: String,
        request_id: Option<RequestId>,
    ) -> Result<Announcement> {
        let request = caller.request_digest(&contest_id, request_id, Action::CreateAnnouncement, &[&text]);
        self.edit_as_official(caller, contest_id, move |contest, now| {
            if contest.has_done(request)
                && let Some(made) = contest.announcements.iter().rfind(|one| one.text == text)
            {
                return Ok(Planned {
                    edit: contest.no_edit(Action::CreateAnnouncement),
                    reply: made.clone(),
                });
            }
            let announcement =
                Announcement::new(contest.announcements.len() as u32 + 1, now, text, contest.settings())?;
            let changes = vec![Change::AddAnnouncement(announcement.clone())];
            let facts = vec![FactName::Text.is(FactValue::text(&announcement.text))];
            let edit = contest.new_edit(Action::CreateAnnouncement, facts, changes).once_for(request);
            Ok(Planned { edit, reply: announcement })
        })
        .await
    }

    pub fn list_announcements(
        &self,
        caller: &Caller,
        contest_id: &str,
        page: &PageRequest,
    ) -> Result<Page<Announcement>> {
        let state = self.state()?;
        let contest = state.enter(caller, contest_id)?.contest;
        let cursor = Cursor::<u32>::new(page, ("announcements", contest_id))?;
        let readable = readable_announcements(caller, contest, self.now());
        let rest = readable.filter(|one| Some(one.number) > cursor.after).cloned();
        Ok(cursor.fill_within_bytes(
            rest,
            |announcement| announcement.number,
            |announcement| announcement.text.len(),
        ))
    }
}
