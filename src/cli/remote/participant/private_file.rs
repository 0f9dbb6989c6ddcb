//! A new file for tokens, which only its owner can read.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;

use crate::cli::terminal::failure::bad_file;

pub(super) struct PrivateFile {
    file: File,
    pub path: PathBuf,
}

impl PrivateFile {
    pub fn create(path: PathBuf) -> Result<Self> {
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        match options.open(&path) {
            Ok(file) => Ok(Self { file, path }),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(bad_file(
                &path,
                "it exists already, and may hold the only copy of some tokens; choose another name",
            )),
            Err(error) => Err(bad_file(&path, error)),
        }
    }

    pub fn write_to_disk(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.file.sync_all()
    }

    /// A file with no tokens that work would only stand in the way of another try.
    pub fn remove(self) -> io::Result<()> {
        drop(self.file);
        fs::remove_file(self.path)
    }
}
