//! Reads all that the server keeps in memory.

use std::{collections::HashMap, num::NonZeroU64, sync::Arc};

use futures_util::TryStreamExt;
use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    Edits, Member, Progress, Result, TokenHash,
    columns::{damaged, digest, unpack, word},
};
use crate::contest::{
    Announcement, Contest, ContestId, Entry, Group, GroupSet, Moment, Participant, ParticipantId,
    ParticipantSlot, Problem, ProblemId, ProblemSettings, ProblemSlot, RequestKey, Revision, RunLimits,
    Secret, SubmissionId, Test, TestNumber, TestSet, Timing,
};

pub(crate) struct Stored {
    pub contests: Vec<StoredContest>,
    pub progress: Progress,
    /// The latest time that the server has reached.
    pub time: Moment,
}

pub(crate) struct StoredContest {
    pub contest: Contest,
    pub edits: Edits,
    pub problems: Vec<(ProblemSlot, Arc<Problem>)>,
    pub members: Vec<(ParticipantSlot, Member)>,
    pub announcements: Vec<Announcement>,
    /// By id, with their current verdicts.
    pub entries: Vec<Entry>,
}

pub(super) async fn load(connection: &mut SqliteConnection) -> Result<Stored> {
    let mut entries = entries(connection).await?;
    let mut contests = Vec::new();
    for row in sqlx::query("SELECT * FROM contests").fetch_all(&mut *connection).await? {
        let contest = contest(&row)?;
        contests.push(StoredContest {
            edits: Edits { all: row.try_get("edits")?, public: row.try_get("public_edits")? },
            problems: problems(connection, &contest.id).await?,
            members: members(connection, &contest.id).await?,
            announcements: announcements(connection, &contest.id).await?,
            entries: entries.remove(&*contest.id).unwrap_or_default(),
            contest,
        });
    }
    // Stamps reach the writer nearly in order, so the latest is among the last rows.
    let time = sqlx::query_scalar(
        "SELECT max(time) FROM (
            SELECT time FROM clock
            UNION ALL SELECT * FROM (SELECT receive_time FROM submissions ORDER BY id DESC LIMIT 10000)
            UNION ALL SELECT * FROM (SELECT time FROM audit ORDER BY id DESC LIMIT 1))",
    );
    let time = Moment(time.fetch_one(&mut *connection).await?);
    Ok(Stored { contests, progress: progress(connection).await?, time })
}

pub(super) async fn progress(connection: &mut SqliteConnection) -> Result<Progress> {
    let last_ids = sqlx::query_as(
        "SELECT (SELECT coalesce(max(id), 0) FROM submissions),
                (SELECT coalesce(max(id), 0) FROM checks),
                (SELECT coalesce(max(id), 0) FROM audit)",
    );
    let (submission, check, audit) = last_ids.fetch_one(connection).await?;
    Ok(Progress { submission, check, audit })
}

fn contest(row: &SqliteRow) -> Result<Contest> {
    Ok(Contest {
        id: ContestId::parse("id", row.try_get("id")?).map_err(damaged)?,
        title: row.try_get("title")?,
        start: Moment(row.try_get("start_time")?),
        end: Moment(row.try_get("end_time")?),
        freeze: row.try_get::<Option<_>, _>("freeze_time")?.map(Moment),
        scoring: word(row, "scoring")?,
        penalty_minutes: row.try_get("penalty_minutes")?,
        visibility: word(row, "visibility")?,
        unfrozen: row.try_get("unfrozen")?,
    })
}

async fn problems(
    connection: &mut SqliteConnection,
    contest: &str,
) -> Result<Vec<(ProblemSlot, Arc<Problem>)>> {
    let mut problems = Vec::new();
    for row in sqlx::query("SELECT * FROM problems WHERE contest_id = ?")
        .bind(contest)
        .fetch_all(&mut *connection)
        .await?
    {
        let slot = ProblemSlot(row.try_get("slot")?);
        let settings = ProblemSettings {
            id: ProblemId::parse("id", row.try_get("id")?).map_err(damaged)?,
            title: row.try_get("title")?,
            kind: word(&row, "kind")?,
            statement: row.try_get("statement")?,
            points: row.try_get("points")?,
            limits: RunLimits {
                time_ms: row.try_get("time_limit_ms")?,
                memory_mb: row.try_get("memory_limit_mb")?,
            },
            max_tries: row.try_get("max_tries")?,
            feedback: word(&row, "feedback")?,
        };
        let secret = row.try_get::<Option<_>, _>("secret")?.map(digest).transpose()?.map(Secret);
        let tests = Arc::new(test_set(connection, contest, slot, Revision(row.try_get("revision")?)).await?);
        problems.push((slot, Arc::new(Problem { settings, secret, tests })));
    }
    Ok(problems)
}

