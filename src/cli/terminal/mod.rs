//! What all commands share in dealing with their user: input, output, failures and flag values.

pub(super) mod attribute_flags;
pub(super) mod board_input;
pub(super) mod failure;
pub(super) mod input;
pub(super) mod language;
pub(super) mod logging;
pub(super) mod new_folder;
pub(super) mod output;
pub(super) mod password;
pub(super) mod process;
pub(super) mod progress;
pub(super) mod read_flags;
pub(super) mod result_stream;
pub(super) mod times;
pub(super) mod unpack;
pub(super) mod words;
