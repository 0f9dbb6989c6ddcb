//! The part of the migration to format 10 that SQL cannot do: stored tests lose what stands beside their boards.

use sqlx::SqliteConnection;

use super::{blobs::pack, test_sets};
use crate::contest::{ProblemSlot, Revision, input_without_extras};

/// Must be called before the migrations.
pub(super) async fn may_have_tests_with_extras(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    let query = "SELECT NOT EXISTS (SELECT 1 FROM pragma_table_info('tests') WHERE name = 'uploaded_input')";
    sqlx::query_scalar(query).fetch_one(connection).await
}

/// A personal problem's tests are left alone, since they are never served as they are stored.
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
