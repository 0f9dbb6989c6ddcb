//! Reads what a problem has besides its tests: its statement, attachments and harnesses.

use std::path::{Component, Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag};

use super::{
    Context,
    files::{FileTree, file_name, has_extension},
    remarks::{BadFile, Remarks},
};
use crate::{
    contest::{
        Attachment, Harness, StatedAttachment, StatedHarness, StatedProblem, StatementFormat, checked_text,
        usual_language_name,
    },
    format::{escape, latex::without_latex_comments, markdown::without_comments},
    limits::{MAX_ATTACHMENT_BYTES, MAX_HARNESS_BYTES, MAX_STATEMENT_CHARS, MAX_TEST_INPUT_BYTES},
};

/// Reads the statement at `path` into `problem`, and attaches the pictures that it shows. The file's extension says
/// whether it is Markdown.
pub(super) fn read_statement(
    Context { files, encoding, .. }: Context,
    path: &Path,
    problem: &mut StatedProblem,
    remarks: &mut Remarks,
) -> Result<(), BadFile> {
    let text = encoding.read_or_guess(files, path, MAX_TEST_INPUT_BYTES)?;
    let (text, format) = if has_extension(path, "md") || has_extension(path, "markdown") {
        (without_comments(&text), StatementFormat::Markdown)
    } else if has_extension(path, "tex") {
        (without_latex_comments(&text), StatementFormat::Plain)
    } else {
        (text, StatementFormat::Plain)
    };
    problem.statement =
        checked_text("statement", text, MAX_STATEMENT_CHARS).map_err(|error| BadFile::new(path, error))?;
    problem.statement_format = Some(format);
    let folder = path.parent().filter(|parent| *parent != "");
    attach_pictures(files, folder.unwrap_or(Path::new(".")), problem, remarks);
    Ok(())
}

/// Attaches the files in `folder` to `problem`.
pub(super) fn attach_folder(
    files: &dyn FileTree,
    folder: &Path,
    problem: &mut StatedProblem,
    remarks: &mut Remarks,
) {
    match files.list(folder) {
        Ok(paths) => paths.iter().for_each(|path| attach(files, path, problem, remarks)),
        Err(error) => remarks.fault(folder, error),
    }
}

/// Attaches the pictures that the problem's statement shows. Their paths are relative to `statement_folder`.
pub(super) fn attach_pictures(
    files: &dyn FileTree,
    statement_folder: &Path,
    problem: &mut StatedProblem,
    remarks: &mut Remarks,
) {
    if problem.statement_format != Some(StatementFormat::Markdown) {
        return;
    }
    for picture in picture_paths(&problem.statement) {
        let is_inside =
            picture.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let path = statement_folder.join(&picture);
        if is_inside && files.has_file(&path) {
            attach(files, &path, problem, remarks);
        } else if !problem.attachments.iter().any(|attachment| attachment.name == file_name(&picture)) {
            let picture = escape(&picture.to_string_lossy());
            remarks.warn(
                statement_folder,
                format!("has no picture `{picture}`, so the statement cannot show it"),
            );
        }
    }
}

/// Returns the attachments that the problem's statement shows.
pub(super) fn pictures_shown(problem: StatedProblem) -> Vec<StatedAttachment> {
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

/// Attaches a file to `problem`. A bad file is skipped with a warning, since the problem may be usable without it.
///
/// An attachment with no content stands for one already on the server, and a file of the same name replaces it.
pub(super) fn attach(files: &dyn FileTree, path: &Path, problem: &mut StatedProblem, remarks: &mut Remarks) {
    let is_replaced = |old: &StatedAttachment| old.content.is_empty() && old.name == file_name(path);
    match read_attachment(files, path).inspect(|_| problem.attachments.retain(|old| !is_replaced(old))) {
        Ok(new)
            if problem.attachments.iter().any(|old| old.name == new.name && old.content == new.content) => {}
        Ok(new) if problem.attachments.iter().any(|earlier| earlier.name == new.name) => {
            remarks.warn(path, "has the name of another attachment; it is not given to contestants");
        }
        Ok(new) => problem.attachments.push(new),
        Err(error) => remarks.add_warning(format!("{error}; it is not given to contestants")),
    }
}

fn read_attachment(files: &dyn FileTree, path: &Path) -> Result<StatedAttachment, BadFile> {
    let name = file_name(path);
    Attachment::check_name(&name).map_err(|fault| BadFile::new(path, fault.message))?;
    let content = files.read(path, MAX_ATTACHMENT_BYTES)?;
    if content.is_empty() {
        return Err(BadFile::new(path, "is empty"));
    }
    Ok(StatedAttachment { name, content })
}

/// Reads a folder of files named `LANGUAGE.EXTENSION`. `languages` lists the languages that the problem accepts.
pub(super) fn read_harnesses(
    context: Context,
    folder: &Path,
    languages: &[String],
    remarks: &mut Remarks,
) -> Vec<StatedHarness> {
    let paths = context.files.list(folder).unwrap_or_else(|error| {
        remarks.fault(folder, error);
        Vec::new()
    });
    let mut harnesses: Vec<StatedHarness> = Vec::new();
    for path in paths {
        match read_harness(context, &path, languages) {
            Ok(harness) if harnesses.iter().any(|earlier| earlier.language == harness.language) => {
                remarks.fault(&path, format!("is a second harness for {}", harness.language));
            }
            Ok(harness) => harnesses.push(harness),
            Err(error) => remarks.add_fault(error),
        }
    }
    harnesses
}

fn read_harness(context: Context, path: &Path, languages: &[String]) -> Result<StatedHarness, BadFile> {
    let language = usual_language_name(&path.file_stem().unwrap_or_default().to_string_lossy());
    if !languages.contains(&language) {
        let taken = if languages.is_empty() { "none".to_owned() } else { languages.join(", ") };
        let fault =
            format!("a harness is named after one of the problem's languages, as cpp.cpp is; it has {taken}");
        return Err(BadFile::new(path, fault));
    }
    let text = context.encoding.read_exactly(context.files, path, MAX_HARNESS_BYTES)?;
    let harness = StatedHarness { language, text };
    Harness::new(harness.clone()).map_err(|fault| BadFile::new(path, fault.message))?;
    Ok(harness)
}
