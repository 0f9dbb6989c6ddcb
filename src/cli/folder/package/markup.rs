//! Takes out of a statement's source what its readers were never meant to see.
//!
//! Contestants can read the source, and a comment in it may hold the jury's notes on the solution.

use crate::format::markdown::without_comments;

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

pub(in crate::cli::folder) fn without_latex_comments(source: &str) -> String {
    let mut text = String::new();
    for line in source.lines() {
        // A line that is all comment leaves no empty line, which would start a paragraph.
        if !line.trim_start().starts_with('%') {
            text.push_str(before_latex_comment(line));
            text.push('\n');
        }
    }
    let text = without_spans(&text, "\\begin{comment}", "\\end{comment}");
    without_spans(&text, "\\iffalse", "\\fi")
}

fn before_latex_comment(line: &str) -> &str {
    let mut is_escaped = false;
    for (offset, character) in line.char_indices() {
        if character == '%' && !is_escaped {
            return line[..offset].trim_end();
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    line
}

/// A span that is never closed runs to the end of the text.
fn without_spans(text: &str, opening: &str, closing: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some((before, inside)) = rest.split_once(opening) {
        kept.push_str(before);
        let mut rests = inside.match_indices(closing).map(|(start, _)| &inside[start + closing.len()..]);
        // `\fill` does not close what `\fi` does.
        let ends_command = |rest: &&str| closing.ends_with('}') || !rest.starts_with(char::is_alphabetic);
        rest = rests.find(ends_command).unwrap_or_default();
    }
    kept + rest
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
