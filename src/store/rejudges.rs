//! Writes and reads what a rejudge keeps until it is applied: the runs of its programs, and its previews.

use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    blobs::pack,
    columns::{parts_text, read_optional_word, to_json, verdict_code},
    submissions::read_judgement,
};
use crate::contest::{
    Judgement, Preview, PreviewId, PreviewKey, RejudgeChoices, RerunState, SubmissionId, Word,
};

pub(super) async fn add_reruns(
    connection: &mut SqliteConnection,
    contest: &str,
    ids: &[SubmissionId],
) -> sqlx::Result<()> {
    let insert = sqlx::query(
        "INSERT OR REPLACE INTO reruns (submission_id, contest_id) SELECT value, ? FROM json_each(?)",
    );
    insert.bind(contest).bind(to_json(ids)?).execute(connection).await.map(drop)
}

pub(super) async fn finish_rerun(
    connection: &mut SqliteConnection,
    id: SubmissionId,
    judgement: &Judgement,
) -> sqlx::Result<()> {
    sqlx::query("UPDATE reruns SET time = ?, revision = ?, verdict = ?, passed = ?, parts = ?, findings = ? WHERE submission_id = ?")
        .bind(judgement.time.0)
        .bind(judgement.revision.0)
        .bind(verdict_code(judgement.verdict))
        .bind(judgement.passed.0.cast_signed())
        .bind(parts_text(judgement.parts))
        .bind(pack(&judgement.findings))
        .bind(id.0)
        .execute(connection)
        .await
        .map(drop)
}

pub(super) async fn delete_reruns(
    connection: &mut SqliteConnection,
    ids: &[SubmissionId],
) -> sqlx::Result<()> {
    let delete = sqlx::query("DELETE FROM reruns WHERE submission_id IN (SELECT value FROM json_each(?))");
    delete.bind(to_json(ids)?).execute(connection).await.map(drop)
}

pub(super) async fn select_rerun_states(
    connection: &mut SqliteConnection,
    contest: &str,
) -> sqlx::Result<Vec<(SubmissionId, RerunState)>> {
    let read = |row: SqliteRow| {
        let state = if row.try_get("is_finished")? { RerunState::Finished } else { RerunState::Waiting };
        Ok((SubmissionId(row.try_get("submission_id")?), state))
    };
    let select = sqlx::query(
        "SELECT submission_id, verdict IS NOT NULL AS is_finished FROM reruns WHERE contest_id = ?",
    );
    select.bind(contest).try_map(read).fetch_all(connection).await
}

pub(super) async fn select_finished_reruns(
    connection: &mut SqliteConnection,
    ids: &[SubmissionId],
) -> sqlx::Result<Vec<(SubmissionId, Judgement)>> {
    sqlx::query("SELECT * FROM reruns WHERE submission_id IN (SELECT value FROM json_each(?)) AND verdict IS NOT NULL")
        .bind(to_json(ids)?)
        .try_map(|row: SqliteRow| Ok((SubmissionId(row.try_get("submission_id")?), read_judgement(&row, "time")?)))
        .fetch_all(connection)
        .await
}

pub(super) async fn save_preview(
    connection: &mut SqliteConnection,
    contest: &str,
    key: &PreviewKey,
    Preview { id, choices }: Preview,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT OR REPLACE INTO previews (contest_id, actor, problem_id, id, unanswered, counted_puzzles)
         VALUES (?, ?, ?, ?, ?, ?)",
    )
    .bind(contest)
    .bind(key.actor.to_string())
    .bind(key.problem.as_deref().unwrap_or_default())
    .bind(id.0.cast_signed())
    .bind(choices.unanswered.map(Word::word))
    .bind(choices.counted_puzzles.map(Word::word))
    .execute(connection)
    .await
    .map(drop)
}

pub(super) async fn delete_previews(
    connection: &mut SqliteConnection,
    contest: &str,
    key: &PreviewKey,
) -> sqlx::Result<()> {
    sqlx::query(
        "DELETE FROM previews WHERE (contest_id, actor) = (?1, ?2) AND (?3 IS NULL OR problem_id = ?3)",
    )
    .bind(contest)
    .bind(key.actor.to_string())
    .bind(key.problem.as_deref())
    .execute(connection)
    .await
    .map(drop)
}

pub(super) async fn select_preview(
    connection: &mut SqliteConnection,
    contest: &str,
    key: &PreviewKey,
) -> sqlx::Result<Option<Preview>> {
    let read = |row: SqliteRow| {
        let choices = RejudgeChoices {
            unanswered: read_optional_word(&row, "unanswered")?,
            counted_puzzles: read_optional_word(&row, "counted_puzzles")?,
        };
        Ok(Preview { id: PreviewId(row.try_get::<i64, _>("id")?.cast_unsigned()), choices })
    };
    sqlx::query("SELECT * FROM previews WHERE (contest_id, actor, problem_id) = (?, ?, ?)")
        .bind(contest)
        .bind(key.actor.to_string())
        .bind(key.problem.as_deref().unwrap_or_default())
        .try_map(read)
        .fetch_optional(connection)
        .await
}
