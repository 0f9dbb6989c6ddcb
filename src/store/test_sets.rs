//! Writes and reads one revision of a problem's tests.

use std::{collections::BTreeMap, sync::Arc};

use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    blobs::{pack, read_blob},
    columns::{read_json, read_word, to_json},
    error::damaged,
};
use crate::contest::{
    Group, Grouping, Groupings, Problem, ProblemSlot, Revision, Test, TestNames, TestNumber, TestSet, Word,
};

pub(super) async fn insert(
    connection: &mut SqliteConnection,
    contest: &str,
    slot: ProblemSlot,
    problem: &Problem,
) -> sqlx::Result<()> {
    let set = &problem.tests;
    for (group, position) in set.groups.iter().zip(0_u8..) {
        sqlx::query(
            "INSERT INTO test_groups (contest_id, problem_slot, revision, position, name, points, rule, move_count)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(contest)
        .bind(slot.0)
        .bind(set.revision.0)
        .bind(position)
        .bind(&group.name)
        .bind(group.points)
        .bind(to_json(&group.rule)?)
        .bind(problem.groupings.at(set.revision).move_count)
        .execute(&mut *connection)
        .await?;
    }
    for test in &set.tests {
        insert_test(connection, contest, slot, set, test).await?;
    }
    Ok(())
}

async fn insert_test(
    connection: &mut SqliteConnection,
    contest: &str,
    slot: ProblemSlot,
    set: &TestSet,
    test: &Test,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO tests (contest_id, problem_slot, revision, number, input, visibility,
             group_position, read_options, question, answer_key, name, earlier_forms, files)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )
    .bind(contest)
    .bind(slot.0)
    .bind(set.revision.0)
    .bind(test.number.0)
    .bind(&test.input)
    .bind(test.visibility.word())
    .bind(test.group)
    .bind(pack(&test.options))
    .bind(pack(&test.parsed))
    .bind(pack(&test.expected))
    .bind(set.names.of(test.number))
    .bind(pack(&test.earlier_forms))
    .bind(to_json(&test.files.as_deref())?)
    .execute(connection)
    .await?;
    Ok(())
}

pub(super) async fn select(
    connection: &mut SqliteConnection,
    contest: &str,
    slot: ProblemSlot,
    revision: Revision,
) -> sqlx::Result<TestSet> {
    let in_revision = |sql| sqlx::query(sql).bind(contest).bind(slot.0).bind(revision.0);
    let groups = in_revision(
        "SELECT * FROM test_groups WHERE (contest_id, problem_slot, revision) = (?, ?, ?) ORDER BY position",
    )
    .try_map(read_group)
    .fetch_all(&mut *connection)
    .await?;
    let tests = in_revision(
        "SELECT * FROM tests WHERE (contest_id, problem_slot, revision) = (?, ?, ?) ORDER BY number",
    )
    .try_map(read_test)
    .fetch_all(&mut *connection)
    .await?;
    Ok(TestSet::new(revision, groups, tests, select_names(connection, contest, slot, revision).await?))
}

pub(super) async fn select_names(
    connection: &mut SqliteConnection,
    contest: &str,
    slot: ProblemSlot,
    revision: Revision,
) -> sqlx::Result<TestNames> {
    let select = sqlx::query_scalar(
        "SELECT name FROM tests WHERE (contest_id, problem_slot, revision) = (?, ?, ?) ORDER BY number",
    );
    let names: Vec<String> = select.bind(contest).bind(slot.0).bind(revision.0).fetch_all(connection).await?;
    Ok(TestNames(names.into()))
}

pub(super) async fn last_revision(
    connection: &mut SqliteConnection,
    contest: &str,
    problem: &str,
) -> sqlx::Result<Revision> {
    let query = sqlx::query_scalar(
        "SELECT coalesce(max(revision), 0) FROM (
            SELECT revision FROM problems WHERE (contest_id, id) = (?1, ?2)
            UNION ALL SELECT revision FROM deleted_problems WHERE (contest_id, id) = (?1, ?2))",
    );
    query.bind(contest).bind(problem).fetch_one(connection).await.map(Revision)
}

/// The groupings of all the revisions from `first` on.
pub(super) async fn select_groupings(
    connection: &mut SqliteConnection,
    contest: &str,
    slot: ProblemSlot,
    first: Revision,
) -> sqlx::Result<Groupings> {
    let rows = sqlx::query(
        "SELECT revision, position, name, points, rule, move_count FROM test_groups
         WHERE contest_id = ?1 AND problem_slot = ?2 AND (revision, position) IN (
             SELECT revision, group_position FROM tests WHERE contest_id = ?1 AND problem_slot = ?2 AND revision >= ?3)
         ORDER BY revision, position",
    )
    .bind(contest)
    .bind(slot.0)
    .bind(first.0)
    .fetch_all(connection)
    .await?;
    let mut by_revision: BTreeMap<u32, Grouping> = BTreeMap::new();
    for row in rows {
        let empty = Grouping { groups: Vec::new(), move_count: row.try_get("move_count")? };
        let grouping = by_revision.entry(row.try_get("revision")?).or_insert(empty);
        grouping.groups.push((row.try_get("position")?, read_group(row)?));
    }
    let mut in_order = by_revision.into_values();
    let mut groupings =
        Groupings::new(first, in_order.next().ok_or_else(|| damaged("a problem has no tests"))?);
    for grouping in in_order {
        groupings.add_next_revision(grouping);
    }
    Ok(groupings)
}

fn read_group(row: SqliteRow) -> sqlx::Result<Group> {
    Ok(Group { name: row.try_get("name")?, points: row.try_get("points")?, rule: read_json(&row, "rule")? })
}

fn read_test(row: SqliteRow) -> sqlx::Result<Test> {
    Ok(Test {
        number: TestNumber(row.try_get("number")?),
        input: row.try_get("input")?,
        visibility: read_word(&row, "visibility")?,
        group: row.try_get("group_position")?,
        options: read_blob(&row, "read_options")?,
        parsed: read_blob(&row, "question")?,
        expected: read_blob(&row, "answer_key")?,
        earlier_forms: read_blob(&row, "earlier_forms")?,
        files: read_json::<Option<_>>(&row, "files")?.map(Arc::new),
    })
}
