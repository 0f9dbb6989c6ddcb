//! The parts of the migration to format 10 that SQL cannot do.

use prost::Message;
use sqlx::SqliteConnection;

use super::{audit, blobs::pack, error::damaged, test_sets};
use crate::contest::{ProblemSlot, Revision, input_without_extras};

/// Must be called before the migrations.
pub(super) async fn may_have_tests_with_extras(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    let query = "SELECT NOT EXISTS (SELECT 1 FROM pragma_table_info('tests') WHERE name = 'uploaded_input')";
    sqlx::query_scalar(query).fetch_one(connection).await
}

/// Takes out of each stored test what stands beside its boards. A personal problem's tests are left alone, since they are never served as they are stored.
pub(super) async fn remove_extras_from_tests(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    let revisions: Vec<(String, u16, u32)> = sqlx::query_as(
        "SELECT DISTINCT problems.contest_id, slot, test_groups.revision FROM problems
         JOIN test_groups ON (test_groups.contest_id, problem_slot) = (problems.contest_id, slot)
         WHERE secret IS NULL",
    )
    .fetch_all(&mut *connection)
    .await?;
    for (contest, slot, revision) in revisions {
        let set = test_sets::select(connection, &contest, ProblemSlot(slot), Revision(revision)).await?;
        for test in &set.tests {
            let Some(served) = input_without_extras(&test.input, &test.options, &test.parsed) else {
                continue;
            };
            sqlx::query(
                "UPDATE tests SET uploaded_input = input, input = ?, read_options = ?
                 WHERE (contest_id, problem_slot, revision, number) = (?, ?, ?, ?)",
            )
            .bind(served.text)
            .bind(pack(&served.options))
            .bind(&contest)
            .bind(slot)
            .bind(revision)
            .bind(test.number.0)
            .execute(&mut *connection)
            .await?;
        }
    }
    Ok(())
}

/// A row of `roster_steps`, where formats 8 and 9 kept participants who were yet to be moved into their table.
#[derive(Message)]
struct RosterStep {
    #[prost(message, repeated, tag = 1)]
    participants: Vec<WaitingParticipant>,
}

#[derive(Message)]
struct WaitingParticipant {
    #[prost(uint32, tag = 1)]
    slot: u32,
    #[prost(string, tag = 2)]
    id: String,
    #[prost(string, tag = 3)]
    display_name: String,
    #[prost(string, tag = 4)]
    role: String,
    #[prost(bool, tag = 5)]
    disqualified: bool,
    #[prost(string, tag = 6)]
    attributes: String,
    #[prost(bytes = "vec", tag = 7)]
    token_hash: Vec<u8>,
    #[prost(int64, tag = 8)]
    extension: i64,
}

/// Finishes an import during which an earlier release was killed. Must be called before the migrations.
pub(super) async fn finish_roster_steps(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    let has_table = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM pragma_table_info('roster_steps'))");
    if !has_table.fetch_one(&mut *connection).await? {
        return Ok(());
    }
    let select = sqlx::query_as("SELECT contest_id, audit_id, entries FROM roster_steps ORDER BY id");
    let steps: Vec<(String, Option<i64>, Vec<u8>)> = select.fetch_all(&mut *connection).await?;
    for (contest, audit_id, step) in steps {
        for participant in RosterStep::decode(&*step).map_err(damaged)?.participants {
            sqlx::query(
                "INSERT INTO participants (contest_id, slot, id, display_name, role, disqualified, attributes,
                     token_hash, extension)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
                 ON CONFLICT (contest_id, slot) DO UPDATE SET
                     display_name = excluded.display_name, disqualified = excluded.disqualified,
                     attributes = excluded.attributes, token_hash = excluded.token_hash, extension = excluded.extension",
            )
            .bind(&contest)
            .bind(participant.slot)
            .bind(&participant.id)
            .bind(participant.display_name)
            .bind(participant.role)
            .bind(participant.disqualified)
            .bind(participant.attributes)
            .bind(participant.token_hash)
            .bind(participant.extension)
            .execute(&mut *connection)
            .await?;
            audit::add_subjects(connection, &contest, audit_id, &[&participant.id]).await?;
        }
    }
    Ok(())
}
