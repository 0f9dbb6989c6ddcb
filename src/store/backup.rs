//! A consistent copy, taken while the writer goes on.

use std::path::{Path, PathBuf};

use sqlx::{ConnectOptions, Connection};
use tokio::fs::File;

use super::{
    Result,
    open::{beside, read_only, verify},
};

/// A verified copy. It has no name on the disk, so it is gone once it is closed.
pub(crate) struct Backup {
    pub file: File,
    pub bytes: u64,
}

/// Copies are made beside the database, as the system's temporary folder may be small or in memory.
fn workshop(database: &Path) -> PathBuf {
    beside(database, ".copying")
}

/// Frees the room of a copy that a killed server was making.
pub(super) fn remove_unfinished(database: &Path) {
    _ = std::fs::remove_dir_all(workshop(database)); // there is seldom one
}

/// Removes the workshop when it is dropped, even if the caller hangs up halfway.
struct Workshop<'a>(&'a Path);

impl Drop for Workshop<'_> {
    fn drop(&mut self) {
        remove_unfinished(self.0);
    }
}

/// One at a time.
pub(super) async fn take(database: &Path) -> Result<Backup> {
    let (_tidy, folder) = (Workshop(database), workshop(database));
    let mut create = std::fs::DirBuilder::new();
    // The copy holds hidden tests.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut create, 0o700);
    create.create(&folder)?;
    let copy = folder.join("copy.db");
    let mut connection = read_only(database).connect().await?;
    let copied =
        sqlx::query("VACUUM INTO ?").bind(copy.to_string_lossy().into_owned()).execute(&mut connection).await;
    connection.close().await?;
    copied?;
    verify(&copy).await?;
    let file = File::open(&copy).await?;
    Ok(Backup { bytes: file.metadata().await?.len(), file })
}
