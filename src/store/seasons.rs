//! Writes and reads the seasons.

use std::num::NonZeroU32;

use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use super::{columns::read_json, error::damaged};
use crate::contest::{ContestId, Season, SeasonId, SeriesRules};

pub(super) async fn save(
    connection: &mut SqliteConnection,
    Season { id, title, rules }: &Season,
) -> sqlx::Result<()> {
    delete(connection, id).await?;
    sqlx::query("INSERT INTO seasons (id, title, best, scale_to) VALUES (?, ?, ?, ?)")
        .bind(&**id)
        .bind(title)
        .bind(rules.best.map(NonZeroU32::get))
        .bind(rules.scale_to.map(NonZeroU32::get))
        .execute(&mut *connection)
        .await?;
    for (contest, position) in rules.contest_ids.iter().zip(0..) {
        let insert =
            sqlx::query("INSERT INTO season_rounds (season_id, position, contest_id) VALUES (?, ?, ?)");
        insert.bind(&**id).bind(position).bind(&**contest).execute(&mut *connection).await?;
    }
    Ok(())
}

pub(super) async fn delete(connection: &mut SqliteConnection, id: &str) -> sqlx::Result<()> {
    sqlx::query("DELETE FROM seasons WHERE id = ?").bind(id).execute(connection).await.map(drop)
}

pub(super) async fn select(connection: &mut SqliteConnection) -> sqlx::Result<Vec<Season>> {
    let select = sqlx::query(
        "SELECT *, (SELECT json_group_array(contest_id ORDER BY position) FROM season_rounds WHERE season_id = id) AS rounds
         FROM seasons",
    );
    select.try_map(|row| read_season(&row)).fetch_all(connection).await
}

fn read_season(row: &SqliteRow) -> sqlx::Result<Season> {
    let rounds: Vec<String> = read_json(row, "rounds")?;
    let contest_ids = rounds.iter().map(|id| ContestId::parse("id", id).map_err(damaged));
    let number =
        |column| Ok::<_, sqlx::Error>(row.try_get::<Option<u32>, _>(column)?.and_then(NonZeroU32::new));
    Ok(Season {
        id: SeasonId::parse("id", row.try_get("id")?).map_err(damaged)?,
        title: row.try_get("title")?,
        rules: SeriesRules {
            contest_ids: contest_ids.collect::<sqlx::Result<_>>()?,
            best: number("best")?,
            scale_to: number("scale_to")?,
        },
    })
}
