//! Reads `problem.yaml`, and the two files in which DOMjudge and its tools give a time limit.

use std::{collections::BTreeMap, path::Path};

use serde_json::Value;

use super::{
    config_file::ConfigFile,
    values::{self, Constants},
};
use crate::import::folder_contents::TimingRule;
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
    pub has_custom_validation: bool,
    pub is_interactive: bool,
    pub validator_flags: Vec<String>,
    /// Whether a lower score is better, which cannot be honoured.
    pub is_minimised: bool,
    time_multiplier: Option<f64>,
    time_resolution_ms: Option<u32>,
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
        if files.has_file(&misnamed) && !files.has_file(&folder.join(PROBLEM_YAML)) {
            remarks.fault(&misnamed, format!("is not read; the format calls it {PROBLEM_YAML}"));
        }
        metadata
    }

    fn read_yaml(files: &dyn FileTree, folder: &Path, remarks: &mut Remarks) -> Self {
        let mut file = ConfigFile::yaml(files, folder.join(PROBLEM_YAML), &Constants::default(), remarks);
        let validation = file.take("validation", values::words, remarks).unwrap_or_default();
        let types = take_types(&mut file, remarks);
        let says = |word: &str| validation.iter().chain(&types).any(|one| one == word);
        if says("multi-pass") {
            remarks.fault(&file.path, "a multi-pass problem is not supported");
        }
        let multiplier_in_map =
            |value: &Value| value.get("ac_to_time_limit").map(values::multiplier).transpose();
        let objectives =
            ["grading.objective", "scoring.objective"].map(|key| file.take(key, values::text, remarks));
        let metadata = Self {
            version: take_version(&mut file, remarks),
            names_by_language: file.take("name", names, remarks).unwrap_or_default(),
            time_limit_ms: file.take("limits.time_limit", values::seconds_as_ms, remarks),
            memory_limit_mb: file.take("limits.memory", values::mebibytes, remarks),
            is_scored: says("scoring"),
            is_scored_by_validator: says("score"),
            has_custom_validation: says("custom"),
            is_interactive: says("interactive"),
            validator_flags: file.take("validator_flags", values::words, remarks).unwrap_or_default(),
            is_minimised: objectives.iter().flatten().any(|objective| objective == "min"),
            time_multiplier: (file.take("limits.time_multiplier", values::multiplier, remarks))
                .or(file.take("limits.time_multipliers", multiplier_in_map, remarks).flatten()),
            time_resolution_ms: file.take("limits.time_resolution", values::seconds_as_ms, remarks),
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

    pub fn timing_rule(&self) -> TimingRule {
        let usual_multiplier = if self.version == Version::Legacy { 5.0 } else { 2.0 };
        TimingRule {
            multiplier: self.time_multiplier.unwrap_or(usual_multiplier),
            resolution_ms: self.time_resolution_ms.unwrap_or(1_000),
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
        if !matches!(word.as_str(), "pass-fail" | "scoring" | "submit-answer" | "interactive" | "multi-pass")
        {
            remarks.fault(&file.path, format!("the type `{}` is unknown", escape(word)));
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
