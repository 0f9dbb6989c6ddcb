//! Downloads a problem's attachments, for `problem attachments`.

use std::{fs, path::Path};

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
        let request = v1::GetAttachmentRequest {
            contest_id: contest_id.to_owned(),
            problem_id: problem_id.to_owned(),
            name: name.clone(),
        };
        let content = client.call(request).await?.attachment.unwrap_or_default().content;
        if fs::read(&path).is_ok_and(|old| old != content) {
            return Err(bad_file(&path, "is there already with other content; use an empty folder"));
        }
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, content));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    note(format!("Attachments written to {}: {}", folder.display(), attachments.len()));
    Ok(())
}
