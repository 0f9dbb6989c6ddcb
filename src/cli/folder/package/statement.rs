//! Chooses one of a package's statements, and reads it.

use std::path::{Path, PathBuf};

use super::{
    config_file::read_if_present,
    is_package, markup,
    metadata::{DEFAULT_LANGUAGE, Metadata},
};
use crate::{
    cli::folder::{
        file_names::{file_name, has_extension, list_folder},
        remarks::Remarks,
    },
    limits::{MAX_NAME_CHARS, MAX_STATEMENT_CHARS, MAX_TEST_INPUT_BYTES},
    wire::v1,
};

/// The second is the legacy format's.
const FOLDER_NAMES: [&str; 2] = ["statement", "problem_statement"];
/// DOMjudge looks for these at the top of the package.
const DOMJUDGE_FILE_NAMES: [&str; 3] = ["problem.txt", "problem.html", "problem.pdf"];

/// These are in the order of how well contestants can be shown them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Markup {
    Markdown,
    Plain,
    Latex,
}

/// A file named `problem.LANGUAGE.EXTENSION` or `problem.EXTENSION`, whose text can be shown.
struct StatementFile {
    path: PathBuf,
    language: String,
    markup: Markup,
}

impl StatementFile {
    fn recognise(path: &Path) -> Option<Self> {
        let name = file_name(path);
        let ending = name.strip_prefix("problem.")?;
        let (language, extension) = ending.split_once('.').unwrap_or((DEFAULT_LANGUAGE, ending));
        let markup = match extension {
            "md" => Markup::Markdown,
            "txt" => Markup::Plain,
            "tex" => Markup::Latex,
            _ => return None,
        };
        Some(Self { path: path.to_owned(), language: language.to_owned(), markup })
    }
}

/// Its parts are empty if the package has no statement that can be shown.
#[derive(Default)]
pub(super) struct Statement {
    pub text: String,
    pub format: v1::StatementFormat,
    /// Where the paths of its pictures start.
    pub folder: PathBuf,
    /// The statement as a PDF, in each language that has one.
    pub pdfs: Vec<PathBuf>,
    pub language: String,
    /// A legacy package may give its name nowhere but in its statement.
    pub title: Option<String>,
}

impl Statement {
    pub fn read(folder: &Path, metadata: &Metadata, remarks: &mut Remarks) -> Self {
        let is_pdf = |path: &PathBuf| file_name(path).starts_with("problem.") && has_extension(path, "pdf");
        let (pdfs, paths): (Vec<_>, Vec<_>) = list_statement_files(folder).into_iter().partition(is_pdf);
        let files = paths.iter().filter_map(|path| StatementFile::recognise(path));
        let chosen = files.min_by_key(|file| (file.language != DEFAULT_LANGUAGE, file.markup));
        let chosen_path = chosen.as_ref().map(|file| file.path.clone());
        let statement = chosen.and_then(|file| Self::read_file(file, metadata, remarks)).unwrap_or_default();

        let is_picture =
            |name: &str| statement.format == v1::StatementFormat::Markdown && statement.text.contains(name);
        let others = paths.iter().filter(|&path| Some(path) != chosen_path.as_ref());
        let unused_names: Vec<String> =
            others.map(|path| file_name(path)).filter(|name| !is_picture(name)).collect();
        if !unused_names.is_empty() {
            let names = unused_names.join(", ");
            remarks.warn(folder, format!("a problem has one statement, so these are not shown: {names}"));
        }
        Self { pdfs, ..statement }
    }

    fn read_file(file: StatementFile, metadata: &Metadata, remarks: &mut Remarks) -> Option<Self> {
        let source = read_if_present(&file.path, MAX_TEST_INPUT_BYTES, remarks)?;
        let mut title = None;
        let text = match file.markup {
            Markup::Plain => Ok(source),
            Markup::Markdown => {
                metadata.constants.fill_in(&markup::clean_markdown(&source), MAX_TEST_INPUT_BYTES)
            }
            Markup::Latex => {
                title = markup::latex_title(&source).filter(|title| title.chars().count() <= MAX_NAME_CHARS);
                metadata.constants.fill_in_latex(&markup::clean_latex(&source), MAX_TEST_INPUT_BYTES)
            }
        };
        let text = text.and_then(within_limit).unwrap_or_else(|cause| {
            remarks.warn(&file.path, format!("{cause}; the file is not used"));
            String::new()
        });
        if file.markup == Markup::Latex && !text.is_empty() {
            remarks.warn(
                &file.path,
                "is shown as its LaTeX source; a statement.md in the problem's folder would replace it",
            );
        }
        let is_markdown = file.markup == Markup::Markdown;
        let format = if is_markdown { v1::StatementFormat::Markdown } else { v1::StatementFormat::Plain };
        let folder = file.path.parent()?.to_owned();
        Some(Self { text, format, folder, pdfs: Vec::new(), language: file.language, title })
    }
}

fn list_statement_files(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for name in FOLDER_NAMES {
        paths.extend(list_folder(&folder.join(name)).unwrap_or_default());
    }
    // In any other folder, a `problem.txt` may be the jury's own notes.
    if is_package(folder) {
        paths.extend(DOMJUDGE_FILE_NAMES.iter().map(|name| folder.join(name)).filter(|path| path.is_file()));
    }
    paths
}

fn within_limit(text: String) -> Result<String, String> {
    if text.chars().count() > MAX_STATEMENT_CHARS {
        return Err(format!("past the limit of {MAX_STATEMENT_CHARS} characters"));
    }
    Ok(text)
}
