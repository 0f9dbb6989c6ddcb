//! Reading back the recorded calls of the checkers.

use super::checkers::{no_checker_access, recorded_name};
use crate::{
    contest::{Check, CheckId},
    judge::{Caller, Error, Judge, Page, PageRequest, Result, access::Permission, paging::Cursor},
};

/// The one name whose checks the caller may read, or `None` if they may read everybody's.
fn restricted_to(caller: &Caller) -> Result<Option<String>> {
    if caller.has(Permission::ReadAllChecks) {
        return Ok(None);
    }
    recorded_name(caller).map(Some).ok_or_else(|| no_checker_access(caller))
}

impl Judge {
    pub async fn get_check(&self, caller: &Caller, id: CheckId) -> Result<Check> {
        let only_of = restricted_to(caller)?;
        let check = self.reads.check(id).await?;
        let readable = check.filter(|check| only_of.is_none_or(|name| check.caller == name));
        readable.ok_or_else(|| Error::NotFound("check", id.to_string()))
    }

    pub async fn list_checks(&self, caller: &Caller, page: &PageRequest) -> Result<Page<Check>> {
        let only_of = restricted_to(caller)?;
        let cursor = Cursor::new(page, ("checks", &only_of))?;
        // One more than fits tells whether there is a next page.
        let checks =
            self.reads.checks(only_of.as_deref(), cursor.after.unwrap_or(0), cursor.size + 1).await?;
        Ok(cursor.fill(checks, |check| check.id.0))
    }
}
