//! Writes and reads submissions in full, with their judgements.

use std::sync::LazyLock;

use futures_util::TryStreamExt;
use sqlx::{QueryBuilder, Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    blobs::{pack, read_blob},
    columns::{
        parts_text, read_parts, read_passed, request_key, timing, to_json, verdict_code, verdict_with_code,
    },
    error::damaged,
};
use crate::{
    contest::{
        ChangedVerdicts, ContestId, Judgement, KeyedRequestId, Moment, NoticedBy, ParticipantSlot,
        ProblemSlot, RequestId, Revision, RunKind, StagingId, Submission, SubmissionId, Submitter, Timing,
        Work,
    },
    limits::MAX_ADMIN_REQUEST_BYTES,
};

pub(super) const MAX_ROWS_PER_INSERT: usize = 256;
const MAX_WORK_BYTES_PER_READ: usize = MAX_ADMIN_REQUEST_BYTES;

/// The columns, in the order in which [`insert`] binds them.
const COLUMNS: &str = "id, contest_id, participant_slot, problem_slot, receive_time, stated_time, practice, \
                       verdict, passed, request_key, request_id, submitter_slot, revision, work, findings, language, parts";

/// Statement `n` inserts up to 2^`n` rows.
///
/// A statement costs far more than a row, and there are few enough statements that all stay prepared. A parameter that
/// is not bound is NULL, so the `WHERE` leaves out the rows that are not needed.
static INSERTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let row = format!("({})", vec!["?"; COLUMNS.split(',').count()].join(","));
    let statement = |power: u32| {
        let rows = vec![row.as_str(); 1 << power].join(",");
        format!("INSERT INTO submissions ({COLUMNS}) SELECT * FROM (VALUES {rows}) WHERE column1 IS NOT NULL")
    };
    (0..=MAX_ROWS_PER_INSERT.ilog2()).map(statement).collect()
});

pub(crate) struct NewSubmission {
    pub contest: ContestId,
    pub submission: Submission,
    pub blobs: SubmissionBlobs,
}

impl NewSubmission {
    /// The size of the submission's blobs, if the contestant sent it and not the jury.
    pub fn own_blob_bytes(&self) -> Option<u64> {
        let is_own = self.submission.submitter == Submitter::Participant(self.submission.participant);
        is_own.then_some((self.blobs.work.len() + self.blobs.findings.len()) as u64)
    }
}

/// A submission's work and first findings, as they are stored. Whoever grades the submission packs them, to spare the
/// writer that work.
pub(crate) struct SubmissionBlobs {
    work: Vec<u8>,
    findings: Vec<u8>,
}

impl SubmissionBlobs {
    pub fn new(work: &Work, first_judgement: &Judgement) -> Self {
        Self { work: pack(work), findings: pack(&first_judgement.findings) }
    }
}

/// A runner's judgement of a stored program.
pub(crate) struct NewJudgement {
    pub kind: RunKind,
    pub contest: ContestId,
    pub submission: SubmissionId,
    pub judgement: Judgement,
    pub noticed_by: NoticedBy,
    /// Unset for a rerun, which changes no verdict until its rejudge is applied.
    pub changed_verdicts: Option<ChangedVerdicts>,
}

/// Inserts up to [`MAX_ROWS_PER_INSERT`] submissions with one statement.
pub(super) async fn insert(connection: &mut SqliteConnection, rows: &[NewSubmission]) -> sqlx::Result<()> {
    let power = rows.len().next_power_of_two().ilog2();
    let mut statement = sqlx::query(INSERTS[power as usize].as_str());
    for NewSubmission { contest, submission, blobs } in rows {
        let judgement = &submission.first_judgement;
        let request = submission.request.as_ref();
        let submitter_slot = match submission.submitter {
            Submitter::Admin => None,
            Submitter::Participant(slot) => Some(slot.0),
        };
        statement = statement
            .bind(submission.id.0)
            .bind(&**contest)
            .bind(submission.participant.0)
            .bind(submission.problem.0)
            .bind(judgement.time.0)
            .bind(submission.stated_time.map(|time| time.0))
            .bind(submission.timing == Timing::Practice)
            .bind(verdict_code(judgement.verdict))
            .bind(judgement.passed.0.cast_signed())
            .bind(request.map(|request| request.key.0.get().cast_signed()))
            .bind(request.map(|request| &*request.id))
            .bind(submitter_slot)
            .bind(judgement.revision.0)
            .bind(&blobs.work)
            .bind(&blobs.findings)
            .bind(submission.language().map(|language| &**language))
            .bind(parts_text(judgement.parts));
    }
    statement.execute(connection).await?;
    Ok(())
}

