//! Makes the folder that a command is to fill.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use super::failure::bad_file;

/// Refuses a folder that has files, so that nothing of the user's is overwritten.
pub(crate) fn create_empty_folder(folder: &Path) -> Result<()> {
    let has_entries = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    if folder.is_file() || has_entries {
        return Err(bad_file(folder, "is there already and is not empty"));
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))
}
