//! Imports on the server, generated tests, and what is not ready.

use super::{OnWire, decode_enum, given, optional_moment, v1};
use crate::{
    contest::{Invalid, ReaderLanguage, Word, required},
    import::{Overrides, Template},
    judge::{ContestImport, ContestSource, JurySource, Obstacle, Readiness, TestRecipe, UploadedZip},
    sudoku::{Difficulty, Shape},
};

impl TryFrom<v1::UploadedZip> for UploadedZip {
    type Error = Invalid;

    fn try_from(zip: v1::UploadedZip) -> Result<Self, Invalid> {
        Ok(Self { name: zip.name, file: required("zip.file", zip.file)?.try_into()? })
    }
}

impl TryFrom<v1::ImportContestRequest> for ContestImport {
    type Error = Invalid;

    fn try_from(request: v1::ImportContestRequest) -> Result<Self, Invalid> {
        let source = match required("source", request.source)? {
            v1::import_contest_request::Source::Zip(zip) => ContestSource::Zip(zip.try_into()?),
            v1::import_contest_request::Source::Template(name) => ContestSource::Template(
                required("template", Template::from_field("template", &name)?)?,
                ReaderLanguage::from_field("language", &request.language)?.unwrap_or_default(),
            ),
        };
        let overrides = Overrides {
            id: given(request.id),
            title: given(request.title),
            start: optional_moment("start_time", request.start_time)?,
            end: optional_moment("end_time", request.end_time)?,
        };
        Ok(Self {
            source,
            overrides,
            takes_problems: !request.without_problems,
            time_limit_ms: request.time_limit_ms,
        })
    }
}

impl From<JurySource> for v1::JuryProgram {
    fn from(JurySource { problem_id, name, program, expected_verdicts }: JurySource) -> Self {
        Self {
            problem_id,
            name,
            program: Some(v1::Program { language: program.language.to_string(), source: program.source }),
            expected_verdicts: expected_verdicts.iter().map(|verdict| verdict.number()).collect(),
        }
    }
}

impl TryFrom<v1::GenerateTestsRequest> for TestRecipe {
    type Error = Invalid;

    fn try_from(request: v1::GenerateTestsRequest) -> Result<Self, Invalid> {
        let shape = request.side.map_or(Ok(Shape::CLASSIC), |side| Shape::for_side(side as usize));
        Ok(Self {
            kind: required("kind", decode_enum("kind", request.kind)?)?,
            shape: shape.map_err(|error| Invalid::new("side", error))?,
            difficulty: decode_enum("difficulty", request.difficulty)?.unwrap_or(Difficulty::Medium),
            variant: decode_enum("variant", request.variant)?,
            count: request.count as usize,
        })
    }
}

impl From<Readiness> for v1::GetReadinessResponse {
    fn from(Readiness { obstacles, network_addresses }: Readiness) -> Self {
        let write = |Obstacle { kind, subjects }| v1::Obstacle { kind: kind.number(), subjects };
        Self {
            obstacles: obstacles.into_iter().map(write).collect(),
            network_addresses: network_addresses.iter().map(ToString::to_string).collect(),
        }
    }
}
