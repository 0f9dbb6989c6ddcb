//! Reads one of a package's settings files a key at a time, so that unread keys can be reported.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};
use serde_saphyr::{NonFiniteFloatPolicy, budget::BudgetBreach};

use super::values::{self, Constants};
use crate::{
    format::escape,
    import::{
        encoding::read_text,
        files::FileTree,
        remarks::{BadFile, Remarks},
    },
    limits::{MAX_NESTING_DEPTH, MAX_PACKAGE_CONFIG_BYTES, MAX_YAML_NODES, MAX_YAML_TEXT_BYTES},
};

/// Maps whose keys are flattened into the file's own, as in `limits.memory`.
const SECTIONS: [&str; 3] = ["limits", "scoring", "grading"];

/// Keys that only serve the tools that prepare a package, or save a judge some runs. No result depends on them.
const KEYS_FOR_TOOLS: [&str; 11] = [
    "uuid",
    "limits.time_safety_margin",
    "grading.show_test_data_groups",
    "version",
    "description",
    "on_reject",
    "input_validator_flags",
    "input_validator_args",
    "input_visualizer_args",
    "output_visualizer_args",
    "static_validator_args",
];

/// Keys that no verdict and no score depends on.
const KEYS_FOR_SHOW: [&str; 2] = ["name", "constants"];

/// Settings that ask for what the judge does anyway.
const HONOURED_SETTINGS: [&str; 6] = [
    "languages: all",
    "allow_file_writing: false",
    "full_feedback: false",
    "reject_score: 0",
    "grading: default",
    "license: unknown",
];

pub(super) struct ConfigFile {
    pub path: PathBuf,
    pub is_present: bool,
    unread: Map<String, Value>,
}

impl ConfigFile {
    /// Reads a YAML file. In every constructor, an absent or unreadable file has no keys.
    pub fn yaml(files: &dyn FileTree, path: PathBuf, constants: &Constants, remarks: &mut Remarks) -> Self {
        Self::read(
            files,
            path,
            |text| parse_yaml(&constants.fill_in(text, MAX_PACKAGE_CONFIG_BYTES)?),
            remarks,
        )
    }

    /// Reads a file of `key = value` lines.
    pub fn ini(files: &dyn FileTree, path: PathBuf, remarks: &mut Remarks) -> Self {
        Self::read(files, path, parse_ini, remarks)
    }

    /// Reads a file that holds nothing but the value of `key`.
    pub fn single_value(files: &dyn FileTree, path: PathBuf, key: &str, remarks: &mut Remarks) -> Self {
        Self::read(files, path, |text| Ok(Map::from_iter([(key.to_owned(), text.trim().into())])), remarks)
    }

    fn read(
        files: &dyn FileTree,
        path: PathBuf,
        parse: impl FnOnce(&str) -> Result<Map<String, Value>, String>,
        remarks: &mut Remarks,
    ) -> Self {
        let mut file = Self { is_present: files.has_file(&path), path, unread: Map::new() };
        if file.is_present {
            let text = read_text(files, &file.path, MAX_PACKAGE_CONFIG_BYTES, None);
            let keys = text.and_then(|text| parse(&text).map_err(|cause| BadFile::new(&file.path, cause)));
            file.unread = remarks.unless_faulty(keys).unwrap_or_default();
        }
        file.unread.retain(|_, value| !values::is_blank(value));
        file
    }

    pub fn has(&self, key: &str) -> bool {
        self.unread.contains_key(key)
    }

    /// Returns `None` if the key is absent. If `convert` rejects the value, says so and returns `None`.
    pub fn take<T>(
        &mut self,
        key: &str,
        convert: impl FnOnce(&Value) -> Result<T, String>,
        remarks: &mut Remarks,
    ) -> Option<T> {
        let value = self.unread.shift_remove(key)?;
        match convert(&value) {
            Ok(value) => Some(value),
            Err(cause) if KEYS_FOR_SHOW.contains(&key) => {
                remarks.warn(&self.path, format!("`{key}` is not used: {cause}"));
                None
            }
            Err(cause) => {
                remarks.fault(&self.path, format!("`{key}`: {cause}"));
                None
            }
        }
    }

