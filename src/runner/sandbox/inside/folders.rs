//! Keeps a run from leaving anything for the next one in the sandbox's two folders.

use std::{
    fs::{self, File, FileTimes, Permissions},
    io,
    os::unix::fs::PermissionsExt,
    path::Path,
    time::SystemTime,
};

use crate::{limits::MAX_FILES_PER_FOLDER, runner::sandbox::protocol::SCRATCH_FOLDER};

const READ_AND_EXECUTE: u32 = 0o555;

/// A run cannot make the files writable again, since its filter refuses to change a file's mode.
pub(super) fn make_read_only(folder: &Path) -> io::Result<()> {
    let mut unvisited = vec![folder.to_owned()];
    while let Some(path) = unvisited.pop() {
        let kind = fs::symlink_metadata(&path)?.file_type();
        if !kind.is_symlink() {
            fs::set_permissions(&path, Permissions::from_mode(READ_AND_EXECUTE))?;
        }
        if kind.is_dir() {
            for entry in fs::read_dir(&path)? {
                unvisited.push(entry?.path());
            }
        }
    }
    Ok(())
}

pub(super) fn empty_scratch() -> io::Result<()> {
    for entry in fs::read_dir(SCRATCH_FOLDER)? {
        let entry = entry?;
        // Only a compiler can have made a folder.
        if entry.file_type()?.is_dir() {
            fs::remove_dir_all(entry.path())?;
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    let now = SystemTime::now();
    File::open(SCRATCH_FOLDER)?.set_times(FileTimes::new().set_accessed(now).set_modified(now))
}

pub(super) fn is_full(folder: &str) -> io::Result<bool> {
    let space = rustix::fs::statvfs(folder)?;
    Ok(space.f_bavail == 0 || space.f_files.saturating_sub(space.f_ffree) > MAX_FILES_PER_FOLDER)
}
