//! Tells from its name, and from the names beside it, what a file among the tests is for.

use std::path::{Path, PathBuf};

use super::file_names::{file_name, has_extension, sibling_with_extension};

/// In order of preference. Polygon writes `.a`.
const ANSWER_EXTENSIONS: [&str; 3] = ["ans", "out", "a"];

/// In a Kattis package, these change what a contestant is shown of a test.
const DISPLAY_ENDINGS: [&str; 6] =
    [".hint", ".interaction", ".in.statement", ".ans.statement", ".in.download", ".ans.download"];

pub(super) enum FileRole {
    Input,
    /// It is named like a Polygon input, but has no answer beside it that would bear this out.
    LoneNumber,
    Fault(&'static str),
    /// It may have been meant to count, and does not.
    Unused(&'static str),
    /// An answer, which is read with its input, or a file that is none of the judge's business.
    Other,
}

pub(super) fn role_of(path: &Path) -> FileRole {
    let name = file_name(path);
    if has_extension(path, "in") || is_answered_polygon_input(path) {
        FileRole::Input
    } else if has_polygon_name(path) {
        FileRole::LoneNumber
    } else if ANSWER_EXTENSIONS.iter().any(|extension| has_extension(path, extension)) {
        role_of_answer(path)
    } else if name.ends_with(".in.txt") || name.ends_with(".ans.txt") {
        FileRole::Fault("is not read; take .txt off its name")
    } else if name.ends_with(".out.txt") {
        FileRole::Unused("is not read; take .txt off its name")
    } else if DISPLAY_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        FileRole::Unused("is not shown to contestants, who see a test's own input and answer")
    } else {
        FileRole::Other
    }
}

fn role_of_answer(path: &Path) -> FileRole {
    let bare_name = path.with_extension("");
    let polygon_input = has_polygon_name(&bare_name).then_some(bare_name);
    let Some(input) = sibling_with_extension(path, "in").or(polygon_input) else {
        // The other extensions are also those of programs and libraries, which may well lie about.
        return if has_extension(path, "ans") {
            FileRole::Fault("has no .in file beside it")
        } else {
            FileRole::Unused("is not read, since it has no input beside it")
        };
    };
    let chosen = answer_to(&input);
    let chosen_extension = chosen.as_deref().and_then(Path::extension).unwrap_or_default();
    if has_extension(path, &chosen_extension.to_string_lossy()) {
        FileRole::Other
    } else {
        FileRole::Unused("is not read; a test's answer is its .ans file, or else its .out or its .a")
    }
}

pub(super) fn answer_to(input: &Path) -> Option<PathBuf> {
    let answer = ANSWER_EXTENSIONS.iter().find_map(|extension| sibling_with_extension(input, extension));
    // A user may name a `.ans` file as the input, and that is not its own answer.
    answer.filter(|answer| answer != input)
}

/// Polygon names a test `01`. Where `01.in` is there too, that one is the test.
pub(super) fn has_polygon_name(path: &Path) -> bool {
    let is_number =
        path.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit));
    is_number && path.is_file() && sibling_with_extension(path, "in").is_none()
}

pub(super) fn is_answered_polygon_input(path: &Path) -> bool {
    has_polygon_name(path) && answer_to(path).is_some()
}

/// In a Kattis package, `01.files` holds the files that a program may open on the test `01.in`.
pub(super) fn is_files_of_a_test(folder: &Path) -> bool {
    has_extension(folder, "files") && sibling_with_extension(folder, "in").is_some()
}
