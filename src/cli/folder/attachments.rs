//! Reads the files that come with a problem: those in its `attachments` folder, and its statement's pictures.

use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use pulldown_cmark::{Event, Parser, Tag};

use super::{
    file_names::{file_name, list_folder},
    remarks::Remarks,
};
use crate::{
    cli::terminal::{failure::bad_file, input::read_bytes},
    contest::Attachment,
    format::escape,
    limits::MAX_ATTACHMENT_BYTES,
    wire::v1,
};

pub(super) const ATTACHMENT_FOLDER: &str = "attachments";

/// Adds the files in `folder` to `problem`.
pub(crate) fn attach_folder(folder: &Path, problem: &mut v1::Problem, remarks: &mut Remarks) {
    match list_folder(folder) {
        Ok(paths) => paths.iter().for_each(|path| attach(path, problem, remarks)),
        Err(error) => remarks.add_fault(folder, error),
    }
}

/// Adds the pictures that the statement of `problem` shows. Their paths start from `statement_folder`.
pub(crate) fn attach_pictures(statement_folder: &Path, problem: &mut v1::Problem, remarks: &mut Remarks) {
    if problem.statement_format() != v1::StatementFormat::Markdown {
        return;
    }
    for picture in picture_paths(&problem.statement) {
        let is_inside =
            picture.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let path = statement_folder.join(&picture);
        if is_inside && path.is_file() {
            attach(&path, problem, remarks);
        } else if !problem.attachments.iter().any(|attachment| attachment.name == file_name(&picture)) {
            let picture = escape(&picture.to_string_lossy());
            remarks.warn(
                statement_folder,
                format!("has no picture `{picture}`, so the statement cannot show it"),
            );
        }
    }
}

/// The attachments of `problem` that its statement shows.
pub(crate) fn pictures_shown(problem: v1::Problem) -> Vec<v1::Attachment> {
    let names: Vec<String> = picture_paths(&problem.statement).iter().map(|path| file_name(path)).collect();
    problem.attachments.into_iter().filter(|attachment| names.contains(&attachment.name)).collect()
}

fn picture_paths(markdown: &str) -> Vec<PathBuf> {
    let path_of = |event| match event {
        Event::Start(Tag::Image { dest_url, .. }) if !dest_url.starts_with("data:") => {
            Some(percent_encoding::percent_decode_str(&dest_url).decode_utf8_lossy().into_owned().into())
        }
        _ => None,
    };
    Parser::new(markdown).filter_map(path_of).collect()
}

/// A file that cannot be attached is left out with a warning, since the problem may be of use without it.
/// An attachment with no content is one that the server has, and a file of its name replaces it.
pub(super) fn attach(path: &Path, problem: &mut v1::Problem, remarks: &mut Remarks) {
    let is_replaced = |old: &v1::Attachment| old.content.is_empty() && old.name == file_name(path);
    match read_attachment(path).inspect(|_| problem.attachments.retain(|old| !is_replaced(old))) {
        Ok(new) if problem.attachments.contains(&new) => {}
        Ok(new) if problem.attachments.iter().any(|earlier| earlier.name == new.name) => {
            remarks.warn(path, "has the name of another attachment; it is not given to contestants");
        }
        Ok(new) => problem.attachments.push(new),
        Err(error) => remarks.add_warning(format!("{error}; it is not given to contestants")),
    }
}

fn read_attachment(path: &Path) -> Result<v1::Attachment> {
    let name = file_name(path);
    Attachment::check_name(&name).map_err(|fault| bad_file(path, fault.message))?;
    let content = read_bytes(path, MAX_ATTACHMENT_BYTES)?;
    if content.is_empty() {
        return Err(bad_file(path, "is empty"));
    }
    Ok(v1::Attachment { name, size_bytes: content.len() as u32, content })
}
