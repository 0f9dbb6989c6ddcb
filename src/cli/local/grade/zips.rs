//! Writes out the data set in a zip: its only file, or a log of Inspect as that tool's JSON log has it.

use std::{
    fs::File,
    io::{self, BufReader, Read, Write},
};

use anyhow::{Context, Result, bail};
use zip::ZipArchive;

use crate::{
    format::{BinaryFormat, path},
    limits::MAX_RECORD_BYTES,
};

/// The second is all that a run has if it was interrupted.
const INSPECT_HEADERS: [&str; 2] = ["header.json", "_journal/start.json"];
const SIGNS_OF_SPREADSHEET: [&str; 2] = ["[Content_Types].xml", "META-INF/manifest.xml"];

type Zip = ZipArchive<BufReader<File>>;

pub(super) fn write_contents(file: File, output: &mut dyn Write) -> Result<()> {
    let mut zip = ZipArchive::new(BufReader::new(file))?;
    let names: Vec<String> = zip.file_names().map(|name| Ok(name?.into())).collect::<Result<_>>()?;
    let has = |wanted: &&str| names.iter().any(|name| name == wanted);
    if let Some(header) = INSPECT_HEADERS.into_iter().find(has) {
        return write_inspect_log(&mut zip, header, &names, output);
    }
    let files: Vec<_> =
        names.iter().filter(|name| !name.ends_with('/') && !name.starts_with("__MACOSX/")).collect();
    match files[..] {
        _ if SIGNS_OF_SPREADSHEET.iter().any(has) => {
            Err(BinaryFormat::Other("an Office file, such as .xlsx").refusal())?
        }
        [first, ..] if first.ends_with(".npy") => Err(BinaryFormat::Other("NumPy arrays").refusal())?,
        [only] => _ = io::copy(&mut zip.by_name(only)?, output)?,
        _ => bail!("the zip holds {} files; unpack it, and name those that are to be graded", files.len()),
    }
    Ok(())
}

/// A sample that was run again is in the zip twice, and its name stands for the later one.
fn write_inspect_log(
    zip: &mut Zip,
    header_name: &str,
    names: &[String],
    output: &mut dyn Write,
) -> Result<()> {
    let mut header = Vec::new();
    zip.by_name(header_name)?.take(MAX_RECORD_BYTES as u64).read_to_end(&mut header)?;
    let header = super::json_lines::text_without_nan(header);
    let settings =
        path::select_in(header.trim(), "eval").with_context(|| format!("{header_name} has no `eval`"))?;
    write!(output, "{{\n\"eval\": {},\n\"samples\": [", settings.first())?;
    let samples = names.iter().filter(|name| name.starts_with("samples/") && name.ends_with(".json"));
    for (index, name) in samples.enumerate() {
        output.write_all(if index == 0 { b" " } else { b"," })?;
        io::copy(&mut zip.by_name(name)?, output)?;
    }
    Ok(output.write_all(b"]}")?)
}
