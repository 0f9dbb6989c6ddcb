//! Notices that the database is a copy, and then keeps the ids that the earlier server may have given from being used again.

use std::{io, path::Path};

use sqlx::{Connection, SqliteConnection};

use super::{
    Stored,
    audit::{self, NewEntry},
    load::last_ids,
    write::BEGIN,
};
use crate::contest::{Action, Actor, FactName, Moment, Restore};

/// Stays the same when a file is written to or renamed, and differs for its copy.
fn identity_of(path: &Path) -> io::Result<String> {
    let metadata = path.metadata()?;
    let birth = metadata.created().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(&metadata);
    #[cfg(not(unix))]
    let number = 0;
    Ok(format!("{number} {}", birth.map_or(0, |since| since.as_nanos())))
}

/// Marks a backup as a copy, since it may be written over the very file that it was taken from.
pub(super) async fn mark_as_copy(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    sqlx::query("UPDATE used_ids SET file_identity = 'backup'").execute(connection).await.map(drop)
}

/// Saves the file's identity. If the file had another one, also records a restore, and brings `stored` up to date.
pub(super) async fn record_if_copy(
    connection: &mut SqliteConnection,
    path: &Path,
    stored: &mut Stored,
    now: Moment,
) -> sqlx::Result<()> {
    let identity = identity_of(path)?;
    let earlier: Option<String> =
        sqlx::query_scalar("SELECT file_identity FROM used_ids").fetch_one(&mut *connection).await?;
    if earlier.as_ref() == Some(&identity) {
        return Ok(());
    }
    // A new file has no identity yet, nor has one from release 0.2.0 or earlier.
    let restore = earlier.map(|_| Restore { copy_time: stored.time, time: now.max(stored.time) });
    let mut transaction = connection.begin_with(BEGIN).await?;
    sqlx::query("UPDATE used_ids SET file_identity = ?").bind(identity).execute(&mut *transaction).await?;
    if let Some(restore) = restore {
        record(&mut transaction, restore, stored).await?;
    }
    stored.last_ids = last_ids(&mut transaction).await?;
    transaction.commit().await?;
    if let Some(restore) = restore {
        tracing::warn!(after = %restore.copy_time, "the database is a copy, and lacks whatever the earlier server stored later");
        (stored.last_restore, stored.time) = (Some(restore), restore.time);
    }
    Ok(())
}

async fn record(connection: &mut SqliteConnection, restore: Restore, stored: &Stored) -> sqlx::Result<()> {
    let (last, skipped) = (stored.last_ids, restore.ids_to_skip());
    let skip = sqlx::query("UPDATE used_ids SET last_submission = ?, last_check = ?");
    skip.bind(last.submission.0 + skipped).bind(last.check.0 + skipped).execute(&mut *connection).await?;
    let insert = sqlx::query("INSERT INTO restores (time, copy_time) VALUES (?, ?)");
    insert.bind(restore.time.0).bind(restore.copy_time.0).execute(&mut *connection).await?;

    let facts = &[FactName::LostAfter.is(restore.copy_time)];
    let entry = |contest| NewEntry {
        time: restore.time,
        contest,
        actor: &Actor::Admin,
        action: Action::Restore,
        facts,
    };
    // The later entries count on from this one.
    audit::insert_with_id(connection, Some(last.audit_entry + skipped), entry("")).await?;
    for one in &stored.contests {
        audit::insert(connection, entry(&one.contest.settings.id)).await?;
    }
    Ok(())
}
