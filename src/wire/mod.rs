//! The generated protobuf types, and every conversion between them and the rest of the program.
//!
//! A `read_...` function converts from the wire, and a `write_...` function to it. A conversion fails only if a
//! message means nothing, as with an unknown enum value or a bad mask. Whether a value is allowed is for the
//! constructors in `contest` and `sudoku` to say.

mod account;
mod board;
mod check;
mod clarification;
mod codec;
mod contest;
mod descriptors;
mod enums;
mod export;
mod import;
mod json;
mod judging;
mod leaderboard;
mod mask;
mod operations;
mod participant;
mod problem;
mod program;
mod rejudge;
mod reports;
mod roster;
mod series;
mod setup;
mod status;
mod submission;
mod time;
mod variant;
mod watch_update;

#[cfg(any(test, fuzzing))]
pub(crate) use self::codec::check_item_counts;
pub(crate) use self::{
    account::read_server_role,
    board::read_options,
    check::{check_results, read_check_input, read_grade_items, read_recording, read_solve_input},
    contest::restate_contest,
    descriptors::{DESCRIPTORS, rpc_names, service_names},
    enums::{OnWire, decode_enum},
    import::read_current_problem,
    json::{FileChunk, JsonMethod, to_json, write_json_error},
    leaderboard::{WireFilter, read_filter, read_leaderboard_query, write_row},
    participant::{restate_participant, write_identity, write_participant_in},
    problem::{read_problem_upload, read_test_uploads, restate_problem},
    program::{read_job_report, read_runner, write_languages},
    rejudge::{read_effect, read_rejudge_request, read_ruling, write_report},
    series::{read_which_series, write_series},
    submission::{
        Detail, SubmitBatch, read_request_id, read_submission_filter, read_submit_request,
        write_batch_result, write_submission,
    },
    time::{optional_moment, required_moment},
    watch_update::{EncodedUpdate, UpdateEncoder},
};

#[allow(clippy::large_enum_variant)]
pub(crate) mod v1 {
    use super::codec::Codec;

    tonic::include_proto!("sudoku_judge.v1");
}

/// Protobuf has no null, so an empty string stands for "not given".
pub(crate) fn given(text: String) -> Option<String> {
    if text.is_empty() { None } else { Some(text) }
}
