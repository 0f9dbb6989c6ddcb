//! Writes and reads the audit log.

use itertools::Itertools;
use sqlx::{QueryBuilder, Row, SqliteConnection, sqlite::SqliteRow};

use super::{columns::to_json, error::damaged};
use crate::contest::{Action, Actor, AuditEntry, AuditQuery, Fact, Moment, Word};

pub(super) struct NewEntry<'a> {
    pub time: Moment,
    /// Empty for an action on the whole server.
    pub contest: &'a str,
    pub actor: &'a Actor,
    pub action: Action,
    pub facts: &'a [Fact],
}

/// Returns the entry's id.
pub(super) async fn insert(connection: &mut SqliteConnection, entry: NewEntry<'_>) -> sqlx::Result<i64> {
    insert_with_id(connection, None, entry).await
}

/// Without an `id`, the entry gets the next one.
pub(super) async fn insert_with_id(
    connection: &mut SqliteConnection,
    id: Option<i64>,
    entry: NewEntry<'_>,
) -> sqlx::Result<i64> {
    let inserted = sqlx::query(
        "INSERT INTO audit (id, contest_id, time, actor, action, detail, facts) VALUES (?, ?, ?, ?, ?, ?, ?)",
    )
    .bind(id)
    .bind(entry.contest)
    .bind(entry.time.0)
    .bind(entry.actor.to_string())
    .bind(entry.action.word())
    .bind(detail_of(entry.facts))
    .bind(to_json(entry.facts)?)
    .execute(connection)
    .await?;
    Ok(inserted.last_insert_rowid())
}

/// A lone fact needs no name. `participant import` reads a deleted participant's id from it.
fn detail_of(facts: &[Fact]) -> String {
    match facts {
        [only] if only.earlier.is_none() => only.value.to_string(),
        _ => facts.iter().join("; "),
    }
}

/// Records the participants whom an edit has added, changed or deleted, if the edit has an audit entry.
pub(super) async fn add_subjects(
    connection: &mut SqliteConnection,
    contest: &str,
    audit_id: Option<i64>,
    participant_ids: &[&str],
) -> sqlx::Result<()> {
    let Some(audit_id) = audit_id else { return Ok(()) };
    sqlx::query(
        "INSERT INTO audit_subjects (contest_id, audit_id, participant_id) SELECT ?, ?, value FROM json_each(?)",
    )
    .bind(contest)
    .bind(audit_id)
    .bind(to_json(participant_ids)?)
    .execute(connection)
    .await?;
    Ok(())
}

/// Up to `count` entries that come `after` the one with this id.
pub(super) async fn select(
    connection: &mut SqliteConnection,
    wanted: &AuditQuery,
    after: Option<i64>,
    count: usize,
) -> sqlx::Result<Vec<AuditEntry>> {
    let mut query = QueryBuilder::new("SELECT * FROM audit WHERE true");
    if let Some(participant_id) = &wanted.participant_id {
        query.push(" AND id IN (SELECT audit_id FROM audit_subjects WHERE contest_id = ");
        query
            .push_bind(&wanted.contest_id)
            .push(" AND participant_id = ")
            .push_bind(participant_id)
            .push(")");
    } else if let Some(contest_id) = &wanted.contest_id {
        query.push(" AND contest_id = ").push_bind(contest_id);
    }
    if wanted.since_creation {
        query.push(" AND id >= (SELECT max(id) FROM audit WHERE action = 'CreateContest' AND contest_id = ");
        query.push_bind(&wanted.contest_id).push(")");
    }
    if let Some(id) = after {
        query.push(if wanted.newest_first { " AND id < " } else { " AND id > " }).push_bind(id);
    }
    query.push(if wanted.newest_first { " ORDER BY id DESC" } else { " ORDER BY id" });
    query.push(" LIMIT ").push_bind(count as i64);
    query.build().try_map(read_entry).fetch_all(connection).await
}

fn read_entry(row: SqliteRow) -> sqlx::Result<AuditEntry> {
    Ok(AuditEntry {
        id: row.try_get("id")?,
        time: Moment(row.try_get("time")?),
        contest: row.try_get("contest_id")?,
        actor: row.try_get("actor")?,
        action: row.try_get("action")?,
        detail: row.try_get("detail")?,
        facts: serde_json::from_str(row.try_get("facts")?).map_err(damaged)?,
    })
}
