//! How a problem's programs are run, and how its text answers are checked.
//!
//! The database stores these values as JSON, so no field may be renamed.

use std::{
    collections::BTreeMap,
    fmt,
    hash::{Hash, Hasher},
    path::Path,
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use super::{Invalid, LanguageId, ProblemKind, StoredFile, checked_text};
use crate::{
    format::escape,
    limits::{
        MAX_ARGUMENTS_PER_TOOL, MAX_ID_BYTES, MAX_NAME_CHARS, MAX_OTHER_FILES_PER_TOOL, MAX_TOOL_FILE_BYTES,
    },
};

/// A finite number from 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tolerance(f64);

impl Tolerance {
    pub fn new(value: f64) -> Result<Self, &'static str> {
        let is_valid = value.is_finite() && value >= 0.0;
        is_valid.then_some(Self(value.abs())).ok_or("a tolerance is a number from 0, such as 1e-6")
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

impl FromStr for Tolerance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::new(text.trim().parse().unwrap_or(f64::NAN))
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Eq for Tolerance {}

impl Hash for Tolerance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

/// With neither tolerance, numbers are compared as words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Tolerances {
    pub absolute: Option<Tolerance>,
    pub relative: Option<Tolerance>,
}

impl FromStr for Tolerances {
    type Err = &'static str;

    /// Reads one number for both tolerances, or `none`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let both = if text == "none" { None } else { Some(text.parse()?) };
        Ok(Self { absolute: both, relative: both })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Comparison {
    pub ignore_case: bool,
    pub exact_spaces: bool,
    pub tolerances: Tolerances,
}

impl Comparison {
    /// Returns this comparison as changed by the flags of Kattis's default validator.
    pub fn with_kattis_flags(mut self, flags: &[String]) -> Result<Self, String> {
        let mut words = flags.iter();
        while let Some(flag) = words.next() {
            let mut number = || words.next().map_or("", String::as_str).parse::<Tolerance>().map(Some);
            match flag.as_str() {
                "case_sensitive" => self.ignore_case = false,
                "space_change_sensitive" => self.exact_spaces = true,
                "float_absolute_tolerance" => self.tolerances.absolute = number()?,
                "float_relative_tolerance" => self.tolerances.relative = number()?,
                "float_tolerance" => {
                    let both = number()?;
                    self.tolerances = Tolerances { absolute: both, relative: both };
                }
                _ => return Err(format!("`{}` is no flag of the default validator", escape(flag))),
            }
        }
        Ok(self)
    }
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum ToolProtocol {
    #[default]
    Testlib,
    Kattis,
}

/// A checker or an interactor.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct JuryTool {
    pub protocol: ToolProtocol,
    pub language: String,
    pub source: StoredFile,
    /// What lies beside the source when it is built, by name.
    pub other_files: BTreeMap<String, StoredFile>,
    pub arguments: Vec<String>,
}

impl JuryTool {
    pub fn is_header(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        ["h", "hpp", "hh"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Whether an import takes this file from beside a tool's source: a header, or Pascal's testlib.
    pub fn is_library(path: &Path) -> bool {
        Self::is_header(path) || path.ends_with("testlib.pas")
    }

    pub fn files(&self) -> impl Iterator<Item = &StoredFile> {
        std::iter::once(&self.source).chain(self.other_files.values())
    }

    fn check(&self) -> Result<(), Invalid> {
        LanguageId::parse("language", &self.language)?;
        self.source.check("source", MAX_TOOL_FILE_BYTES as u64)?;
        if self.other_files.len() > MAX_OTHER_FILES_PER_TOOL {
            return Err(Invalid::past_limit("other_files", format!("{MAX_OTHER_FILES_PER_TOOL} files")));
        }
        for (name, file) in &self.other_files {
            check_file_name("other_files", name)?;
            file.check("other_files", MAX_TOOL_FILE_BYTES as u64)?;
        }
        if self.arguments.len() > MAX_ARGUMENTS_PER_TOOL {
            return Err(Invalid::past_limit("arguments", format!("{MAX_ARGUMENTS_PER_TOOL} arguments")));
        }
        self.arguments
            .iter()
            .try_for_each(|word| checked_text("arguments", word.clone(), MAX_NAME_CHARS).map(drop))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Judging {
    pub comparison: Comparison,
    pub checker: Option<JuryTool>,
    pub interactor: Option<JuryTool>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// Whether a submitted program must pass the samples too.
    pub judges_samples: bool,
}

impl Judging {
    pub fn tools(&self) -> impl Iterator<Item = &JuryTool> {
        self.checker.iter().chain(&self.interactor)
    }

    pub fn has_tools(&self) -> bool {
        self.tools().next().is_some()
    }

    pub fn has_named_files(&self) -> bool {
        self.input_file.is_some() || self.output_file.is_some()
    }

    pub fn check(&self, kind: ProblemKind) -> Result<(), Invalid> {
        if kind != ProblemKind::Text && (self.has_tools() || self.comparison != Comparison::default()) {
            let message = "only a text problem has a checker, an interactor, a tolerance or `ignore_case`";
            return Err(Invalid::new("judging", message));
        }
        for (field, tool) in [("judging.checker", &self.checker), ("judging.interactor", &self.interactor)] {
            tool.iter().try_for_each(JuryTool::check).map_err(|error| error.under(field))?;
        }
        for (field, name) in
            [("judging.input_file", &self.input_file), ("judging.output_file", &self.output_file)]
        {
            name.iter().try_for_each(|name| check_file_name(field, name))?;
        }
        if self.input_file.is_some() && self.input_file == self.output_file {
            return Err(Invalid::new("judging.output_file", "is the input file too"));
        }
        let Some(interactor) = &self.interactor else { return Ok(()) };
        if self.has_named_files() {
            return Err(Invalid::new("judging", "an interactive problem has no input file or output file"));
        }
        if interactor.protocol == ToolProtocol::Kattis && self.checker.is_some() {
            return Err(Invalid::new("judging.checker", "a Kattis interactor leaves no output to check"));
        }
        Ok(())
    }
}

fn check_file_name(field: &str, name: &str) -> Result<(), Invalid> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._-+".contains(&byte);
    if (1..=MAX_ID_BYTES).contains(&name.len()) && !name.starts_with('.') && name.bytes().all(is_plain) {
        return Ok(());
    }
    let rule = format!("up to {MAX_ID_BYTES} ASCII letters, digits and `._-+`, with no dot first");
    Err(Invalid::new(field, format!("`{}` is no file's name, which has {rule}", escape(name))))
}

#[cfg(test)]
#[test]
fn a_library_is_a_header_in_any_letter_case_or_pascals_testlib() {
    for (name, is_library) in [
        ("testlib.h", true),
        ("tools/DEFS.HPP", true),
        ("tools/testlib.pas", true),
        ("mytestlib.pas", false),
        ("helper.cpp", false),
        ("h", false),
    ] {
        assert_eq!(JuryTool::is_library(Path::new(name)), is_library, "{name}");
    }
}
