//! What the tests share.

pub mod accounts;
pub mod api;
pub mod binary;
pub mod contest;
pub mod deadline;
pub mod feed;
pub mod http;
pub mod jury;
pub mod programs;
pub mod proxy;
pub mod rivals;
pub mod zips;

pub use accounts::PASSWORD;
pub use api::{Api, v1};
pub use contest::*;
pub use deadline::*;
pub use jury::attributes;

pub const PUZZLE: &str = "..3.5.1..5..1...8..9..4...6.4.2..7....5.9.3....8..6.1.7...3..9..6...8..2..2.7.5..";
/// A solved board.
pub const FULL: &str = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
/// A puzzle whose only solution is `FULL`.
pub const EASY: &str = ".2345678.4.67891.378.123.56231.6.8975648.7231897.3.56431.645.786.59783.2.7831264.";
/// Rows and columns are right, and boxes are not.
pub const LATIN: &str = "123456789234567891345678912456789123567891234678912345789123456891234567912345678";

/// `FULL` with these cells set.
pub fn full_with(changes: &[(usize, char)]) -> String {
    FULL.char_indices()
        .map(|(cell, value)| changes.iter().find(|change| change.0 == cell).map_or(value, |change| change.1))
        .collect()
}

/// Keeps `EASY`'s givens, and repeats a 2.
pub fn wrong() -> String {
    full_with(&[(0, '2')])
}

/// A 25x25 puzzle whose first twelve cells have only eleven values left, which a search finds out by
/// trying every order of them.
pub fn pathological() -> String {
    let value = |cell: usize| (cell / 25 % 5 * 5 + cell / 125 + cell % 25) % 25 + 1;
    let given = |cell: usize| match (cell / 25, cell % 25) {
        (3, 11) => 12,
        (1.., ..12) if value(cell) >= 12 => value(cell),
        _ => 0,
    };
    format!("{:?}", (0..625).map(given).collect::<Vec<_>>())
}

/// Changes a database as another program would, whether or not a server has it open.
pub async fn execute_sql(database: &std::path::Path, sql: &'static str) {
    use sqlx::{ConnectOptions, Connection};

    let mut connection =
        sqlx::sqlite::SqliteConnectOptions::new().filename(database).connect().await.unwrap();
    sqlx::query(sql).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

/// The one text that a query gives.
pub async fn query_text(database: &std::path::Path, sql: &'static str) -> String {
    use sqlx::ConnectOptions;

    let options = sqlx::sqlite::SqliteConnectOptions::new().filename(database).read_only(true);
    sqlx::query_scalar(sql).fetch_one(&mut options.connect().await.unwrap()).await.unwrap()
}

#[track_caller]
pub fn refused<T: std::fmt::Debug>(
    result: Result<T, tonic::Status>,
    code: tonic::Code,
    cause: &str,
) -> tonic::Status {
    let status = result.expect_err("the call should fail");
    assert!(
        status.code() == code && status.message().contains(cause),
        "not {code:?} with `{cause}`: {status:?}"
    );
    status
}
