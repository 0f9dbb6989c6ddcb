//! The `backup` command: copies the running server's database to a file, and verifies the copy.

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::{
    cli::terminal::{
        failure::{bad_file, bad_input},
        output::{self, Style},
        progress,
    },
    client::Client,
    wire::v1,
};

/// Sync this often: on the server's own disk, one sync of the whole copy would stall its commits.
const BYTES_PER_SYNC: usize = 4 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The file to write, which must not exist, or - for standard output; `serve --db FILE` restores from it
    file: PathBuf,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let file = &args.file;
    if file == "-" {
        if io::stdout().is_terminal() || style == Style::Json {
            return Err(bad_input("a database is no text; send it to a file or a pipe, without --json"));
        }
        // Other commands take a closed pipe for success, but part of a backup is no backup.
        let write = |chunk: &[u8]| {
            output::bytes(chunk).map_err(|error| anyhow!("cannot write the whole copy: {error}"))
        };
        return download(client, write).await.map(drop);
    }
    if file.exists() {
        return Err(bad_file(file, "already exists"));
    }
    let absolute_path = std::path::absolute(file)?;
    let folder = absolute_path.parent().unwrap_or(Path::new("."));

    // The copy gets its real name only when it is complete.
    let mut copy = NamedTempFile::new_in(folder).map_err(|error| bad_file(file, error.kind()))?;
    let mut unsynced_bytes = 0;
    let write = |chunk: &[u8]| {
        copy.write_all(chunk).with_context(|| cannot_write(file))?;
        unsynced_bytes += chunk.len();
        if unsynced_bytes >= BYTES_PER_SYNC {
            copy.as_file().sync_data().with_context(|| cannot_write(file))?;
            unsynced_bytes = 0;
        }
        Ok(())
    };
    let total_bytes = download(client, write).await?;
    copy.as_file().sync_all()?;
    copy.persist_noclobber(&absolute_path).with_context(|| cannot_write(file))?;
    // The new name survives a power cut only once its folder has been synced too.
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }

    match style {
        Style::Json => {
            output::json(&serde_json::json!({ "file": file.to_string_lossy(), "bytes": total_bytes }))
        }
        Style::Text => {
            output::line(format!("Wrote a verified copy of {total_bytes} bytes to {}", file.display()))
        }
    }
}

/// Gives each chunk of the copy to `write`, checks the whole against the digest in the server's last reply, and returns its size in bytes.
async fn download(client: &Client, mut write: impl FnMut(&[u8]) -> Result<()>) -> Result<u64> {
    let mut replies = client.stream(v1::BackupRequest {}).await?;
    let mut digest = Sha256::new();
    let mut last_reply = v1::BackupResponse::default();
    let bar = progress::bar_of_unknown_length("{wide_bar} {bytes}/{total_bytes}");
    while let Some(reply) = replies.next().await? {
        write(&reply.chunk)?;
        digest.update(&reply.chunk);
        bar.set_length(reply.total_bytes);
        bar.inc(reply.chunk.len() as u64);
        last_reply = reply;
    }
    ensure!(digest.finalize()[..] == last_reply.sha256, "the copy did not arrive whole");
    Ok(last_reply.total_bytes)
}

fn cannot_write(file: &Path) -> String {
    format!("cannot write {}", file.display())
}
