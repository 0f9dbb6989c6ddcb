//! Stores an edit, inside a transaction that is already open.

use sqlx::SqliteConnection;

use super::{
    attachments,
    audit::{self, NewEntry},
    blobs::pack,
    changed_verdicts, chunks, clarifications,
    columns::to_json,
    housekeeping, participants, rejudges, server_change, submissions, test_sets,
};
use crate::contest::{
    Actor, Announcement, Change, ContestSettings, Edit, Moment, NoticedBy, Problem, ProblemSlot, Word,
};

/// The edit gets an entry in the audit log if it has an `actor`.
pub(super) async fn write(
    connection: &mut SqliteConnection,
    edit: &Edit,
    actor: Option<&Actor>,
    time: Moment,
) -> sqlx::Result<()> {
    let mut audit_id = None;
    if let Some(actor) = actor {
        let entry = NewEntry { time, contest: &edit.contest, actor, action: edit.action, facts: &edit.facts };
        audit_id = Some(audit::insert(connection, entry).await?);
    }
    for change in &edit.changes {
        write_change(connection, &edit.contest, change, audit_id).await?;
    }
    count_edits(connection, &edit.contest, edit.noticed_by, 1).await
}

pub(super) async fn count_edits(
    connection: &mut SqliteConnection,
    contest: &str,
    noticed_by: NoticedBy,
    count: u32,
) -> sqlx::Result<()> {
    sqlx::query("UPDATE contests SET edits = edits + ?, public_edits = public_edits + ? WHERE id = ?")
        .bind(count)
        .bind(if noticed_by == NoticedBy::Public { count } else { 0 })
        .bind(contest)
        .execute(connection)
        .await?;
    Ok(())
}

async fn write_change(
    connection: &mut SqliteConnection,
    contest: &str,
    change: &Change,
    audit_id: Option<i64>,
) -> sqlx::Result<()> {
    match change {
        Change::SaveSettings(settings) => save_settings(connection, settings).await?,
        Change::SaveProblem(slot, problem) => save_problem(connection, contest, *slot, problem).await?,
        Change::SaveParticipants(entries) => {
            participants::save(connection, contest, entries, audit_id).await?
        }
        Change::SaveClarification(clarification) => {
            clarifications::save(connection, contest, clarification).await?
        }
        Change::AddAnnouncement(announcement) => add_announcement(connection, contest, announcement).await?,
        Change::AddJudgement(submission, judgement) => {
            submissions::insert_later_judgements(connection, [(*submission, judgement)], None).await?;
        }
        Change::ApplyStaged(staging, _) => {
            sqlx::query("DELETE FROM stagings WHERE id = ?").bind(staging.0).execute(connection).await?;
        }
        Change::AddReruns(ids) => rejudges::add_reruns(connection, contest, ids).await?,
        Change::DeleteReruns(ids) => rejudges::delete_reruns(connection, ids).await?,
        Change::SavePreview(key, preview) => {
            rejudges::save_preview(connection, contest, key, *preview).await?
        }
        Change::DeletePreviews(key) => rejudges::delete_previews(connection, contest, key).await?,
        Change::RememberRequest(digest) => {
            let insert =
                sqlx::query("INSERT OR IGNORE INTO done_requests (contest_id, digest) VALUES (?, ?)");
            insert.bind(contest).bind(&digest.0[..]).execute(connection).await?;
        }
        Change::NoteChangedVerdicts(changed) => {
            changed_verdicts::insert(connection, contest, changed).await?
        }
        Change::OnServer(change) => server_change::write_change(connection, change).await?,
        Change::DeleteContest(ids) => housekeeping::delete_contest(connection, contest, ids.as_ref()).await?,
        Change::Archive => housekeeping::set_archived(connection, contest, true).await?,
        Change::Unarchive => housekeeping::set_archived(connection, contest, false).await?,
        Change::DeleteProblem(slot) => {
            let delete = sqlx::query("DELETE FROM problems WHERE (contest_id, slot) = (?, ?)");
            delete.bind(contest).bind(slot.0).execute(connection).await?;
        }
        Change::DeleteParticipant(slot, id) => {
            audit::add_subjects(connection, contest, audit_id, &[id]).await?;
            let delete = sqlx::query("DELETE FROM participants WHERE (contest_id, slot) = (?, ?)");
            delete.bind(contest).bind(slot.0).execute(connection).await?;
        }
    }
    Ok(())
}

