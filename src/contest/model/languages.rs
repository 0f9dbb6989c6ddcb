//! The names and file extensions of the programming languages that every runner knows.

/// The usual extension comes first. An extension that two languages have stands for the earlier one.
pub(crate) const BUILT_IN_LANGUAGES: [(&str, &[&str]); 12] = [
    ("c", &["c"]),
    ("cpp", &["cpp", "cc", "cxx", "c++"]),
    ("csharp", &["cs"]),
    ("delphi", &["dpr"]),
    ("go", &["go"]),
    ("java", &["java"]),
    ("javascript", &["js", "cjs", "mjs"]),
    ("kotlin", &["kt"]),
    ("pascal", &["pas", "pp"]),
    ("python", &["py", "py3"]),
    ("pypy", &["py", "py3"]),
    ("rust", &["rs"]),
];

pub(crate) fn built_in_language_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN_LANGUAGES.iter().map(|(name, _)| *name)
}

/// Finds the language that has `word` as its name or as an extension, in any letter case.
pub(crate) fn find_built_in_language(word: &str) -> Option<&'static str> {
    let is_word = |known: &&str| known.eq_ignore_ascii_case(word);
    let by_extension = || BUILT_IN_LANGUAGES.iter().find(|(_, extensions)| extensions.iter().any(is_word));
    built_in_language_names().find(is_word).or_else(|| Some(by_extension()?.0))
}

/// Returns the built-in name for an alias such as `C++`, `Python` or `js`. Other names are kept for a runner's own table.
pub(crate) fn usual_language_name(word: &str) -> String {
    find_built_in_language(word.trim()).unwrap_or(word.trim()).to_owned()
}

/// A language that is not built in has its name for an extension.
pub(crate) fn usual_extension(language: &str) -> &str {
    BUILT_IN_LANGUAGES
        .iter()
        .find(|(name, _)| *name == language)
        .map_or(language, |(_, extensions)| extensions[0])
}
