//! How a problem is judged, and the files that are stored in chunks.

use super::{OnWire, decode_enum, given, v1};
use crate::contest::{
    ChunkDigest, Comparison, Invalid, Judging, JuryTool, StoredFile, TestFiles, Tolerance, Tolerances,
    required,
};

impl TryFrom<v1::Judging> for Judging {
    type Error = Invalid;

    fn try_from(judging: v1::Judging) -> Result<Self, Invalid> {
        let comparison = judging.comparison.unwrap_or_default();
        let tolerance = |value: Option<f64>| {
            value.map(Tolerance::new).transpose().map_err(|cause| Invalid::new("judging.comparison", cause))
        };
        let tool = |field, tool: Option<v1::JuryTool>| {
            tool.map(JuryTool::try_from).transpose().map_err(|error| error.under(field))
        };
        let tolerances = Tolerances {
            absolute: tolerance(comparison.absolute_tolerance)?,
            relative: tolerance(comparison.relative_tolerance)?,
        };
        Ok(Self {
            comparison: Comparison {
                ignore_case: comparison.ignore_case,
                exact_spaces: comparison.exact_spaces,
                tolerances,
            },
            checker: tool("judging.checker", judging.checker)?,
            interactor: tool("judging.interactor", judging.interactor)?,
            input_file: given(judging.input_file),
            output_file: given(judging.output_file),
            judges_samples: judging.judges_samples,
        })
    }
}

/// The default is left unset.
pub(super) fn write_judging(judging: &Judging) -> Option<v1::Judging> {
    let Comparison { ignore_case, exact_spaces, tolerances } = judging.comparison;
    (*judging != Judging::default()).then(|| v1::Judging {
        comparison: Some(v1::Comparison {
            ignore_case,
            exact_spaces,
            absolute_tolerance: tolerances.absolute.map(Tolerance::get),
            relative_tolerance: tolerances.relative.map(Tolerance::get),
        }),
        checker: judging.checker.as_ref().map(Into::into),
        interactor: judging.interactor.as_ref().map(Into::into),
        input_file: judging.input_file.clone().unwrap_or_default(),
        output_file: judging.output_file.clone().unwrap_or_default(),
        judges_samples: judging.judges_samples,
    })
}

impl v1::Judging {
    /// Leaves of each tool only that it is there.
    pub(super) fn without_secrets(self) -> Self {
        let blank = |tool: Option<v1::JuryTool>| tool.map(|_| v1::JuryTool::default());
        Self { checker: blank(self.checker), interactor: blank(self.interactor), ..self }
    }
}

impl TryFrom<v1::JuryTool> for JuryTool {
    type Error = Invalid;

    fn try_from(tool: v1::JuryTool) -> Result<Self, Invalid> {
        let other_files = tool.other_files.into_iter().map(|(name, file)| Ok((name, file.try_into()?)));
        Ok(Self {
            protocol: decode_enum("protocol", tool.protocol)?.unwrap_or_default(),
            language: tool.language,
            source: required("source", tool.source)?.try_into()?,
            other_files: other_files.collect::<Result<_, Invalid>>()?,
            arguments: tool.arguments,
        })
    }
}

impl From<&JuryTool> for v1::JuryTool {
    fn from(tool: &JuryTool) -> Self {
        Self {
            protocol: tool.protocol.number(),
            language: tool.language.clone(),
            source: Some((&tool.source).into()),
            other_files: tool.other_files.iter().map(|(name, file)| (name.clone(), file.into())).collect(),
            arguments: tool.arguments.clone(),
        }
    }
}

impl TryFrom<v1::StoredFile> for StoredFile {
    type Error = Invalid;

    fn try_from(v1::StoredFile { chunks, size_bytes }: v1::StoredFile) -> Result<Self, Invalid> {
        let chunks = chunks.iter().map(|digest| ChunkDigest::parse("chunks", digest));
        Ok(Self { chunks: chunks.collect::<Result<_, _>>()?, size_bytes })
    }
}

impl From<&StoredFile> for v1::StoredFile {
    fn from(file: &StoredFile) -> Self {
        Self {
            chunks: file.chunks.iter().map(|digest| digest.0.to_vec()).collect(),
            size_bytes: file.size_bytes,
        }
    }
}

impl TryFrom<v1::TestFiles> for TestFiles {
    type Error = Invalid;

    fn try_from(files: v1::TestFiles) -> Result<Self, Invalid> {
        Ok(Self {
            input: required("files.input", files.input)?.try_into()?,
            answer: required("files.answer", files.answer)?.try_into()?,
        })
    }
}

impl From<&TestFiles> for v1::TestFiles {
    fn from(files: &TestFiles) -> Self {
        Self { input: Some((&files.input).into()), answer: Some((&files.answer).into()) }
    }
}
