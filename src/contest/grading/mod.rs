//! From uploaded tests to their answers, from a submission to its verdict, and what a contestant is told.

mod answer_key;
mod compare;
mod copies;
mod expected_answer;
mod first_pass;
mod form_entry;
mod grader;
mod group_indexes;
mod group_scores;
mod matching;
mod owner_index;
pub(crate) mod pairs;
mod parse;
mod personal;
mod personal_inputs;
mod program_grader;
mod published_solution;
mod redact;
mod regrade;
mod served_input;
mod split;
mod tally;
mod test_input;
mod test_statistics;
mod traps;
mod upload;
mod warnings;
mod words;

pub(crate) use self::{
    compare::AnswerCheck,
    copies::{CopyFinder, FoundCopy},
    expected_answer::{PreparedTest, TestUpload, check_output, prepare_test},
    form_entry::{FormEntry, read_form_entry},
    grader::Grader,
    matching::{describe_changes, warn_of_earlier_solutions, with_earlier_forms},
    personal::{check_can_be_disguised, test_for},
    personal_inputs::PersonalInputs,
    program_grader::{ProgramGrader, TestChoice},
    redact::{
        JudgementView, SubmissionContext, SubmissionView, TestAccess, TrialView, gets_full_feedback,
        verdict_shown,
    },
    regrade::{Regraded, Regrader},
    served_input::input_without_extras,
    split::split_answers,
    test_input::parse_input,
    test_statistics::{TestCounter, TestStatistics, VerdictCount},
    traps::generate_tests,
    upload::{PreparedTests, UploadSettings, check_stored_bytes, prepare_tests, served_form},
    warnings::WarningFinder,
    words::compare_words,
};
