//! Saves a problem's tests or attachments to a folder.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{
    cli::{
        remote::lookup,
        terminal::{failure::bad_file, output::note},
    },
    client::Client,
    contest::Attachment,
    wire::v1,
};

type TextByPath = BTreeMap<PathBuf, String>;

pub(super) fn save_tests(tests: &[v1::Test], folder: &Path) -> Result<()> {
    let mut files = TextByPath::new();
    for test in tests {
        files.insert(folder.join(format!("{}.in", test.number)), test.input.clone());
        if !test.answer.is_empty() {
            files.insert(
                folder.join(format!("{}.ans", test.number)),
                format!("{}\n", test.answer.trim_end_matches('\n')),
            );
        }
    }
    if let Some(path) = find_file_in_the_way(folder, &files) {
        return Err(bad_file(&path, "is there already and is not of these tests; use an empty folder"));
    }
    write_files(folder, &files).with_context(|| format!("cannot write to {}", folder.display()))?;
    note(format!("Wrote {} tests to {}", tests.len(), folder.display()));
    Ok(())
}

fn find_file_in_the_way(folder: &Path, new_files: &TextByPath) -> Option<PathBuf> {
    let entries = fs::read_dir(folder).ok()?;
    entries.flatten().map(|entry| entry.path()).find(|path| is_in_the_way(path, new_files))
}

fn is_in_the_way(path: &Path, new_files: &TextByPath) -> bool {
    match new_files.get(path) {
        // Overwriting a different text could lose somebody's own answers.
        Some(new_text) => fs::read(path).is_ok_and(|old_text| old_text != new_text.as_bytes()),
        // A leftover input from another problem would be mistaken for one of this problem's.
        None => path.extension().is_some_and(|extension| extension == "in"),
    }
}

fn write_files(folder: &Path, files: &TextByPath) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for (path, text) in files {
        fs::write(path, text)?;
    }
    Ok(())
}

pub(super) async fn save_attachments(
    client: &Client,
    contest_id: &str,
    problem_id: &str,
    folder: &Path,
) -> Result<()> {
    let attachments = lookup::problem(client, contest_id, problem_id).await?.attachments;
    for v1::Attachment { name, .. } in &attachments {
        // The name comes from the server, and must not lead out of the folder.
        Attachment::check_name(name)?;
        let path = folder.join(name);
        let content = lookup::attachment(client, contest_id, problem_id, name).await?;
        if fs::read(&path).is_ok_and(|old| old != content) {
            return Err(bad_file(&path, "is there already with other content; use an empty folder"));
        }
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, content));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    note(format!("Attachments written to {}: {}", folder.display(), attachments.len()));
    Ok(())
}
