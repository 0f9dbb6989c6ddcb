use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::{
    failure::bad_file,
    output::{self, Style, progress},
};
use crate::{client::Client, wire::v1};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file to write, which must not exist; `serve --db FILE` restores from it
    file: PathBuf,
}

pub(super) async fn run(Args { file }: Args, client: &Client, style: Style) -> Result<()> {
    if file.exists() {
        return Err(bad_file(&file, "already exists"));
    }
    let path = std::path::absolute(&file)?;
    let folder = path.parent().unwrap_or(Path::new("."));
    // It gets its name only when it is whole.
    let mut copy = tempfile::NamedTempFile::new_in(folder).map_err(|error| bad_file(&file, error.kind()))?;
    let (mut replies, mut digest, mut last) =
        (client.stream(v1::BackupRequest {}).await?, Sha256::new(), v1::BackupResponse::default());
    let bar = progress(None, "{wide_bar} {bytes}/{total_bytes}");
    while let Some(reply) = replies.next().await? {
        copy.write_all(&reply.chunk).with_context(|| format!("cannot write {}", file.display()))?;
        digest.update(&reply.chunk);
        bar.set_length(reply.total_bytes);
        bar.inc(reply.chunk.len() as u64);
        last = reply;
    }
    drop(bar);
    ensure!(digest.finalize()[..] == last.sha256, "the copy did not arrive whole, and was not kept");
    copy.as_file().sync_all()?;
    copy.persist_noclobber(&path).with_context(|| format!("cannot write {}", file.display()))?;
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    match style {
        Style::Json => {
            output::json(&serde_json::json!({ "file": file.to_string_lossy(), "bytes": last.total_bytes }))
        }
        Style::Text => {
            output::line(format!("Wrote a verified copy of {} bytes to {}", last.total_bytes, file.display()))
        }
    }
}
