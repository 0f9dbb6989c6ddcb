//! Takes out of a statement's source what its readers were never meant to see.
//!
//! Contestants can read the source, and a comment in it may hold the jury's notes on the solution.

use crate::format::{latex::without_latex_comments, markdown::without_comments};

const TITLE_COMMAND: &str = "\\problemname";
const PLAIN_TITLE_COMMENT: &str = "%% plainproblemname:";

pub(super) fn clean_markdown(source: &str) -> String {
    let text = without_comments(source);
    text.replace("{{nextsample}}", "").replace("{{remainingsamples}}", "").trim().to_owned()
}

pub(super) fn clean_latex(source: &str) -> String {
    let mut text = without_latex_comments(source);
    if let Some(title) = find_title_command(&text) {
        text = text.replacen(title.command, "", 1);
    }
    text.replace("\\nextsample", "").replace("\\remainingsamples", "").trim().to_owned()
}

pub(super) fn latex_title(source: &str) -> Option<String> {
    let text = without_latex_comments(source);
    let plain_title = source.lines().find_map(|line| line.trim().strip_prefix(PLAIN_TITLE_COMMENT));
    let title = plain_title.or_else(|| find_title_command(&text).map(|title| title.argument))?;
    Some(title.trim().to_owned())
}

struct TitleCommand<'a> {
    command: &'a str,
    argument: &'a str,
}

fn find_title_command(text: &str) -> Option<TitleCommand<'_>> {
    let from_command = &text[text.find(TITLE_COMMAND)?..];
    let Some(from_argument) = from_command[TITLE_COMMAND.len()..].strip_prefix('{') else {
        return Some(TitleCommand { command: TITLE_COMMAND, argument: "" });
    };
    let mut depth = 0_usize;
    for (offset, character) in from_argument.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth > 0 => depth -= 1,
            '}' => {
                let command_length = TITLE_COMMAND.len() + "{".len() + offset + "}".len();
                return Some(TitleCommand {
                    command: &from_command[..command_length],
                    argument: &from_argument[..offset],
                });
            }
            _ => {}
        }
    }
    None
}

#[cfg(test)]
#[test]
#[ignore = "needs valgrind"]
fn markup_is_read_in_linear_time() {
    use crate::testing::growth::{Pattern, assert_linear};

    #[rustfmt::skip]
    let scraps = [
        "\n", " ", "a", "%", "\\", "{", "}", "<!--", "-->", "`", TITLE_COMMAND, "\\begin{comment}",
        "\\end{comment}",
    ];
    assert_linear(&Pattern::random(40, &["§", "\\problemname{§§"], &scraps), |text| {
        (clean_markdown(text), clean_latex(text), latex_title(text))
    });
}
