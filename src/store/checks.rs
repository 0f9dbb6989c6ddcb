//! Writes and reads the recorded calls of the checkers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sqlx::{QueryBuilder, Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    blobs::{pack, read_blob},
    columns::read_word,
};
use crate::contest::{Check, CheckId, CheckQuery, Moment, Word};

pub(super) async fn insert(connection: &mut SqliteConnection, check: &Check) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO checks (id, checker, time, caller, board_count, ok_count, sum, boards, graded_items)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )
    .bind(check.id.0)
    .bind(check.checker.word())
    .bind(check.time.0)
    .bind(&check.caller)
    .bind(check.board_count)
    .bind(check.ok_count)
    .bind(check.sum.map(u64::cast_signed))
    .bind(pack(&check.boards))
    .bind(pack(&check.graded_items))
    .execute(connection)
    .await?;
    Ok(())
}

pub(super) async fn select_one(
    connection: &mut SqliteConnection,
    id: CheckId,
) -> sqlx::Result<Option<Check>> {
    let read = |row: SqliteRow| {
        Ok(Check {
            boards: read_blob(&row, "boards")?,
            graded_items: read_blob(&row, "graded_items")?,
            ..read_check_without_boards(row)?
        })
    };
    sqlx::query("SELECT * FROM checks WHERE id = ?").bind(id.0).try_map(read).fetch_optional(connection).await
}

/// Where a check stands in a listing.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct CheckCursor {
    pub time: Moment,
    pub id: CheckId,
}

/// Returns up to `count` checks that come `after` the cursor, and have ids `above` the given id.
///
/// The checks are sorted by id, or by time if the query has a time, so that an index serves each page. The two orders
/// differ only where a slow check was recorded after a later one.
pub(super) async fn select(
    connection: &mut SqliteConnection,
    wanted: &CheckQuery,
    above: CheckId,
    after: Option<CheckCursor>,
    count: usize,
) -> sqlx::Result<Vec<Check>> {
    let mut query =
        QueryBuilder::new("SELECT id, checker, time, caller, board_count, ok_count, sum FROM checks WHERE ");
    if let Some(caller) = &wanted.caller {
        query.push("caller = ").push_bind(caller).push(" AND ");
    }
    if wanted.from.is_none() && wanted.before.is_none() {
        let above = after.map_or(above, |place| place.id.max(above));
        query.push("id > ").push_bind(above.0).push(" ORDER BY id");
    } else {
        let from = wanted.from.max(after.map(|place| place.time)).unwrap_or(Moment(i64::MIN));
        query.push("time >= ").push_bind(from.0);
        query.push(" AND time < ").push_bind(wanted.before.map_or(i64::MAX, |time| time.0));
        if let Some(CheckCursor { time, id }) = after {
            query.push(" AND (time, id) > (").push_bind(time.0).push(", ").push_bind(id.0).push(")");
        }
        // The `+` keeps SQLite from using the index of ids.
        query.push(" AND +id > ").push_bind(above.0).push(" ORDER BY time, id");
    }
    query.push(" LIMIT ").push_bind(count as i64);
    query.build().try_map(read_check_without_boards).fetch_all(connection).await
}

fn read_check_without_boards(row: SqliteRow) -> sqlx::Result<Check> {
    Ok(Check {
        id: CheckId(row.try_get("id")?),
        checker: read_word(&row, "checker")?,
        time: Moment(row.try_get("time")?),
        caller: row.try_get("caller")?,
        board_count: row.try_get("board_count")?,
        ok_count: row.try_get("ok_count")?,
        sum: row.try_get("sum")?,
        boards: Arc::new([]),
        graded_items: Arc::new([]),
    })
}

pub(super) async fn count_before(connection: &mut SqliteConnection, time: Moment) -> sqlx::Result<u64> {
    sqlx::query_scalar("SELECT count(*) FROM checks WHERE time < ?").bind(time.0).fetch_one(connection).await
}
