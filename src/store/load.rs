//! Reads all that the server keeps in memory.

use std::{
    collections::{BTreeMap, HashMap},
    num::NonZeroU64,
    sync::Arc,
};

use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{
    Edits, Member, Progress, Result, TokenHash,
    blobs::unpack,
    columns::{Word, damaged, digest, word},
};
use crate::contest::{
    Announcement, ContestId, ContestSettings, Entry, Group, GroupSet, Moment, Participant, ParticipantId,
    ParticipantSlot, Problem, ProblemId, ProblemSettings, ProblemSlot, RequestKey, Revision, RunLimits,
    Secret, SubmissionId, Test, TestNumber, TestSet, Timing,
};

const ENTRIES_PER_READ: i64 = 20_000;

pub(crate) struct Stored {
    pub contests: Vec<StoredContest>,
    pub progress: Progress,
    /// The latest time that the server has reached.
    pub time: Moment,
}

pub(crate) struct StoredContest {
    pub contest: ContestSettings,
    pub edits: Edits,
    pub problems: Vec<(ProblemSlot, Arc<Problem>)>,
    pub members: Vec<(ParticipantSlot, Member)>,
    pub slots_taken: u32,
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
            slots_taken: slots_taken(connection, &contest.id).await?,
            announcements: announcements(connection, &contest.id).await?,
            entries: entries.remove(&*contest.id).unwrap_or_default(),
            contest,
        });
    }
    // Stamps reach the writer nearly in order, so the latest is among the last rows.
    let time = sqlx::query_scalar(
        "SELECT max(time) FROM (
            SELECT time FROM clock
            UNION ALL SELECT * FROM (SELECT receive_time FROM submissions
                WHERE id > (SELECT last_submission FROM clock) ORDER BY id DESC LIMIT 10000)
            UNION ALL SELECT * FROM (SELECT time FROM audit
                WHERE id > (SELECT last_audit FROM clock) ORDER BY id DESC LIMIT 1))",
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

fn contest(row: &SqliteRow) -> Result<ContestSettings> {
    Ok(ContestSettings {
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
            options: unpack(&row, "read_options")?,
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

async fn slots_taken(connection: &mut SqliteConnection, contest: &str) -> Result<u32> {
    let count = sqlx::query_scalar(
        "SELECT coalesce(max(slot) + 1, 0) FROM (
            SELECT slot FROM participants WHERE contest_id = ?1
            UNION ALL SELECT slot FROM deleted_participants WHERE contest_id = ?1)",
    );
    count.bind(contest).fetch_one(connection).await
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

async fn entries(connection: &mut SqliteConnection) -> Result<BTreeMap<String, Vec<Entry>>> {
    let mut later = HashMap::new();
    for row in sqlx::query("SELECT submission_id, verdict, passed FROM later_judgements ORDER BY id")
        .fetch_all(&mut *connection)
        .await?
    {
        later.insert(SubmissionId(row.try_get("submission_id")?), (word(&row, "verdict")?, passed(&row)?));
    }
    let mut by_contest: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    // A row costs microseconds to fetch through sqlx, so many are joined into one text.
    let (last, mut from) = (progress(connection).await?.submission, 0);
    while from < last {
        let text: String = sqlx::query_scalar(
            "SELECT coalesce(group_concat(concat_ws(' ',
                contest_id, id, coalesce(stated_time, receive_time), participant_slot, problem_slot,
                practice, verdict, passed, coalesce(request_key, 0)
             ), char(10)), '') FROM submissions WHERE id > ?1 AND id <= ?1 + ?2",
        )
        .bind(from)
        .bind(ENTRIES_PER_READ)
        .fetch_one(&mut *connection)
        .await?;
        for line in text.lines() {
            let (contest, mut entry) =
                parse_entry(line).ok_or_else(|| damaged("a submission cannot be read"))?;
            (entry.verdict, entry.passed) =
                later.get(&entry.id).copied().unwrap_or((entry.verdict, entry.passed));
            match by_contest.get_mut(contest) {
                Some(entries) => entries.push(entry),
                None => drop(by_contest.insert(contest.to_owned(), vec![entry])),
            }
        }
        from += ENTRIES_PER_READ;
    }
    // SQLite joins them in order, but does not promise to.
    by_contest.values_mut().for_each(|entries| entries.sort_unstable_by_key(|entry| entry.id));
    Ok(by_contest)
}

fn parse_entry(line: &str) -> Option<(&str, Entry)> {
    let mut fields = line.split_ascii_whitespace();
    let contest = fields.next()?;
    let entry = Entry {
        id: SubmissionId(fields.next()?.parse().ok()?),
        time: Moment(fields.next()?.parse().ok()?),
        participant: ParticipantSlot(fields.next()?.parse().ok()?),
        problem: ProblemSlot(fields.next()?.parse().ok()?),
        timing: timing(fields.next()? != "0"),
        verdict: Word::from_word(fields.next()?)?,
        passed: GroupSet(fields.next()?.parse::<i64>().ok()?.cast_unsigned()),
        request: request_key(Some(fields.next()?.parse().ok()?)),
    };
    Some((contest, entry))
}
