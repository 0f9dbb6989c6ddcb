//! Reads a folder of harnesses, each in a file named `LANGUAGE.EXTENSION`.

use std::path::Path;

use anyhow::Result;

use super::{encoding::ContestEncoding, file_names::list_folder, remarks::Remarks};
use crate::{
    cli::terminal::{
        failure::{bad_file, bad_input},
        language::parse_language,
    },
    contest::Harness,
    limits::MAX_HARNESS_BYTES,
    wire::v1,
};

pub(super) const HARNESS_FOLDER: &str = "harness";

/// `languages` are those that the problem takes.
pub(crate) fn read_harnesses(
    folder: &Path,
    languages: &[String],
    encoding: ContestEncoding,
    remarks: &mut Remarks,
) -> Vec<v1::Harness> {
    let paths = list_folder(folder).unwrap_or_else(|error| {
        remarks.add_fault(folder, error);
        Vec::new()
    });
    let mut harnesses: Vec<v1::Harness> = Vec::new();
    for path in paths {
        match read_harness(&path, languages, encoding) {
            Ok(harness) if harnesses.iter().any(|earlier| earlier.language == harness.language) => {
                remarks.add_fault(&path, format!("is a second harness for {}", harness.language));
            }
            Ok(harness) => harnesses.push(harness),
            Err(error) => remarks.faults.push(error.to_string()),
        }
    }
    harnesses
}

fn read_harness(path: &Path, languages: &[String], encoding: ContestEncoding) -> Result<v1::Harness> {
    let language =
        parse_language(&path.file_stem().unwrap_or_default().to_string_lossy()).map_err(bad_input)?;
    if !languages.contains(&language) {
        let taken = if languages.is_empty() { "none".to_owned() } else { languages.join(", ") };
        let fault =
            format!("a harness is named after one of the problem's languages, as cpp.cpp is; it has {taken}");
        return Err(bad_file(path, fault));
    }
    let harness = v1::Harness { language, text: encoding.read_exactly(path, MAX_HARNESS_BYTES)? };
    Harness::new(harness.clone().into()).map_err(|fault| bad_file(path, fault.message))?;
    Ok(harness)
}
