//! A consistent copy, taken while the writer goes on.

use std::path::Path;

use sqlx::{ConnectOptions, Connection};
use tokio::fs::File;

use super::{
    Result,
    open::{read_only, verify},
};

/// A verified copy. It has no name on the disk, so it is gone once it is closed.
pub(crate) struct Backup {
    pub file: File,
    pub bytes: u64,
}

pub(super) async fn take(database: &Path) -> Result<Backup> {
    // Beside the database, as the system's temporary folder may be small or in memory.
    let folder = tempfile::Builder::new()
        .prefix(".backup-")
        .tempdir_in(database.parent().unwrap_or(Path::new(".")))?;
    let copy = folder.path().join("copy.db");
    let mut connection = read_only(database).connect().await?;
    let copied =
        sqlx::query("VACUUM INTO ?").bind(copy.to_string_lossy().into_owned()).execute(&mut connection).await;
    connection.close().await?;
    copied?;
    verify(&copy).await?;
    let file = File::open(&copy).await?;
    Ok(Backup { bytes: file.metadata().await?.len(), file })
}
