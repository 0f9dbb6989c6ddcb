//! Saves a problem's tests or attachments to a folder.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result};

use crate::{
    cli::{
        remote::lookup,
        terminal::{failure::bad_file, output::note},
    },
    client::{ChunkCache, Client},
    contest::{Attachment, StoredFile, TestFiles},
    wire::v1,
};

enum Contents {
    Text(String),
    Stored(StoredFile),
}

pub(super) async fn save_tests(
    tests: Vec<v1::Test>,
    folder: &Path,
    contest_id: &str,
    client: &Client,
) -> Result<()> {
    let count = tests.len();
    let mut files = BTreeMap::new();
    for test in tests {
        let [input_path, answer_path] =
            ["in", "ans"].map(|extension| folder.join(format!("{}.{extension}", test.number)));
        if let Some(large) = test.files {
            let TestFiles { input, answer } = large.try_into()?;
            files.extend([(input_path, Contents::Stored(input)), (answer_path, Contents::Stored(answer))]);
            continue;
        }
        files.insert(input_path, Contents::Text(test.input));
        if !test.answer.is_empty() {
            files.insert(answer_path, Contents::Text(format!("{}\n", test.answer.trim_end_matches('\n'))));
        }
    }
    let cache = ChunkCache::default();
    let bytes_of = async |contents: &Contents| match contents {
        Contents::Text(text) => Ok(text.clone().into_bytes()),
        Contents::Stored(file) => cache.download(file, contest_id, client).await,
    };
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let is_in_the_way = match files.get(&path) {
            // Overwriting a different text could lose somebody's own answers.
            Some(new) => fs::read(&path).ok() != Some(bytes_of(new).await?),
            // A leftover input from another problem would be mistaken for one of this problem's.
            None => path.extension().is_some_and(|extension| extension == "in"),
        };
        if is_in_the_way {
            return Err(bad_file(&path, "is there already and is not of these tests; use an empty folder"));
        }
    }
    let cannot_write = || format!("cannot write to {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_write)?;
    for (path, contents) in &files {
        fs::write(path, bytes_of(contents).await?).with_context(cannot_write)?;
    }
    note(format!("Wrote {count} tests to {}", folder.display()));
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
