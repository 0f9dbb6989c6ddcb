//! Makes a test's input safe to give to contestants and their programs.

use super::personal_inputs::in_own_layout;
use crate::{
    contest::{Question, Test},
    format::{ReadOptions, ReadableText, Screened, fpuzzles::is_fpuzzles, screen},
};

/// What is served in place of an `input` that holds more than its boards. A personal problem's tests need none of this,
/// since each contestant's are written anew.
fn input_without_extras(input: &str, options: &ReadOptions, question: &Question) -> Option<ReadableText> {
    // A variant's file is written anew when it is uploaded.
    if question.boards.is_empty() || is_fpuzzles(input) {
        return None;
    }
    match screen(input, options, &question.boards) {
        Screened::HasOnlyBoards => None,
        Screened::Trimmed(trimmed) => Some(trimmed),
        // Answers are read in the question's symbols, even if its spelling is not known.
        Screened::Inseparable => in_own_layout(&Question {
            spelling: Some(question.spelling.unwrap_or_default()),
            ..question.clone()
        }),
    }
}

impl Test {
    pub fn remove_extras(&mut self) {
        if let Some(ReadableText { text, options }) =
            input_without_extras(&self.input, &self.options, &self.question)
        {
            self.input = text;
            self.options = options;
        }
    }
}
