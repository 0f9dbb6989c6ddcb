//! What is found amiss while a folder is read. A fault stops the command, and a warning does not.

use std::{fmt::Display, path::Path};

use anyhow::Result;

use crate::cli::terminal::{
    failure::fail_on_faults,
    language::warnings_of_unknown_languages,
    output::{escape_controls, note},
};

#[derive(Default)]
pub(crate) struct Remarks {
    pub(super) faults: Vec<String>,
    warnings: Vec<String>,
}

impl Remarks {
    pub(super) fn add_fault(&mut self, path: &Path, fault: impl Display) {
        self.faults.push(format!("{}: {fault}", path.display()));
    }

    pub fn warn(&mut self, path: &Path, warning: impl Display) {
        self.add_warning(format!("{}: {warning}", path.display()));
    }

    /// Adds a warning that is about no one file, or that names its file itself.
    pub fn add_warning(&mut self, warning: impl Display) {
        self.warnings.push(warning.to_string());
    }

    pub fn warn_of_unknown_languages(&mut self, languages: &[String]) {
        self.warnings.extend(warnings_of_unknown_languages(languages));
    }

    pub fn warning_count(&self) -> usize {
        self.warnings.len()
    }

    /// Prints the warnings, and fails if there are faults. `source` names what was read.
    pub fn report(&self, source: impl Display) -> Result<()> {
        for warning in &self.warnings {
            note(format!("warning: {}", escape_controls(warning)));
        }
        fail_on_faults(source, &self.faults)
    }
}
