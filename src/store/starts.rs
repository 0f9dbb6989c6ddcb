//! Writes when contestants have started their windows.

use std::collections::BTreeMap;

use sqlx::SqliteConnection;

use super::{columns::to_json, edit::count_edits};
use crate::contest::{ContestId, Moment, NoticedBy, ParticipantSlot};

/// The start times of one commit.
pub(crate) type NewStarts = BTreeMap<ContestId, BTreeMap<ParticipantSlot, Moment>>;

/// Each start counts as an edit of its contest. Thousands may start at once, so one statement stores all of a contest's
/// starts.
pub(super) async fn save(connection: &mut SqliteConnection, starts: &NewStarts) -> sqlx::Result<()> {
    for (contest, times) in starts {
        sqlx::query(
            "UPDATE participants SET start_time = value,
                 bonus_end = (SELECT min(value + duration, end_time) FROM contests WHERE contests.id = ?2)
             FROM json_each(?1) WHERE (contest_id, slot) = (?2, CAST(key AS INTEGER))",
        )
        .bind(to_json(times)?)
        .bind(&**contest)
        .execute(&mut *connection)
        .await?;
        count_edits(connection, contest, NoticedBy::Public, times.len() as u32).await?;
    }
    Ok(())
}
