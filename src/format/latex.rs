//! Takes the comments out of a LaTeX statement.

pub(crate) fn without_latex_comments(source: &str) -> String {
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
