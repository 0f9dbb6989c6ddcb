//! Making and reading announcements.

use crate::{
    contest::{Action, Announcement, Change},
    judge::{Caller, Judge, Page, PageRequest, Result, paging::Cursor, writer::Planned},
};

impl Judge {
    pub async fn announce(&self, caller: &Caller, contest_id: String, text: String) -> Result<Announcement> {
        self.edit_as_official(caller, contest_id, |contest, now| {
            let announcement = Announcement::new(contest.announcements.len() as u32 + 1, now, text)?;
            let changes = vec![Change::AddAnnouncement(announcement.clone())];
            let edit = contest.new_edit(Action::CreateAnnouncement, announcement.text.clone(), changes);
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
        let rest = contest.announcements.iter().skip(cursor.after.unwrap_or(0) as usize).cloned();
        Ok(cursor.fill_within_bytes(
            rest,
            |announcement| announcement.number,
            |announcement| announcement.text.len(),
        ))
    }
}
