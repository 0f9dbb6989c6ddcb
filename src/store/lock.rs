//! Keeps a second server off the database.

use std::{
    fs::{File, TryLockError},
    path::Path,
};

use super::{OpenError, connect::file_beside};

/// The lock is on a file of its own. If it were on the database, closing its handle would also drop
/// SQLite's own locks there.
pub(super) struct Lock(File);

impl Lock {
    pub fn take(database: &Path) -> Result<Self, OpenError> {
        let file = File::options().append(true).create(true).open(file_beside(database, ".lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

/// Closing the file would not always unlock it: a child process that another thread has just forked
/// still has a copy of the handle.
impl Drop for Lock {
    fn drop(&mut self) {
        _ = self.0.unlock(); // if this fails, closing the file is all that is left to try
    }
}

#[cfg(test)]
#[test]
fn it_is_given_back_even_while_a_copy_of_its_handle_is_open() {
    let folder = tempfile::tempdir().unwrap();
    let take = || Lock::take(&folder.path().join("judge.db"));
    let lock = take().unwrap();
    let _inherited = lock.0.try_clone().unwrap();
    assert!(matches!(take(), Err(OpenError::InUse)));
    drop(lock);
    assert!(take().is_ok());
}
