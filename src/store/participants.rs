//! Writes and reads a contest's participants.

use std::sync::Arc;

use prost::Message;
use sqlx::{QueryBuilder, Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    audit,
    blobs::{StoredEntry, StoredRoster},
    columns::{exactly_32_bytes, read_json, read_word, to_json},
    error::damaged,
};
use crate::contest::{
    Attributes, ContestId, Length, Moment, OwnClock, Participant, ParticipantId, ParticipantSlot,
    RosterEntry, TokenHash, Word,
};

/// Entries per step (a few milliseconds).
const ENTRIES_PER_STEP: usize = 500;

/// Saves the entries, but leaves their start times alone. Entries past the first step wait in `roster_steps`, which is
/// far quicker to write. Those entries already count, so call [`take_all_steps`] before any other use of the
/// `participants` table.
pub(super) async fn save(
    connection: &mut SqliteConnection,
    contest: &str,
    entries: &[(ParticipantSlot, RosterEntry)],
    audit_id: Option<i64>,
) -> sqlx::Result<()> {
    for (nth, chunk) in entries.chunks(ENTRIES_PER_STEP).enumerate() {
        let roster = StoredRoster { entries: chunk.iter().map(store_entry).collect::<sqlx::Result<_>>()? };
        if nth == 0 {
            insert(connection, contest, roster, audit_id).await?;
        } else {
            let step =
                sqlx::query("INSERT INTO roster_steps (contest_id, audit_id, entries) VALUES (?, ?, ?)");
            step.bind(contest).bind(audit_id).bind(roster.encode_to_vec()).execute(&mut *connection).await?;
        }
    }
    Ok(())
}

pub(super) async fn has_steps(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM roster_steps)").fetch_one(connection).await
}

/// Moves one waiting step into the `participants` table, and returns whether there was one.
pub(super) async fn take_step(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    let select =
        sqlx::query_as("SELECT id, contest_id, audit_id, entries FROM roster_steps ORDER BY id LIMIT 1");
    let step: Option<(i64, String, Option<i64>, Vec<u8>)> = select.fetch_optional(&mut *connection).await?;
    let Some((id, contest, audit_id, entries)) = step else { return Ok(false) };
    insert(connection, &contest, StoredRoster::decode(&*entries).map_err(damaged)?, audit_id).await?;
    sqlx::query("DELETE FROM roster_steps WHERE id = ?").bind(id).execute(connection).await?;
    Ok(true)
}

pub(super) async fn take_all_steps(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    while take_step(connection).await? {}
    Ok(())
}

fn store_entry(
    (slot, RosterEntry { participant, token }): &(ParticipantSlot, RosterEntry),
) -> sqlx::Result<StoredEntry> {
    Ok(StoredEntry {
        slot: slot.0,
        id: participant.id.to_string(),
        display_name: participant.display_name.clone(),
        role: participant.role.word().to_owned(),
        disqualified: participant.disqualified,
        attributes: to_json(&participant.attributes.to_stated())?,
        token_hash: token.0.to_vec(),
        extension: participant.clock.extension.0,
        id_made_up_for: participant.id_made_up_for.as_ref().map(ToString::to_string),
    })
}

async fn insert(
    connection: &mut SqliteConnection,
    contest: &str,
    StoredRoster { entries }: StoredRoster,
    audit_id: Option<i64>,
) -> sqlx::Result<()> {
    let mut insert = QueryBuilder::new(
        "INSERT INTO participants (contest_id, slot, id, display_name, role, disqualified, attributes, token_hash,
             extension, id_made_up_for) ",
    );
    insert.push_values(&entries, |mut row, entry| {
        row.push_bind(contest)
            .push_bind(entry.slot)
            .push_bind(&entry.id)
            .push_bind(&entry.display_name)
            .push_bind(&entry.role)
            .push_bind(entry.disqualified)
            .push_bind(&entry.attributes)
            .push_bind(&entry.token_hash)
            .push_bind(entry.extension)
            .push_bind(&entry.id_made_up_for);
    });
    insert.push(
        " ON CONFLICT (contest_id, slot) DO UPDATE SET
             display_name = excluded.display_name, disqualified = excluded.disqualified,
             attributes = excluded.attributes, token_hash = excluded.token_hash, extension = excluded.extension",
    );
    // Caching a statement for each row count would evict the statements that insert submissions.
    insert.build().persistent(entries.len() == ENTRIES_PER_STEP).execute(&mut *connection).await?;
    let ids: Vec<_> = entries.iter().map(|entry| &*entry.id).collect();
    audit::add_subjects(connection, contest, audit_id, &ids).await
}

/// Returns the roster, indexed by slot. A deleted participant leaves `None`.
pub(super) async fn select(
    connection: &mut SqliteConnection,
    contest: &str,
) -> sqlx::Result<Vec<Option<RosterEntry>>> {
    let slot_count: u32 = sqlx::query_scalar(
        "SELECT coalesce(max(slot) + 1, 0) FROM (
            SELECT slot FROM participants WHERE contest_id = ?1
            UNION ALL SELECT slot FROM deleted_participants WHERE contest_id = ?1)",
    )
    .bind(contest)
    .fetch_one(&mut *connection)
    .await?;
    let entries = sqlx::query("SELECT * FROM participants WHERE contest_id = ?")
        .bind(contest)
        .try_map(|row: SqliteRow| Ok((ParticipantSlot(row.try_get("slot")?), read_roster_entry(&row)?)))
        .fetch_all(connection)
        .await?;
    let mut roster = vec![None; slot_count as usize];
    for (slot, entry) in entries {
        let place =
            roster.get_mut(slot.index()).ok_or_else(|| damaged("the roster changed while it was read"))?;
        *place = Some(entry);
    }
    Ok(roster)
}

fn read_roster_entry(row: &SqliteRow) -> sqlx::Result<RosterEntry> {
    let id_made_up_for: Option<&str> = row.try_get("id_made_up_for")?;
    let participant = Participant {
        id: ParticipantId::parse("id", row.try_get("id")?).map_err(damaged)?,
        display_name: row.try_get("display_name")?,
        role: read_word(row, "role")?,
        disqualified: row.try_get("disqualified")?,
        attributes: Attributes::new(&read_json(row, "attributes")?).map_err(damaged)?,
        clock: OwnClock {
            start: row.try_get::<Option<_>, _>("start_time")?.map(Moment),
            end_at_start: row.try_get::<Option<_>, _>("end_at_start")?.map(Moment),
            extension: Length(row.try_get("extension")?),
        },
        id_made_up_for: id_made_up_for.map(|id| ContestId::parse("id", id)).transpose().map_err(damaged)?,
    };
    let token = TokenHash(exactly_32_bytes(row.try_get("token_hash")?)?);
    Ok(RosterEntry { participant: Arc::new(participant), token })
}
