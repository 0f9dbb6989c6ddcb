//! Reads what the user has stated of how a problem is judged, and the files of a checker or an interactor.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    Context,
    files::file_name,
    large_files::LargeText,
    remarks::{BadFile, Remarks},
};
use crate::{
    contest::{Judging, JuryTool, StoredFile, Tolerances, ToolProtocol, usual_language_name},
    format::decode_text,
    limits::MAX_TOOL_FILE_BYTES,
};

/// Each choice overrides what a package or the current problem has. An empty name or path takes the thing away.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct JudgingChoices {
    pub tolerance: Option<Tolerances>,
    pub ignore_case: Option<bool>,
    pub exact_spaces: Option<bool>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// The protocol of `checker` and `interactor`.
    pub protocol: Option<ToolProtocol>,
    /// Further arguments for `checker` and `interactor`.
    pub arguments: Vec<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub judge_samples: Option<bool>,
}

impl JudgingChoices {
    pub(super) fn names_a_tool(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// Returns the choices with their paths taken from `folder`.
    pub(super) fn within(self, folder: &Path) -> Self {
        let join = |path: PathBuf| if path == Path::new("") { path } else { folder.join(path) };
        Self { checker: self.checker.map(join), interactor: self.interactor.map(join), ..self }
    }

    pub(super) fn apply(&self, context: Context, judging: &mut Judging, remarks: &mut Remarks) {
        let comparison = &mut judging.comparison;
        comparison.tolerances = self.tolerance.unwrap_or(comparison.tolerances);
        comparison.ignore_case = self.ignore_case.unwrap_or(comparison.ignore_case);
        comparison.exact_spaces = self.exact_spaces.unwrap_or(comparison.exact_spaces);
        judging.judges_samples = self.judge_samples.unwrap_or(judging.judges_samples);
        for (chosen, name) in
            [(&self.input_file, &mut judging.input_file), (&self.output_file, &mut judging.output_file)]
        {
            if let Some(chosen) = chosen {
                *name = Some(chosen.clone()).filter(|name| !name.is_empty());
            }
        }
        for (chosen, tool) in
            [(&self.checker, &mut judging.checker), (&self.interactor, &mut judging.interactor)]
        {
            let Some(path) = chosen else { continue };
            let read = |path| {
                read_tool(context, path, &libraries_beside(context, path), self.protocol.unwrap_or_default())
                    .map(|tool| JuryTool { arguments: self.arguments.clone(), ..tool })
            };
            *tool = (path != Path::new("")).then(|| remarks.unless_faulty(read(path))).flatten();
        }
    }
}

/// Returns the headers in the folder of `source`, and Pascal's testlib.
pub(super) fn libraries_beside(context: Context, source: &Path) -> Vec<PathBuf> {
    let folder = source.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."));
    let mut paths = context.files.list(folder).unwrap_or_default();
    paths.retain(|path| JuryTool::is_library(path));
    paths
}

/// Returns the language that a program's file is in, by its extension.
pub(super) fn language_of(path: &Path) -> Result<String, BadFile> {
    let extension =
        path.extension().ok_or_else(|| BadFile::new(path, "has no extension that names its language"))?;
    Ok(usual_language_name(&extension.to_string_lossy().to_lowercase()))
}

/// Returns the source in UTF-8, as a contestant's is compiled.
pub(super) fn read_source(context: Context, path: &Path) -> Result<String, BadFile> {
    let bytes = context.files.read(path, MAX_TOOL_FILE_BYTES)?;
    decode_text(&bytes, context.encoding.stated()).map_err(|error| BadFile::new(path, error))
}

pub(super) fn read_tool(
    context: Context,
    path: &Path,
    others: &[PathBuf],
    protocol: ToolProtocol,
) -> Result<JuryTool, BadFile> {
    let keep = |path: &Path, bytes: &[u8]| -> Result<StoredFile, BadFile> {
        Ok(LargeText::keep(context, path, bytes)?.file)
    };
    let source = read_source(context, path)?;
    let mut other_files = BTreeMap::new();
    for other in others {
        other_files.insert(file_name(other), keep(other, &context.files.read(other, MAX_TOOL_FILE_BYTES)?)?);
    }
    let includes_testlib =
        source.lines().any(|line| line.trim_start().starts_with("#include") && line.contains("testlib.h"));
    if includes_testlib && !other_files.contains_key("testlib.h") {
        return Err(BadFile::new(path, "includes testlib.h; put that file beside it"));
    }
    let language = language_of(path)?;
    Ok(JuryTool {
        protocol,
        language,
        source: keep(path, source.as_bytes())?,
        other_files,
        arguments: Vec::new(),
    })
}
