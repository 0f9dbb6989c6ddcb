//! What a contestant does with their work: handing it in, trying it, and seeing how they stand.

pub(super) mod progress;
pub(super) mod read_answer;
pub(super) mod submit;
pub(super) mod try_program;
