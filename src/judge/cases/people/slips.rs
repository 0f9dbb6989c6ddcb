//! Making sign-in slips for people whose secrets the caller holds.

use crate::{
    contest::{AttributeName, Invalid, checked_text},
    export::{SlipOwner, SlipSheet},
    judge::{Caller, Judge, Result},
    limits::{MAX_NAME_CHARS, MAX_SLIPS_PER_CALL},
};

pub(crate) struct SlipRequest {
    pub contest_id: String,
    pub owners: Vec<SlipOwner>,
    pub address: String,
    pub by: Option<AttributeName>,
    pub start_text: String,
    pub text: String,
    pub username_label: String,
    pub password_label: String,
}

impl Judge {
    pub async fn render_slips(&self, caller: &Caller, request: SlipRequest) -> Result<String> {
        caller.require_admin()?;
        let contest = self.get_contest(caller, &request.contest_id)?;
        if request.owners.len() > MAX_SLIPS_PER_CALL {
            return Err(Invalid::past_limit("people", format!("{MAX_SLIPS_PER_CALL} slips")).into());
        }
        if !["http://", "https://"].iter().any(|scheme| request.address.starts_with(scheme)) {
            return Err(Invalid::new("address", "must start with http:// or https://").into());
        }
        let checked = |field, text| checked_text(field, text, MAX_NAME_CHARS);
        let sheet = SlipSheet {
            title: contest.title,
            start: checked("start_text", request.start_text)?,
            address: checked("address", request.address)?,
            text: checked("text", request.text)?,
            username_label: checked("username_label", request.username_label)?,
            password_label: checked("password_label", request.password_label)?,
            by: request.by,
            shown_attributes: contest.public_attributes,
        };
        Ok(self.pools.jury_work.run(move || sheet.to_html(request.owners)).await??)
    }
}
