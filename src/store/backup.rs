//! A consistent copy of the database, taken while the writer goes on.

use std::path::{Path, PathBuf};

use sqlx::{ConnectOptions, Connection};
use tokio::fs::File;

use super::{
    connect::{connect_to_copy, file_beside, read_only, verify},
    restore,
};

/// A verified copy. It has no name on the disk, so it is gone once it is closed.
pub(crate) struct Backup {
    pub file: File,
    pub bytes: u64,
}

/// Copies are made beside the database, because the system's temporary folder may be small or in memory.
fn copying_folder(database: &Path) -> PathBuf {
    file_beside(database, ".copying")
}

/// Also frees the space of a copy that a killed server was making.
pub(super) fn remove_copying_folder(database: &Path) {
    _ = std::fs::remove_dir_all(copying_folder(database)); // usually there is none
}

/// Removes the copying folder when it is dropped, so also if the caller hangs up halfway.
struct FolderGuard<'a> {
    database: &'a Path,
}

impl Drop for FolderGuard<'_> {
    fn drop(&mut self) {
        remove_copying_folder(self.database);
    }
}

/// Only one backup may be taken at a time, because all use the same folder.
pub(super) async fn take(database: &Path) -> sqlx::Result<Backup> {
    let _guard = FolderGuard { database };
    let copy = copy_of(database).await?;
    let mut connection = connect_to_copy(&copy).await?;
    let marked = restore::mark_as_copy(&mut connection).await;
    connection.close().await?;
    marked?;
    verify(&copy).await?;
    let file = File::open(&copy).await?;
    Ok(Backup { bytes: file.metadata().await?.len(), file })
}

/// Keeps a copy beside a database that is about to be migrated from `format`, and returns its path.
pub(super) async fn keep_copy(database: &Path, format: i64) -> sqlx::Result<PathBuf> {
    remove_copying_folder(database);
    let _guard = FolderGuard { database };
    let copy = copy_of(database).await?;
    verify(&copy).await?;
    let file = std::fs::File::options().write(true).open(&copy)?;
    file.set_permissions(database.metadata()?.permissions())?;
    file.sync_all()?;
    let kept = file_beside(database, &format!(".format-{format}"));
    std::fs::rename(copy, &kept)?;
    Ok(kept)
}

/// Makes the copying folder, with a copy in it.
async fn copy_of(database: &Path) -> sqlx::Result<PathBuf> {
    let folder = copying_folder(database);
    let mut builder = std::fs::DirBuilder::new();
    // The copy holds hidden tests, so only its owner may read it.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(&folder)?;

    let copy = folder.join("copy.db");
    // The copy need not outlast a crash, and every commit would wait while it was synced.
    let mut connection = read_only(database).pragma("synchronous", "OFF").connect().await?;
    let copied =
        sqlx::query("VACUUM INTO ?").bind(copy.to_string_lossy().into_owned()).execute(&mut connection).await;
    connection.close().await?;
    copied.map(|_| copy)
}
