//! Writes out the example contest, which is built into the binary.

use std::path::Path;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use crate::cli::terminal::new_folder::create_empty_folder;

static EXAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/contest");

pub(crate) fn write_example(folder: &Path) -> Result<()> {
    create_empty_folder(folder)?;
    EXAMPLE.extract(folder).with_context(|| format!("cannot write {}", folder.display()))
}