    pub fn warn_of_unread_keys(&self, remarks: &mut Remarks) {
        let mut lost_keys = Vec::new();
        for (key, value) in &self.unread {
            let setting = format!("{key}: {}", values::text(value).unwrap_or_default());
            if !KEYS_FOR_TOOLS.contains(&key.as_str()) && !HONOURED_SETTINGS.contains(&setting.as_str()) {
                lost_keys.push(format!("`{}`", escape(key)));
            }
        }
        if !lost_keys.is_empty() {
            remarks.warn(&self.path, format!("the judge does not use {}", lost_keys.join(", ")));
        }
    }
}

pub(super) fn read_if_present(
    files: &dyn FileTree,
    path: &Path,
    max_bytes: usize,
    remarks: &mut Remarks,
) -> Option<String> {
    if !files.has_file(path) {
        return None;
    }
    match read_text(files, path, max_bytes, None) {
        Ok(text) => Some(text),
        Err(error) => {
            remarks.add_warning(format!("{error}; the file is not used"));
            None
        }
    }
}

fn parse_yaml(text: &str) -> Result<Map<String, Value>, String> {
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: MAX_NESTING_DEPTH,
            max_nodes: MAX_YAML_NODES,
            max_total_scalar_bytes: MAX_YAML_TEXT_BYTES,
        },
        // Otherwise `no`, which is the code for Norwegian, would be false.
        strict_booleans: true,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        with_snippet: false,
    };
    let document = match serde_saphyr::from_str_with_options(text, options) {
        Ok(Value::Object(document)) => document,
        Ok(Value::Null) => Map::new(),
        Ok(_) => return Err("lines of `key: value` are expected".to_owned()),
        Err(error) => return Err(describe_yaml_error(&error)),
    };
    let mut keys = Map::new();
    for (key, value) in document {
        match value {
            Value::Object(section) if SECTIONS.contains(&key.as_str()) => {
                keys.extend(section.into_iter().map(|(inner, value)| (format!("{key}.{inner}"), value)));
            }
            value => {
                keys.insert(key, value);
            }
        }
    }
    Ok(keys)
}

/// Rewords the library's errors about limits, which give the count reached instead of the limit.
fn describe_yaml_error(error: &serde_saphyr::Error) -> String {
    match error {
        serde_saphyr::Error::AliasError { error, .. } => describe_yaml_error(error),
        serde_saphyr::Error::Budget { breach: BudgetBreach::Depth { .. }, .. } => {
            format!("nested past the limit of {MAX_NESTING_DEPTH}")
        }
        serde_saphyr::Error::Budget { breach: BudgetBreach::Nodes { .. }, .. } => {
            format!("past the limit of {MAX_YAML_NODES} keys and values")
        }
        serde_saphyr::Error::Budget { breach: BudgetBreach::ScalarBytes { .. }, .. } => {
            format!("with its aliases it is past the limit of {MAX_YAML_TEXT_BYTES} bytes")
        }
        _ => error.to_string(),
    }
}

fn parse_ini(text: &str) -> Result<Map<String, Value>, String> {
    let mut keys = Map::new();
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with([';', '#']) {
            continue;
        }
        let (key, value) = line.split_once('=').ok_or(format!("line {number} is not `key = value`"))?;
        keys.insert(key.trim().to_owned(), ini_value(value.trim()).into());
    }
    Ok(keys)
}

/// Strips the quotes, and any comment after the value.
fn ini_value(text: &str) -> &str {
    for quote in ['"', '\''] {
        if let Some((value, _)) = text.strip_prefix(quote).and_then(|rest| rest.split_once(quote)) {
            return value;
        }
    }
    text.split(';').next().unwrap_or(text).trim_end()
}

#[cfg(test)]
#[test]
#[ignore = "needs valgrind"]
fn settings_and_constants_are_read_in_linear_time() {
    use crate::testing::growth::{Pattern, assert_linear};

    let constants = Constants::from_yaml(&serde_json::json!({ "a": 1 })).unwrap();
    let scraps =
        ["\n", " ", "a", "=", ": ", "- ", ";", "\"", "[", "{{", "}}", "{{a}}", "\\constant{", "&a ", "*a"];
    assert_linear(&Pattern::random(24, &["§", "a: §", "a = §"], &scraps), |text| {
        let filled =
            [Constants::fill_in, Constants::fill_in_latex].map(|fill| fill(&constants, text, usize::MAX));
        (filled, parse_yaml(text), parse_ini(text))
    });
}
