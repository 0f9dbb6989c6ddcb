//! The `contest init` command: writes a template's folder.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};

use crate::{
    cli::terminal::{new_folder::create_empty_folder, output::note, words::word_parser},
    contest::ReaderLanguage,
    import::Template,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A folder that is new or empty
    folder: PathBuf,
    /// Classic puzzles, a programming tournament, or a round of a championship
    #[arg(long, default_value = "puzzles", value_parser = word_parser::<Template>())]
    template: Template,
    /// The language of the titles and statements
    #[arg(long, default_value = "en", value_parser = word_parser::<ReaderLanguage>())]
    language: ReaderLanguage,
}

pub(super) fn run(Args { folder, template, language }: Args) -> Result<()> {
    create_empty_folder(&folder)?;
    for (name, content) in template.files(language).0 {
        let path = folder.join(name);
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, content));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let folder = folder.display();
    note(format!("Wrote {folder}. Edit its contest.toml, then run: sudoku-judge contest import {folder}"));
    Ok(())
}
