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
    without_false_branches(&without_comment_environments(&text))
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

/// An environment that is never closed runs to the end of the text.
fn without_comment_environments(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some((before, inside)) = rest.split_once("\\begin{comment}") {
        kept += before;
        rest = inside.split_once("\\end{comment}").map_or("", |(_, after)| after);
    }
    kept + rest
}

/// Which part of a conditional the text has reached.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    /// Between an `\iffalse` and its `\else` or `\fi`, or in a conditional within that.
    Hidden,
    /// The `\else` of an `\iffalse`.
    Shown,
    /// In any other conditional, which stays as it is written.
    Undecided,
}

fn without_false_branches(text: &str) -> String {
    let mut pieces = text.split('\\');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    let mut open: Vec<Branch> = Vec::new();
    for piece in pieces {
        let after_command = piece.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let command = &piece[..piece.len() - after_command.len()];
        let was_hidden = open.last() == Some(&Branch::Hidden);
        let mut keeps_command = !was_hidden;
        match command {
            "iffalse" => open.push(Branch::Hidden),
            "fi" => keeps_command = matches!(open.pop(), None | Some(Branch::Undecided)),
            "else" if was_hidden && !open.ends_with(&[Branch::Hidden, Branch::Hidden]) => {
                open.pop();
                open.push(Branch::Shown);
            }
            // `\iff` is a symbol and `\ifthenelse` a macro, so neither has a `\fi`.
            "iff" | "ifthenelse" => {}
            _ if command.starts_with("if") => {
                open.push(if was_hidden { Branch::Hidden } else { Branch::Undecided });
            }
            _ => {}
        }
        match open.last() {
            Some(Branch::Hidden) => {}
            _ if keeps_command => kept.extend(["\\", piece]),
            _ => kept += after_command,
        }
    }
    kept
}

#[cfg(test)]
#[test]
fn a_false_branch_goes_whatever_it_holds() {
    for (source, expected) in [
        (r"a\iffalse \ifx b \else 7 \fi 8 \iff \fill 9 \fi b", "a b\n"),
        (r"\iffalse 7 \else a \ifmmode b\else c\fi\fi.", " a \\ifmmode b\\else c\\fi.\n"),
        (r"a \\ b \iff c \iffalse 7", r"a \\ b \iff c "),
    ] {
        assert_eq!(without_latex_comments(source), expected);
    }
}
