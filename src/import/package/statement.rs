//! Chooses one of a package's statements, and reads it.
//!
//! Comments are stripped: contestants can read the source, and a comment may hold the jury's notes on the solution.

use std::path::{Path, PathBuf};

use super::{
    config_file::read_if_present,
    is_package,
    metadata::{DEFAULT_LANGUAGE, Metadata},
};
use crate::{
    contest::StatementFormat,
    format::{latex::without_latex_comments, markdown::without_comments},
    import::{
        files::{FileTree, file_name, has_extension},
        remarks::Remarks,
    },
    limits::{MAX_NAME_CHARS, MAX_STATEMENT_CHARS, MAX_TEST_INPUT_BYTES},
};

/// The folders that hold statements. `problem_statement` is the legacy format's name.
const FOLDER_NAMES: [&str; 2] = ["statement", "problem_statement"];
/// The statements that DOMjudge looks for at the top of a package.
const DOMJUDGE_FILE_NAMES: [&str; 3] = ["problem.txt", "problem.html", "problem.pdf"];
const TITLE_COMMAND: &str = "\\problemname";
const PLAIN_TITLE_COMMENT: &str = "%% plainproblemname:";

/// A statement's markup, ordered from the best to the worst for showing to contestants.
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

/// A package's statement. The text is empty if the package has none that can be shown.
#[derive(Default)]
pub(super) struct Statement {
    pub text: String,
    pub format: StatementFormat,
    /// The folder that the pictures' paths are relative to.
    pub folder: PathBuf,
    /// The statement as a PDF, in each language that has one.
    pub pdfs: Vec<PathBuf>,
    pub language: String,
    /// The title found in the statement. A legacy package may give its name nowhere else.
    pub title: Option<String>,
}

impl Statement {
    pub fn read(files: &dyn FileTree, folder: &Path, metadata: &Metadata, remarks: &mut Remarks) -> Self {
        let is_pdf = |path: &PathBuf| file_name(path).starts_with("problem.") && has_extension(path, "pdf");
        let (pdfs, paths): (Vec<_>, Vec<_>) =
            list_statement_files(files, folder).into_iter().partition(is_pdf);
        let readable = paths.iter().filter_map(|path| StatementFile::recognise(path));
        let chosen = readable.min_by_key(|file| (file.language != DEFAULT_LANGUAGE, file.markup));
        let chosen_path = chosen.as_ref().map(|file| file.path.clone());
        let statement =
            chosen.and_then(|file| Self::read_file(files, file, metadata, remarks)).unwrap_or_default();

        let is_picture =
            |name: &str| statement.format == StatementFormat::Markdown && statement.text.contains(name);
        let others = paths.iter().filter(|&path| Some(path) != chosen_path.as_ref());
        let unused_names: Vec<String> =
            others.map(|path| file_name(path)).filter(|name| !is_picture(name)).collect();
        if !unused_names.is_empty() {
            let names = unused_names.join(", ");
            remarks.warn(folder, format!("a problem has one statement, so these are not shown: {names}"));
        }
        Self { pdfs, ..statement }
    }

    fn read_file(
        files: &dyn FileTree,
        file: StatementFile,
        metadata: &Metadata,
        remarks: &mut Remarks,
    ) -> Option<Self> {
        let source = read_if_present(files, &file.path, MAX_TEST_INPUT_BYTES, remarks)?;
        let mut title = None;
        let text = match file.markup {
            Markup::Plain => Ok(source),
            Markup::Markdown => metadata.constants.fill_in(&clean_markdown(&source), MAX_TEST_INPUT_BYTES),
            Markup::Latex => {
                title = latex_title(&source).filter(|title| title.chars().count() <= MAX_NAME_CHARS);
                metadata.constants.fill_in_latex(&clean_latex(&source), MAX_TEST_INPUT_BYTES)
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
        let format = if is_markdown { StatementFormat::Markdown } else { StatementFormat::Plain };
        let folder = file.path.parent()?.to_owned();
        Some(Self { text, format, folder, pdfs: Vec::new(), language: file.language, title })
    }
}

fn list_statement_files(files: &dyn FileTree, folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for name in FOLDER_NAMES {
        paths.extend(files.list(&folder.join(name)).unwrap_or_default());
    }
    // Outside a package, a `problem.txt` may be the jury's own notes.
    if is_package(files, folder) {
        paths.extend(
            DOMJUDGE_FILE_NAMES.iter().map(|name| folder.join(name)).filter(|path| files.has_file(path)),
        );
    }
    paths
}

fn within_limit(text: String) -> Result<String, String> {
    if text.chars().count() > MAX_STATEMENT_CHARS {
        return Err(format!("past the limit of {MAX_STATEMENT_CHARS} characters"));
    }
    Ok(text)
}

fn clean_markdown(source: &str) -> String {
    let text = without_comments(source);
    text.replace("{{nextsample}}", "").replace("{{remainingsamples}}", "").trim().to_owned()
}

fn clean_latex(source: &str) -> String {
    let mut text = without_latex_comments(source);
    if let Some(title) = find_title_command(&text) {
        text = text.replacen(title.command, "", 1);
    }
    text.replace("\\nextsample", "").replace("\\remainingsamples", "").trim().to_owned()
}

fn latex_title(source: &str) -> Option<String> {
    let text = without_latex_comments(source);
    let plain_title = source.lines().find_map(|line| line.trim().strip_prefix(PLAIN_TITLE_COMMENT));
    let title = plain_title.or_else(|| find_title_command(&text).map(|title| title.argument))?;
    Some(title.trim().to_owned())
}

struct TitleCommand<'a> {
    command: &'a str,
    argument: &'a str,
}

fn find_title_command(text: &str) -> Option<TitleCommand<'_>> {
    let from_command = &text[text.find(TITLE_COMMAND)?..];
    let Some(from_argument) = from_command[TITLE_COMMAND.len()..].strip_prefix('{') else {
        return Some(TitleCommand { command: TITLE_COMMAND, argument: "" });
    };
    let mut depth = 0_usize;
    for (offset, character) in from_argument.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth > 0 => depth -= 1,
            '}' => {
                let command_length = TITLE_COMMAND.len() + "{".len() + offset + "}".len();
                return Some(TitleCommand {
                    command: &from_command[..command_length],
                    argument: &from_argument[..offset],
                });
            }
            _ => {}
        }
    }
    None
}

#[cfg(test)]
#[test]
#[ignore = "needs valgrind"]
fn markup_is_read_in_linear_time() {
    use crate::testing::growth::{Pattern, assert_linear};

    #[rustfmt::skip]
    let scraps = [
        "\n", " ", "a", "%", "\\", "{", "}", "<!--", "-->", "`", TITLE_COMMAND, "\\begin{comment}",
        "\\end{comment}",
    ];
    assert_linear(&Pattern::random(40, &["§", "\\problemname{§§"], &scraps), |text| {
        (clean_markdown(text), clean_latex(text), latex_title(text))
    });
}
