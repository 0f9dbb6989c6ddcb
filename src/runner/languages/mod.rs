//! The table of languages: how each is compiled and run, and what it is allowed beyond a problem's limits.

use std::{collections::BTreeMap, num::NonZeroU32, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use toml::Table;

use super::sandbox::{MAIN_CLASS_FILE, OWN_FOLDERS};
use crate::{
    contest::{BUILT_IN_LANGUAGES, LanguageId},
    limits::MAX_LANGUAGES,
};

const BUILT_IN: &str = include_str!("built_in.toml");

/// In a `run` command, this stands for the problem's memory limit.
const MEMORY_MARK: &str = "{memory_mb}";

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Language {
    /// File extensions, with the usual one first.
    #[serde(default)]
    pub extensions: Vec<String>,
    /// Whether a file with one of these extensions is taken for another language that has it.
    #[serde(default)]
    is_second_choice: bool,
    pub source_file: String,
    /// The compiler's command, or empty if there is nothing to compile.
    #[serde(default)]
    pub compile: Vec<String>,
    run: Vec<String>,
    /// A program that reads a number and prints its square.
    pub proof: String,
    /// Patterns of the paths that the toolchain reads, besides those that every sandbox shows.
    #[serde(default)]
    pub readable: Vec<String>,
    #[serde(default)]
    pub extra_time_ms: u32,
    #[serde(default)]
    pub extra_memory_mb: u32,
    /// What the language's runtime prints on standard error when it is refused memory.
    #[serde(default)]
    pub out_of_memory_text: Vec<String>,
    pub compile_time_ms: Option<NonZeroU32>,
    pub compile_memory_mb: Option<NonZeroU32>,
}

impl Language {
    fn read(table: Table) -> Result<Self> {
        let language: Self = table.try_into().map_err(|error| anyhow!("{}", one_line(&error)))?;
        ensure!(!language.run.is_empty(), "`run` is empty");
        let is_plain_name =
            Path::new(&language.source_file).file_name() == Some(language.source_file.as_ref());
        ensure!(is_plain_name, "`source_file` must be a file's name, with no folder");
        for pattern in &language.readable {
            ensure!(pattern.starts_with('/'), "`readable` has `{pattern}`, which does not start with /");
            let own_folder = OWN_FOLDERS.iter().find(|folder| Path::new(pattern).starts_with(folder));
            ensure!(
                own_folder.is_none(),
                "`readable` has `{pattern}`, where the sandbox has a folder of its own"
            );
            glob::Pattern::new(pattern).with_context(|| format!("`readable` has `{pattern}`"))?;
        }
        Ok(language)
    }

    /// `java` reads further arguments from a file whose name follows an `@`.
    pub fn needs_main_class(&self) -> bool {
        self.run.iter().any(|word| word.contains(&format!("@{MAIN_CLASS_FILE}")))
    }

    pub fn words_of_commands(&self) -> Vec<String> {
        [&self.compile[..], &self.run].concat()
    }

    pub fn run_command(&self, memory_mb: u32) -> Vec<String> {
        self.run.iter().map(|word| word.replace(MEMORY_MARK, &memory_mb.to_string())).collect()
    }
}

fn one_line(error: &toml::de::Error) -> String {
    error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[derive(Debug, Clone)]
pub(crate) struct Languages(pub(super) BTreeMap<LanguageId, Language>);

impl Languages {
    pub fn built_in() -> Result<Self> {
        Self::with_changes("")
    }

    /// `changes` is TOML, with a table for each language. Its keys replace the built-in ones.
    pub fn with_changes(changes: &str) -> Result<Self> {
        let mut tables: BTreeMap<String, Table> = toml::from_str(BUILT_IN)?;
        for (name, extensions) in BUILT_IN_LANGUAGES {
            tables
                .entry(name.to_owned())
                .or_default()
                .insert("extensions".to_owned(), extensions.to_vec().into());
        }
        for (name, keys) in toml::from_str::<BTreeMap<String, Table>>(changes)? {
            tables.entry(name).or_default().extend(keys);
        }
        ensure!(tables.len() <= MAX_LANGUAGES, "past the limit of {MAX_LANGUAGES} languages");
        let mut languages = BTreeMap::new();
        for (name, table) in tables {
            let id = LanguageId::parse("a language's name", &name)?;
            languages.insert(id, Language::read(table).with_context(|| format!("[{name}]"))?);
        }
        Ok(Self(languages))
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.keys().map(|id| &**id).collect()
    }

    pub fn keep_only(&mut self, names: &[String]) {
        self.0.retain(|id, _| names.iter().any(|name| **name == **id));
    }

    /// The name of the language that has `word` as its name or as an extension, in any letter case.
    pub fn find(&self, word: &str) -> Option<&str> {
        let is_word = |known: &str| known.eq_ignore_ascii_case(word);
        let by_name = self.0.iter().find(|(id, _)| is_word(id));
        let by_extension = (self.0.iter())
            .filter(|(_, language)| language.extensions.iter().any(|known| is_word(known)))
            .min_by_key(|(_, language)| language.is_second_choice);
        by_name.or(by_extension).map(|(id, _)| &**id)
    }

    /// An extension that no language has is taken for a language's name, as `lua` is.
    pub fn name_for_file(&self, path: &Path) -> Option<String> {
        let extension = path.extension()?.to_str()?;
        Some(self.find(extension).map_or_else(|| extension.to_ascii_lowercase(), str::to_owned))
    }
}
