//! Writes and reads a contest's participants.

use std::sync::Arc;

use sqlx::{QueryBuilder, Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    audit,
    columns::{exactly_32_bytes, read_json, read_word, to_json},
    error::damaged,
};
use crate::contest::{
    Attributes, ContestId, Length, Moment, OwnClock, Participant, ParticipantId, ParticipantSlot,
    RosterEntry, TokenHash, Username, Word,
};

const ROWS_PER_INSERT: usize = 500;

/// Saves the entries, but leaves their start times alone.
pub(super) async fn save(
    connection: &mut SqliteConnection,
    contest: &str,
    entries: &[(ParticipantSlot, RosterEntry)],
    audit_id: Option<i64>,
) -> sqlx::Result<()> {
    for rows in entries.chunks(ROWS_PER_INSERT) {
        insert(connection, contest, rows, audit_id).await?;
    }
    Ok(())
}

async fn insert(
    connection: &mut SqliteConnection,
    contest: &str,
    entries: &[(ParticipantSlot, RosterEntry)],
    audit_id: Option<i64>,
) -> sqlx::Result<()> {
    let attributes = entries.iter().map(|(_, entry)| to_json(&entry.participant.attributes.to_stated()));
    let attributes: Vec<_> = attributes.collect::<sqlx::Result<_>>()?;
    let mut insert = QueryBuilder::new(
        "INSERT INTO participants (contest_id, slot, id, display_name, role, disqualified, attributes, token_hash,
             extension, bonus_end, id_made_up_for, account, token_issuer) ",
    );
    insert.push_values(entries.iter().zip(attributes), |mut row, ((slot, entry), attributes)| {
        let participant = &entry.participant;
        row.push_bind(contest)
            .push_bind(slot.0)
            .push_bind(&*participant.id)
            .push_bind(&participant.display_name)
            .push_bind(participant.role.word())
            .push_bind(participant.disqualified)
            .push_bind(attributes)
            .push_bind(&entry.token.0[..])
            .push_bind(participant.clock.extension.0)
            .push_bind(participant.clock.bonus_end.map(|time| time.0))
            .push_bind(participant.id_made_up_for.as_deref())
            .push_bind(participant.account.as_deref())
            .push_bind(entry.issuer.word());
    });
    insert.push(
        " ON CONFLICT (contest_id, slot) DO UPDATE SET
             display_name = excluded.display_name, disqualified = excluded.disqualified,
             attributes = excluded.attributes, token_hash = excluded.token_hash, extension = excluded.extension,
             bonus_end = excluded.bonus_end, account = excluded.account, token_issuer = excluded.token_issuer",
    );
    // Caching a statement for each row count would evict the statements that insert submissions.
    insert.build().persistent(entries.len() == ROWS_PER_INSERT).execute(&mut *connection).await?;
    let ids: Vec<_> = entries.iter().map(|(_, entry)| &*entry.participant.id).collect();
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
    let account: Option<&str> = row.try_get("account")?;
    let participant = Participant {
        account: account.map(|name| Username::parse("account", name)).transpose().map_err(damaged)?,
        id: ParticipantId::parse("id", row.try_get("id")?).map_err(damaged)?,
        display_name: row.try_get("display_name")?,
        role: read_word(row, "role")?,
        disqualified: row.try_get("disqualified")?,
        attributes: Attributes::new(&read_json(row, "attributes")?).map_err(damaged)?,
        clock: OwnClock {
            start: row.try_get::<Option<_>, _>("start_time")?.map(Moment),
            bonus_end: row.try_get::<Option<_>, _>("bonus_end")?.map(Moment),
            extension: Length(row.try_get("extension")?),
        },
        id_made_up_for: id_made_up_for.map(|id| ContestId::parse("id", id)).transpose().map_err(damaged)?,
    };
    let token = TokenHash(exactly_32_bytes(row.try_get("token_hash")?)?);
    Ok(RosterEntry { participant: Arc::new(participant), token, issuer: read_word(row, "token_issuer")? })
}
