//! Prints a file that the server exports.

use std::io::{self, Seek, SeekFrom, Write};

use anyhow::Result;

use crate::{cli::terminal::output::note, client::Client, export::BYTE_ORDER_MARK, wire::v1};

/// A larger export is buffered in a temporary file.
const MAX_BYTES_IN_MEMORY: usize = 16 << 20;

/// Downloads the whole file before printing it, so that a failure prints nothing and a slow pipe cannot stall the server.
pub(crate) async fn print_export(request: v1::ExportRequest, client: &Client) -> Result<()> {
    let mut replies = client.stream(request).await?;
    let mut file = tempfile::spooled_tempfile(MAX_BYTES_IN_MEMORY);
    let mut needless_mark = None;
    while let Some(v1::ExportResponse { chunk, notes }) = replies.next().await? {
        // A file in ASCII needs no byte order mark, which would only get in a script's way.
        needless_mark = match needless_mark {
            None => Some(chunk.strip_prefix(BYTE_ORDER_MARK).is_some_and(<[u8]>::is_ascii)),
            Some(so_far) => Some(so_far && chunk.is_ascii()),
        };
        file.write_all(&chunk)?;
        notes.iter().for_each(|text| note(format!("note: {text}")));
    }
    file.seek(SeekFrom::Start(if needless_mark == Some(true) { BYTE_ORDER_MARK.len() as u64 } else { 0 }))?;
    io::copy(&mut file, &mut io::stdout().lock())?;
    Ok(io::stdout().flush()?)
}
