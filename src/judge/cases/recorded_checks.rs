//! Reading back the recorded calls of the checkers.

use super::checkers::{no_checker_access, recorded_name};
use crate::{
    contest::{Check, CheckId, CheckQuery},
    judge::{Caller, Error, Judge, Page, PageRequest, Result, access::Permission, paging::Cursor},
    store::CheckCursor,
};

/// The checks that a caller may read.
struct Readable {
    /// If set, only those recorded under this name.
    name: Option<String>,
    /// Only those with a higher id. The rest were made by a deleted runner with the same name.
    after: CheckId,
}

impl Readable {
    fn includes(&self, check: &Check) -> bool {
        check.id > self.after && self.name.as_ref().is_none_or(|name| check.caller == *name)
    }
}

impl Judge {
    pub async fn get_check(&self, caller: &Caller, id: CheckId) -> Result<Check> {
        let readable = self.checks_readable_by(caller).await?;
        let check = self.reads.check(id).await?.filter(|check| readable.includes(check));
        check.ok_or_else(|| Error::NotFound("check", id.to_string()))
    }

    pub async fn list_checks(
        &self,
        caller: &Caller,
        mut wanted: CheckQuery,
        page: &PageRequest,
    ) -> Result<Page<Check>> {
        let readable = self.checks_readable_by(caller).await?;
        if let Some(own_name) = readable.name
            && *wanted.caller.get_or_insert_with(|| own_name.clone()) != own_name
        {
            return Err(Error::Denied("a runner reads only their own checks"));
        }
        let cursor = Cursor::new(page, ("checks", &wanted))?;
        // One more than fits tells whether there is a next page.
        let checks = self.reads.checks(&wanted, readable.after, cursor.after, cursor.size + 1).await?;
        Ok(cursor.fill(checks, |check| CheckCursor { time: check.time, id: check.id }))
    }

    async fn checks_readable_by(&self, caller: &Caller) -> Result<Readable> {
        if caller.has(Permission::ReadAllChecks) {
            return Ok(Readable { name: None, after: CheckId(0) });
        }
        let name = recorded_name(caller).ok_or_else(|| no_checker_access(caller))?;
        let after = self.reads.last_check_before_caller(&name).await?;
        Ok(Readable { name: Some(name), after })
    }
}
