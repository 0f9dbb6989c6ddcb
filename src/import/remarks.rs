//! An import's messages for its user. A fault makes the import fail; notes and warnings do not.

use std::{fmt::Display, path::Path};

/// The result of an import. The remarks are worth showing even if it was refused.
pub(crate) struct Imported<T> {
    /// How the files were read.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub result: Result<T, Refusal>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    /// All the faults in the files.
    #[error("{0}")]
    BadInput(String),
    /// The files are valid, but would add something that the contest already has.
    #[error("{0}")]
    AlreadyExists(String),
}

/// Why a file cannot be used, in a message that starts with the file's name.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadFile(pub String);

impl BadFile {
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}

impl From<BadFile> for Refusal {
    fn from(BadFile(message): BadFile) -> Self {
        Self::BadInput(message)
    }
}

#[derive(Default)]
pub(super) struct Remarks {
    /// The name of the input in the heading of a list of faults, such as `the tests`.
    subject: String,
    notes: Vec<String>,
    warnings: Vec<String>,
    faults: Vec<String>,
}

impl Remarks {
    /// Runs `read` and collects its remarks. The result is a refusal if `read` noted any fault.
    pub fn collect<T>(
        subject: impl Display,
        read: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Imported<T> {
        let mut remarks = Self { subject: subject.to_string(), ..Self::default() };
        let result = read(&mut remarks).and_then(|value| remarks.refuse_if_faulty().map(|()| value));
        Imported { notes: remarks.notes, warnings: remarks.warnings, result }
    }

    pub fn refuse_if_faulty(&self) -> Result<(), Refusal> {
        Err(Refusal::BadInput(match &self.faults[..] {
            [] => return Ok(()),
            [fault] => fault.clone(),
            faults => format!("{} faults in {}:\n{}", faults.len(), self.subject, faults.join("\n")),
        }))
    }

    pub fn note(&mut self, note: impl Display) {
        self.notes.push(note.to_string());
    }

    pub fn warn(&mut self, path: &Path, warning: impl Display) {
        self.add_warning(format!("{}: {warning}", path.display()));
    }

    /// Adds a warning that concerns no single file, or that already names its file.
    pub fn add_warning(&mut self, warning: impl Display) {
        self.warnings.push(warning.to_string());
    }

    pub fn fault(&mut self, path: &Path, fault: impl Display) {
        self.add_fault(BadFile::new(path, fault));
    }

    /// Returns the value, or notes the fault.
    pub fn unless_faulty<T>(&mut self, result: Result<T, BadFile>) -> Option<T> {
        result.map_err(|fault| self.add_fault(fault)).ok()
    }

    pub fn fault_on_line(&mut self, path: &Path, line: usize, fault: impl Display) {
        self.add_fault(format!("{}, line {line}: {fault}", path.display()));
    }

    /// Adds a fault that concerns no single file, or that already names its file.
    pub fn add_fault(&mut self, fault: impl Display) {
        self.faults.push(fault.to_string());
    }
}
