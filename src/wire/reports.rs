//! The jury's reports: similar programs, and what was solved in practice.

use super::v1;
use crate::judge::{PracticeSolves, SimilarProgram, SimilarPrograms};

impl From<SimilarPrograms> for v1::ListSimilarProgramsResponse {
    fn from(SimilarPrograms { pairs, program_count }: SimilarPrograms) -> Self {
        let write_pair = |(percent, [earlier, later]): (u32, [SimilarProgram; 2])| v1::SimilarPair {
            percent,
            earlier: Some(earlier.into()),
            later: Some(later.into()),
        };
        Self { pairs: pairs.into_iter().map(write_pair).collect(), program_count: program_count as u32 }
    }
}

impl From<SimilarProgram> for v1::SimilarProgram {
    fn from(SimilarProgram { submission, contestant, shared_lines }: SimilarProgram) -> Self {
        let shared_lines =
            shared_lines.iter().map(|lines| v1::LineRange { first: *lines.start(), last: *lines.end() });
        Self {
            submission_id: submission.0,
            participant_id: contestant.id.to_string(),
            display_name: contestant.display_name.clone(),
            shared_lines: shared_lines.collect(),
        }
    }
}

impl From<PracticeSolves> for v1::PracticeSolves {
    fn from(PracticeSolves { contestant, problems }: PracticeSolves) -> Self {
        Self {
            participant_id: contestant.id.to_string(),
            display_name: contestant.display_name.clone(),
            problem_ids: problems.iter().map(ToString::to_string).collect(),
        }
    }
}
