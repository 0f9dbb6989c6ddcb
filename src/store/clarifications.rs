//! Writes and reads questions with their answers.

use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{columns::read_word, error::damaged};
use crate::contest::{
    Actor, Clarification, ClarificationId, Delivery, JuryAnswer, Moment, ParticipantId, ParticipantSlot,
    ProblemId, Word,
};

pub(super) async fn save(
    connection: &mut SqliteConnection,
    contest: &str,
    clarification: &Clarification,
) -> sqlx::Result<()> {
    let answer = clarification.answer.as_ref();
    sqlx::query(
        "INSERT INTO clarifications (contest_id, participant_slot, participant_id, number, problem_id, ask_time,
             question, answer_time, answer, answered_by, public_number, delivery)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (contest_id, participant_id, number) DO UPDATE SET
             answer_time = excluded.answer_time, answer = excluded.answer, answered_by = excluded.answered_by,
             public_number = excluded.public_number, delivery = excluded.delivery",
    )
    .bind(contest)
    .bind(clarification.asker.0)
    .bind(&*clarification.id.asker)
    .bind(clarification.id.number)
    .bind(clarification.problem.as_deref())
    .bind(clarification.ask_time.0)
    .bind(&clarification.question)
    .bind(answer.map(|answer| answer.time.0))
    .bind(answer.map(|answer| &answer.text))
    .bind(answer.map(|answer| answer.by.to_string()))
    .bind(clarification.public_number)
    .bind(answer.map_or(Delivery::AtOnce, |answer| answer.delivery).word())
    .execute(connection)
    .await?;
    Ok(())
}

/// Returns the questions in the order in which they were asked.
pub(super) async fn select(
    connection: &mut SqliteConnection,
    contest: &str,
) -> sqlx::Result<Vec<Clarification>> {
    let query = sqlx::query("SELECT * FROM clarifications WHERE contest_id = ? ORDER BY id");
    query.bind(contest).try_map(read).fetch_all(connection).await
}

fn read(row: SqliteRow) -> sqlx::Result<Clarification> {
    let asker = ParticipantId::parse("participant_id", row.try_get("participant_id")?).map_err(damaged)?;
    let problem: Option<&str> = row.try_get("problem_id")?;
    let answer: Option<String> = row.try_get("answer")?;
    Ok(Clarification {
        id: ClarificationId { asker, number: row.try_get("number")? },
        asker: ParticipantSlot(row.try_get("participant_slot")?),
        problem: problem.map(|id| ProblemId::parse("problem_id", id)).transpose().map_err(damaged)?,
        ask_time: Moment(row.try_get("ask_time")?),
        question: row.try_get("question")?,
        answer: answer.map(|text| read_answer(&row, text)).transpose()?,
        public_number: row.try_get("public_number")?,
    })
}

fn read_answer(row: &SqliteRow, text: String) -> sqlx::Result<JuryAnswer> {
    let by = match row.try_get("answered_by")? {
        Actor::ADMIN_NAME => Actor::Admin,
        id => Actor::Juror(ParticipantId::parse("answered_by", id).map_err(damaged)?),
    };
    Ok(JuryAnswer {
        time: Moment(row.try_get("answer_time")?),
        text,
        by,
        delivery: read_word(row, "delivery")?,
    })
}
