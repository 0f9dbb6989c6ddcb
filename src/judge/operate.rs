//! What an operator asks of the server as a whole.

use super::{Caller, Error, Judge, Page, Paged, Result};
use crate::store::{AuditEntry, Backup};

impl Judge {
    pub async fn list_audit_entries(
        &self,
        caller: &Caller,
        contest: Option<&str>,
        page: &Page,
    ) -> Result<Paged<AuditEntry>> {
        caller.require_admin()?;
        let cursor = page.open(("audit", contest))?;
        let entries = self.reads.audit(contest, cursor.after.unwrap_or(0), cursor.size + 1).await?;
        Ok(cursor.take(entries, |entry| entry.id, |entry| entry.detail.len() + 200))
    }

    pub async fn backup(&self, caller: &Caller) -> Result<Backup> {
        caller.require_admin()?;
        let _turn = self
            .backups
            .try_acquire()
            .map_err(|_| Error::Busy("the limit is one backup at a time".to_owned()))?;
        Ok(self.reads.backup().await?)
    }

    pub fn render_metrics(&self, caller: &Caller) -> Result<String> {
        caller.require_admin()?;
        Ok(self.shared.metrics.render())
    }
}
