//! Writes out the example contest, which is built into the binary.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use crate::cli::terminal::failure::bad_file;

static EXAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/contest");

pub(crate) fn write_example(folder: &Path) -> Result<()> {
    let has_entries = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    if folder.is_file() || has_entries {
        return Err(bad_file(folder, "is there already and is not empty"));
    }
    fs::create_dir_all(folder)
        .and_then(|()| EXAMPLE.extract(folder))
        .with_context(|| format!("cannot write {}", folder.display()))
}
