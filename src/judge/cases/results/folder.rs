//! Writing a contest's folder as a zip.

use std::io::{self, Write};

use tokio::runtime::Handle;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    export::{FileContent, manifest_text, problem_files},
    judge::{Caller, Error, Judge, Result},
};

impl Judge {
    /// Blocks its thread. `failed` gives the error for a write that fails.
    pub(super) fn write_folder(
        &self,
        caller: &Caller,
        contest_id: &str,
        file: impl Write,
        failed: fn(io::Error) -> Error,
    ) -> Result<()> {
        caller.require_admin()?;
        let contest = self.state()?.contest(contest_id)?.contest.clone();
        let manifest = FileContent::Bytes(manifest_text(&contest)?.into_bytes());
        let of_problems = contest.counted_problems().flat_map(|(_, problem)| {
            let files = problem_files(problem).into_iter();
            files.map(|(path, content)| (format!("{}/{path}", problem.settings.id), content))
        });
        let mut zip = ZipWriter::new_stream(file);
        for (path, content) in std::iter::once(("contest.toml".to_owned(), manifest)).chain(of_problems) {
            let started = zip.start_file(format!("{contest_id}/{path}"), SimpleFileOptions::default());
            started.map_err(|error| failed(error.into()))?;
            match content {
                FileContent::Bytes(bytes) => zip.write_all(&bytes).map_err(failed)?,
                FileContent::Stored(stored) => {
                    for digest in stored.chunks {
                        let chunk = Handle::current().block_on(self.get_chunk(caller, contest_id, digest))?;
                        zip.write_all(&chunk).map_err(failed)?;
                    }
                }
            }
        }
        zip.finish().map(drop).map_err(|error| failed(error.into()))
    }
}