pub(super) async fn test_set(
    connection: &mut SqliteConnection,
    contest: &str,
    slot: ProblemSlot,
    revision: Revision,
) -> Result<TestSet> {
    let of_revision = |sql| sqlx::query(sql).bind(contest).bind(slot.0).bind(revision.0);
    let groups = of_revision(
        "SELECT * FROM test_groups WHERE (contest_id, problem_slot, revision) = (?, ?, ?) ORDER BY position",
    )
    .try_map(|row: SqliteRow| Ok(Group { name: row.try_get("name")?, points: row.try_get("points")? }));
    let groups = groups.fetch_all(&mut *connection).await?;
    let tests = of_revision(
        "SELECT * FROM tests WHERE (contest_id, problem_slot, revision) = (?, ?, ?) ORDER BY number",
    )
    .try_map(|row: SqliteRow| {
        Ok(Test {
            number: TestNumber(row.try_get("number")?),
            input: row.try_get("input")?,
            visibility: word(&row, "visibility")?,
            group: row.try_get("group_position")?,
            question: unpack(&row, "question")?,
            key: unpack(&row, "answer_key")?,
        })
    });
    Ok(TestSet::new(revision, groups, tests.fetch_all(connection).await?))
}

async fn members(connection: &mut SqliteConnection, contest: &str) -> Result<Vec<(ParticipantSlot, Member)>> {
    let member = |row: SqliteRow| {
        let participant = Arc::new(Participant {
            id: ParticipantId::parse("id", row.try_get("id")?).map_err(damaged)?,
            display_name: row.try_get("display_name")?,
            role: word(&row, "role")?,
            disqualified: row.try_get("disqualified")?,
        });
        let token = TokenHash(digest(row.try_get("token_hash")?)?);
        Ok((ParticipantSlot(row.try_get("slot")?), Member { participant, token }))
    };
    sqlx::query("SELECT * FROM participants WHERE contest_id = ?")
        .bind(contest)
        .try_map(member)
        .fetch_all(connection)
        .await
}

async fn announcements(connection: &mut SqliteConnection, contest: &str) -> Result<Vec<Announcement>> {
    let rows =
        sqlx::query_as("SELECT number, time, text FROM announcements WHERE contest_id = ? ORDER BY number");
    let rows = rows.bind(contest).fetch_all(connection).await?;
    Ok(rows
        .into_iter()
        .map(|(number, time, text)| Announcement { number, time: Moment(time), text })
        .collect())
}

pub(super) fn timing(practice: bool) -> Timing {
    if practice { Timing::Practice } else { Timing::InContest }
}

pub(super) fn request_key(stored: Option<i64>) -> Option<RequestKey> {
    NonZeroU64::new(stored?.cast_unsigned()).map(RequestKey)
}

pub(super) fn passed(row: &SqliteRow) -> Result<GroupSet> {
    Ok(GroupSet(row.try_get::<i64, _>("passed")?.cast_unsigned()))
}

async fn entries(connection: &mut SqliteConnection) -> Result<HashMap<String, Vec<Entry>>> {
    let mut later = HashMap::new();
    for row in sqlx::query("SELECT submission_id, verdict, passed FROM later_judgements ORDER BY id")
        .fetch_all(&mut *connection)
        .await?
    {
        later.insert(SubmissionId(row.try_get("submission_id")?), (word(&row, "verdict")?, passed(&row)?));
    }
    let mut by_contest: HashMap<String, Vec<Entry>> = HashMap::new();
    let mut rows = sqlx::query(
        "SELECT id, contest_id, participant_slot, problem_slot, coalesce(stated_time, receive_time) AS time,
                practice, verdict, passed, request_key
         FROM submissions ORDER BY id",
    )
    .fetch(connection);
    while let Some(row) = rows.try_next().await? {
        let id = SubmissionId(row.try_get("id")?);
        let (verdict, passed) = later.remove(&id).unwrap_or((word(&row, "verdict")?, passed(&row)?));
        by_contest.entry(row.try_get("contest_id")?).or_default().push(Entry {
            id,
            time: Moment(row.try_get("time")?),
            participant: ParticipantSlot(row.try_get("participant_slot")?),
            problem: ProblemSlot(row.try_get("problem_slot")?),
            timing: timing(row.try_get("practice")?),
            verdict,
            passed,
            request: request_key(row.try_get("request_key")?),
        });
    }
    Ok(by_contest)
}
