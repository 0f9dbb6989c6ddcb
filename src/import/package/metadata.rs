//! Reads `problem.yaml`, and the two files in which DOMjudge and its tools give a time limit.

use std::{collections::BTreeMap, path::Path};

use serde_json::Value;

use super::{
    config_file::ConfigFile,
    values::{self, Constants},
};
use crate::{
    format::escape,
    import::{files::FileTree, remarks::Remarks},
};

const PROBLEM_YAML: &str = "problem.yaml";
const TIME_LIMIT_FILE: &str = ".timelimit";
const DOMJUDGE_INI: &str = "domjudge-problem.ini";
/// A folder that has any of these files is a package.
pub(super) const FILE_NAMES: [&str; 3] = [PROBLEM_YAML, TIME_LIMIT_FILE, DOMJUDGE_INI];

/// The language assumed for a name or a statement that states none.
pub(super) const DEFAULT_LANGUAGE: &str = "en";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Version {
    #[default]
    Legacy,
    /// The drafts called 2023-07, in which every folder of tests is a group.
    Draft,
    /// 2025-09, in which a group is a folder with a `test_group.yaml`.
    Current,
}

#[derive(Default)]
pub(super) struct Metadata {
    pub version: Version,
    names_by_language: BTreeMap<String, String>,
    pub time_limit_ms: Option<u32>,
    pub memory_limit_mb: Option<u32>,
    pub is_scored: bool,
    /// Whether the package's validator scores each test (legacy format only).
    pub is_scored_by_validator: bool,
    pub constants: Constants,
}

impl Metadata {
    /// Reads all three files. Where they disagree, `problem.yaml` wins, then `.timelimit`, then DOMjudge's file.
    pub fn read(files: &dyn FileTree, folder: &Path, remarks: &mut Remarks) -> Self {
        let mut metadata = Self::read_yaml(files, folder, remarks);

        let mut file = ConfigFile::single_value(files, folder.join(TIME_LIMIT_FILE), "timelimit", remarks);
        metadata.take_time_limit(&mut file, remarks);

        let mut file = ConfigFile::ini(files, folder.join(DOMJUDGE_INI), remarks);
        metadata.take_time_limit(&mut file, remarks);
        if metadata.names_by_language.is_empty() {
            metadata.names_by_language = file.take("name", names, remarks).unwrap_or_default();
        }
        file.warn_of_unread_keys(remarks);

        let misnamed = folder.join("problem.yml");
        if files.has_file(&misnamed) {
            remarks.warn(&misnamed, format!("is not read; the format calls it {PROBLEM_YAML}"));
        }
        metadata
    }

    fn read_yaml(files: &dyn FileTree, folder: &Path, remarks: &mut Remarks) -> Self {
        let mut file = ConfigFile::yaml(files, folder.join(PROBLEM_YAML), &Constants::default(), remarks);
        let validation = file.peek("validation").and_then(|value| values::words(value).ok());
        let metadata = Self {
            version: take_version(&mut file, remarks),
            names_by_language: file.take("name", names, remarks).unwrap_or_default(),
            time_limit_ms: file.take("limits.time_limit", values::seconds_as_ms, remarks),
            memory_limit_mb: file.take("limits.memory", values::mebibytes, remarks),
            is_scored: take_types(&mut file, remarks).iter().any(|word| word == "scoring"),
            is_scored_by_validator: validation.unwrap_or_default().iter().any(|word| word == "score"),
            constants: file.take("constants", Constants::from_yaml, remarks).unwrap_or_default(),
        };
        file.warn_of_unread_keys(remarks);
        metadata
    }

    fn take_time_limit(&mut self, file: &mut ConfigFile, remarks: &mut Remarks) {
        let Some(limit_ms) = file.take("timelimit", values::seconds_as_ms, remarks) else { return };
        let chosen_ms = *self.time_limit_ms.get_or_insert(limit_ms);
        if chosen_ms != limit_ms {
            let warning =
                format!("its {limit_ms} ms are not used, since the package also gives {chosen_ms} ms");
            remarks.warn(&file.path, warning);
        }
    }

    /// Returns the problem's name in `language`, or else in English, or else in any language.
    pub fn name_in(&self, language: &str) -> Option<String> {
        let names = &self.names_by_language;
        names.get(language).or(names.get(DEFAULT_LANGUAGE)).or(names.values().next()).cloned()
    }
}

fn take_version(file: &mut ConfigFile, remarks: &mut Remarks) -> Version {
    match file.take("problem_format_version", values::text, remarks).as_deref() {
        None | Some("legacy" | "legacy-icpc") => Version::Legacy,
        Some("2023-07" | "2023-07-draft") => Version::Draft,
        Some("2025-09" | "2025-09-draft") => Version::Current,
        Some(unknown) => {
            let warning =
                format!("the format version `{}` is unknown, and is read as 2025-09", escape(unknown));
            remarks.warn(&file.path, warning);
            Version::Current
        }
    }
}

fn take_types(file: &mut ConfigFile, remarks: &mut Remarks) -> Vec<String> {
    let types = file.take("type", values::words, remarks).unwrap_or_default();
    for word in &types {
        if !matches!(word.as_str(), "pass-fail" | "scoring" | "submit-answer") {
            let warning =
                format!("the type `{}` is not used; a test has one input and one answer", escape(word));
            remarks.warn(&file.path, warning);
        }
    }
    types
}

fn names(value: &Value) -> Result<BTreeMap<String, String>, String> {
    match value {
        Value::Object(names) => {
            let given = names.iter().filter(|(_, name)| !values::is_blank(name));
            given.map(|(language, name)| Ok((language.clone(), values::name(name)?))).collect()
        }
        _ => Ok(BTreeMap::from([(DEFAULT_LANGUAGE.to_owned(), values::name(value)?)])),
    }
}