/// Inserts up to [`MAX_ROWS_PER_INSERT`] judgements with one statement. With a `staging`, they do not count yet.
pub(super) async fn insert_later_judgements<'a>(
    connection: &mut SqliteConnection,
    rows: impl IntoIterator<Item = (SubmissionId, &'a Judgement)>,
    staging: Option<StagingId>,
) -> sqlx::Result<()> {
    let mut insert = QueryBuilder::new(
        "INSERT INTO later_judgements (submission_id, time, revision, verdict, passed, parts, findings, staging) ",
    );
    insert.push_values(rows, |mut row, (submission, judgement)| {
        row.push_bind(submission.0)
            .push_bind(judgement.time.0)
            .push_bind(judgement.revision.0)
            .push_bind(verdict_code(judgement.verdict))
            .push_bind(judgement.passed.0.cast_signed())
            .push_bind(parts_text(judgement.parts))
            .push_bind(pack(&judgement.findings))
            .push_bind(staging.map(|staging| staging.0));
    });
    insert.build().execute(connection).await?;
    Ok(())
}

/// Reads the submissions with these `ids` in ascending order, and stops early if they take much memory.
pub(super) async fn select(
    connection: &mut SqliteConnection,
    ids: &[SubmissionId],
) -> sqlx::Result<Vec<Submission>> {
    let ids_json = to_json(ids)?;
    let mut submissions = Vec::new();
    let mut bytes = 0;
    let mut rows =
        sqlx::query("SELECT * FROM submissions WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id")
            .bind(&ids_json)
            .fetch(&mut *connection);
    while bytes < MAX_WORK_BYTES_PER_READ
        && let Some(row) = rows.try_next().await?
    {
        let submission = read_submission(&row)?;
        bytes += submission.work.bytes();
        submissions.push(submission);
    }
    drop(rows);

    let later_rows = sqlx::query(
        "SELECT * FROM applied_judgements WHERE submission_id IN (SELECT value FROM json_each(?)) ORDER BY id",
    )
    .bind(&ids_json)
    .fetch_all(connection)
    .await?;
    for row in later_rows {
        let id = SubmissionId(row.try_get("submission_id")?);
        if let Ok(index) = submissions.binary_search_by_key(&id, |submission| submission.id) {
            submissions[index].later_judgements.push(read_judgement(&row, "time")?);
        }
    }
    Ok(submissions)
}

/// Returns the current judgement for each of `ids`, which must ascend.
pub(super) async fn select_current_judgements(
    connection: &mut SqliteConnection,
    ids: &[SubmissionId],
) -> sqlx::Result<Vec<Judgement>> {
    let judgements = sqlx::query(
        "SELECT coalesce(later.time, first.receive_time) AS time, coalesce(later.revision, first.revision) AS revision,
             coalesce(later.verdict, first.verdict) AS verdict, coalesce(later.passed, first.passed) AS passed,
             iif(later.id IS NULL, first.parts, later.parts) AS parts, coalesce(later.findings, first.findings) AS findings
         FROM submissions AS first
         LEFT JOIN later_judgements AS later
             ON later.id = (SELECT max(id) FROM applied_judgements WHERE submission_id = first.id)
         WHERE first.id IN (SELECT value FROM json_each(?)) ORDER BY first.id",
    )
    .bind(to_json(ids)?)
    .try_map(|row: SqliteRow| read_judgement(&row, "time"))
    .fetch_all(connection)
    .await?;
    if judgements.len() == ids.len() { Ok(judgements) } else { Err(sqlx::Error::RowNotFound) }
}

fn read_submission(row: &SqliteRow) -> sqlx::Result<Submission> {
    let submitter = match row.try_get("submitter_slot")? {
        Some(slot) => Submitter::Participant(ParticipantSlot(slot)),
        None => Submitter::Admin,
    };
    let request = match (row.try_get("request_id")?, request_key(row.try_get("request_key")?)) {
        (Some(id), Some(key)) => {
            Some(KeyedRequestId { id: RequestId::parse("request_id", id).map_err(damaged)?, key })
        }
        _ => None,
    };
    Ok(Submission {
        id: SubmissionId(row.try_get("id")?),
        participant: ParticipantSlot(row.try_get("participant_slot")?),
        problem: ProblemSlot(row.try_get("problem_slot")?),
        stated_time: row.try_get::<Option<_>, _>("stated_time")?.map(Moment),
        timing: timing(row.try_get("practice")?),
        submitter,
        request,
        work: read_blob(row, "work")?,
        first_judgement: read_judgement(row, "receive_time")?,
        later_judgements: Vec::new(),
    })
}

pub(super) fn read_judgement(row: &SqliteRow, time_column: &str) -> sqlx::Result<Judgement> {
    Ok(Judgement {
        time: Moment(row.try_get(time_column)?),
        revision: Revision(row.try_get("revision")?),
        verdict: verdict_with_code(row.try_get("verdict")?)
            .ok_or_else(|| damaged("a verdict is not known"))?,
        passed: read_passed(row)?,
        parts: read_parts(row)?,
        findings: read_blob(row, "findings")?,
    })
}
