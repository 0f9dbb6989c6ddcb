//! Stores an admin's action, inside the caller's transaction.

use sqlx::SqliteConnection;

use super::{Change, Edit, Reach, Result, blobs::pack, columns::Word};
use crate::contest::{Moment, Problem, ProblemSlot};

pub(super) async fn write(connection: &mut SqliteConnection, edit: &Edit, time: Moment) -> Result<()> {
    let in_contest = |sql| sqlx::query(sql).bind(&*edit.contest);
    for change in &edit.changes {
        let statement = match change {
            Change::SaveContest(contest) => in_contest(
                "INSERT INTO contests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, 0, 0) ON CONFLICT DO UPDATE SET
                 (title, start_time, end_time, freeze_time, scoring, penalty_minutes, visibility, unfrozen)
                 = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
            )
            .bind(&contest.title)
            .bind(contest.start.0)
            .bind(contest.end.0)
            .bind(contest.freeze.map(|time| time.0))
            .bind(contest.scoring.word())
            .bind(contest.penalty_minutes)
            .bind(contest.visibility.word())
            .bind(contest.unfrozen),
            Change::DeleteContest => in_contest("DELETE FROM contests WHERE id = ?"),
            Change::SaveProblem(slot, problem) => {
                save_problem(connection, &edit.contest, *slot, problem).await?;
                continue;
            }
            Change::DeleteProblem(slot) => in_contest("DELETE FROM problems WHERE (contest_id, slot) = (?, ?)").bind(slot.0),
            Change::SaveMember(slot, member) => in_contest(
                "INSERT INTO participants VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (contest_id, slot)
                 DO UPDATE SET (display_name, disqualified, token_hash) = (?4, ?6, ?7)",
            )
            .bind(slot.0)
            .bind(&*member.participant.id)
            .bind(&member.participant.display_name)
            .bind(member.participant.role.word())
            .bind(member.participant.disqualified)
            .bind(&member.token.0[..]),
            Change::DeleteMember(slot) => in_contest("DELETE FROM participants WHERE (contest_id, slot) = (?, ?)").bind(slot.0),
            Change::Announce(news) => {
                in_contest("INSERT INTO announcements VALUES (?, ?, ?, ?)").bind(news.number).bind(news.time.0).bind(&news.text)
            }
            Change::Judge(id, judgement) => sqlx::query("INSERT INTO later_judgements VALUES (NULL, ?, ?, ?, ?, ?, ?)")
                .bind(id.0)
                .bind(judgement.time.0)
                .bind(judgement.revision.0)
                .bind(judgement.verdict.word())
                .bind(judgement.passed.0.cast_signed())
                .bind(pack(&judgement.findings)),
        };
        statement.execute(&mut *connection).await?;
    }
    let count =
        in_contest("UPDATE contests SET edits = edits + 1, public_edits = public_edits + ?2 WHERE id = ?1");
    count.bind(edit.reach == Reach::Public).execute(&mut *connection).await?;
    let log = in_contest("INSERT INTO audit (contest_id, time, action, detail) VALUES (?, ?, ?, ?)");
    log.bind(time.0).bind(edit.action).bind(&edit.detail).execute(connection).await.map(drop)
}

async fn save_problem(
    connection: &mut SqliteConnection,
    contest: &str,
    slot: ProblemSlot,
    problem: &Problem,
) -> Result<()> {
    let (settings, set) = (&problem.settings, &problem.tests);
    let of_revision =
        |sql: &'static str| sqlx::query::<sqlx::Sqlite>(sql).bind(contest).bind(slot.0).bind(set.revision.0);
    let known = of_revision("SELECT 1 FROM problems WHERE (contest_id, slot, revision) = (?, ?, ?)");
    let has_tests = known.fetch_optional(&mut *connection).await?.is_some();
    of_revision(
        "INSERT INTO problems VALUES (?1, ?2, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?3)
         ON CONFLICT (contest_id, slot) DO UPDATE SET
         (revision, title, statement, points, time_limit_ms, memory_limit_mb, max_tries, feedback)
         = (?3, ?5, ?7, ?8, ?9, ?10, ?11, ?12)",
    )
    .bind(&*settings.id)
    .bind(&settings.title)
    .bind(Word::word(settings.kind))
    .bind(&settings.statement)
    .bind(settings.points)
    .bind(settings.limits.time_ms)
    .bind(settings.limits.memory_mb)
    .bind(settings.max_tries)
    .bind(settings.feedback.word())
    .bind(problem.secret.map(|secret| secret.0.to_vec()))
    .execute(&mut *connection)
    .await?;
    if has_tests {
        return Ok(());
    }
    for (group, position) in set.groups.iter().zip(0_u8..) {
        let insert = of_revision("INSERT INTO test_groups VALUES (?, ?, ?, ?, ?, ?)");
        insert.bind(position).bind(&group.name).bind(group.points).execute(&mut *connection).await?;
    }
    for test in &set.tests {
        of_revision("INSERT INTO tests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
            .bind(test.number.0)
            .bind(&test.input)
            .bind(test.visibility.word())
            .bind(test.group)
            .bind(pack(&test.options))
            .bind(pack(&test.question))
            .bind(pack(&test.key))
            .execute(&mut *connection)
            .await?;
    }
    Ok(())
}