async fn save_settings(connection: &mut SqliteConnection, settings: &ContestSettings) -> sqlx::Result<()> {
    let registration = &settings.registration;
    sqlx::query(
        "INSERT INTO contests (id, title, start_time, end_time, freeze_time, scoring, penalty_minutes,
             visibility, unfrozen, public_attributes, duration, bonus_per_minute, rules, registration_open,
             registration_code, registration_attributes, registration_limit, registration_limit_per_address, encoding,
             promised_end, hide_sudokupad_links, open_tests_after_end)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (id) DO UPDATE SET
             title = excluded.title, start_time = excluded.start_time, end_time = excluded.end_time,
             freeze_time = excluded.freeze_time, scoring = excluded.scoring,
             penalty_minutes = excluded.penalty_minutes, visibility = excluded.visibility,
             unfrozen = excluded.unfrozen, public_attributes = excluded.public_attributes,
             duration = excluded.duration, bonus_per_minute = excluded.bonus_per_minute, rules = excluded.rules,
             registration_open = excluded.registration_open, registration_code = excluded.registration_code,
             registration_attributes = excluded.registration_attributes,
             registration_limit = excluded.registration_limit,
             registration_limit_per_address = excluded.registration_limit_per_address, encoding = excluded.encoding,
             promised_end = excluded.promised_end, hide_sudokupad_links = excluded.hide_sudokupad_links,
             open_tests_after_end = excluded.open_tests_after_end",
    )
    .bind(&*settings.id)
    .bind(&settings.title)
    .bind(settings.start.0)
    .bind(settings.end.0)
    .bind(settings.freeze.map(|time| time.0))
    .bind(settings.scoring.word())
    .bind(settings.penalty_minutes)
    .bind(settings.visibility.word())
    .bind(settings.unfrozen)
    .bind(to_json(&settings.to_stated().public_attributes)?)
    .bind(settings.duration.map(|length| length.0))
    .bind(settings.bonus_per_minute)
    .bind(&settings.rules)
    .bind(registration.is_open)
    .bind(&registration.code)
    .bind(to_json(&registration.to_stated().attributes)?)
    .bind(registration.limit)
    .bind(registration.limit_per_address)
    .bind(settings.encoding.map(|encoding| encoding.name()))
    .bind(settings.promised_end.map(|time| time.0))
    .bind(settings.hide_sudokupad_links)
    .bind(settings.open_tests_after_end)
    .execute(connection)
    .await?;
    Ok(())
}

/// The problem's tests are written only for a new revision. Earlier revisions stay, for rejudges.
async fn save_problem(
    connection: &mut SqliteConnection,
    contest: &str,
    slot: ProblemSlot,
    problem: &Problem,
) -> sqlx::Result<()> {
    let Problem { settings, secret, tests, .. } = problem;
    let stored_revision: Option<u32> =
        sqlx::query_scalar("SELECT revision FROM problems WHERE (contest_id, slot) = (?, ?)")
            .bind(contest)
            .bind(slot.0)
            .fetch_optional(&mut *connection)
            .await?;
    sqlx::query(
        "INSERT INTO problems (contest_id, slot, id, title, kind, statement, points, time_limit_ms,
             memory_limit_mb, max_tries, feedback, programs, wording, secret, revision, statement_format, first_scored_revision,
             withdrawn, last_correction, judging, position)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
             (SELECT coalesce(max(position) + 1, 0) FROM problems WHERE contest_id = ?))
         ON CONFLICT (contest_id, slot) DO UPDATE SET
             title = excluded.title, statement = excluded.statement, points = excluded.points,
             time_limit_ms = excluded.time_limit_ms, memory_limit_mb = excluded.memory_limit_mb,
             max_tries = excluded.max_tries, feedback = excluded.feedback, programs = excluded.programs,
             wording = excluded.wording, revision = excluded.revision,
             statement_format = excluded.statement_format, withdrawn = excluded.withdrawn,
             last_correction = excluded.last_correction, judging = excluded.judging",
    )
    .bind(contest)
    .bind(slot.0)
    .bind(&*settings.id)
    .bind(&settings.title)
    .bind(settings.kind.word())
    .bind(&settings.statement)
    .bind(settings.points)
    .bind(settings.limits.time_ms)
    .bind(settings.limits.memory_mb)
    .bind(settings.max_tries)
    .bind(settings.feedback.word())
    .bind(pack(&settings.programs))
    .bind(settings.wording.word())
    .bind(secret.map(|secret| secret.0.to_vec()))
    .bind(tests.revision.0)
    .bind(settings.statement_format.word())
    .bind(tests.revision.0)
    .bind(problem.is_withdrawn)
    .bind(problem.last_correction.as_deref().map(pack))
    .bind(to_json(&settings.judging)?)
    .bind(contest)
    .execute(&mut *connection)
    .await?;
    attachments::save(connection, contest, slot, &settings.attachments).await?;
    chunks::add_uses(connection, contest, slot, problem).await?;
    if stored_revision != Some(tests.revision.0) {
        test_sets::insert(connection, contest, slot, problem).await?;
    }
    Ok(())
}

async fn add_announcement(
    connection: &mut SqliteConnection,
    contest: &str,
    announcement: &Announcement,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO announcements (contest_id, number, time, text, delivery) VALUES (?, ?, ?, ?, ?)",
    )
    .bind(contest)
    .bind(announcement.number)
    .bind(announcement.time.0)
    .bind(&announcement.text)
    .bind(announcement.delivery.word())
    .execute(connection)
    .await?;
    Ok(())
}
