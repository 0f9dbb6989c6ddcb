//! Takes the comments out of a Markdown statement. Previews hide them, so they may hold the jury's notes.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

pub(crate) const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_MATH);

const OPENING: &str = "<!--";
const CLOSING: &str = "-->";
/// What may stand before the text of a list's item.
const ITEM_MARKS: &str = " \t>-+*.)0123456789";

pub(crate) fn without_comments(source: &str) -> String {
    without_unused_definitions(&without_html_comments(source))
}

/// Removes `<!-- -->` comments, except inside code. An unclosed comment runs to the end if it starts its line.
fn without_html_comments(source: &str) -> String {
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let events = Parser::new_ext(source, OPTIONS).into_offset_iter();
    let code: Vec<Range<usize>> =
        events.filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect();
    let is_in_code = |offset: usize| {
        let next = code.partition_point(|range| range.end <= offset);
        code.get(next).is_some_and(|range| range.contains(&offset))
    };
    let last_closing = source.rfind(CLOSING);
    let mut kept = String::new();
    let mut done = 0;
    for (start, _) in source.match_indices(OPENING) {
        let (before, comment) = source.split_at(start);
        let is_escaped = before.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        let starts_line = matches!(before.trim_end_matches(' ').bytes().last(), None | Some(b'\n'));
        let is_closed = last_closing > Some(start);
        if start >= done && (is_closed || starts_line) && !is_escaped && !is_in_code(start) {
            kept += &source[done..start];
            done = comment.find(CLOSING).map_or(source.len(), |length| start + length + CLOSING.len());
        }
    }
    kept + &source[done..]
}

/// Removes link definitions that nothing uses, which are Markdown's own form of comment, as in `[//]: # (note)`.
fn without_unused_definitions(source: &str) -> String {
    let mut events = Parser::new_ext(source, OPTIONS).into_offset_iter();
    let mut shown: Vec<Range<usize>> = Vec::new();
    while let Some((event, range)) = events.next() {
        match event {
            // These containers may hold a definition.
            Event::Start(Tag::BlockQuote(_) | Tag::List(_) | Tag::Item) | Event::End(_) => continue,
            Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) => {
                shown.extend(events.reference_definitions().get(&id).map(|used| used.span.clone()));
            }
            _ => {}
        }
        shown.push(range);
    }
    shown.push(source.len()..source.len());
    shown.sort_by_key(|range| range.start);
    let mut kept = String::new();
    let mut done = 0;
    for range in shown {
        kept += &without_definitions(source.get(done..range.start).unwrap_or_default(), range.is_empty());
        kept += source.get(range.start.max(done)..range.end).unwrap_or_default();
        done = done.max(range.end);
    }
    kept
}

/// `gap` lies between two things that are shown. Besides definitions, it has only the marks of quotes and lists.
fn without_definitions(gap: &str, ends_text: bool) -> String {
    let is_blank = |text: &str| text.trim_matches([' ', '\t', '\r', '\n', '>']).is_empty();
    let mut kept = String::new();
    let mut is_past_first_definition = false;
    for line in gap.split_inclusive('\n') {
        let leads_to_next = !ends_text && !line.ends_with('\n');
        match line.split_once('[') {
            Some((marks, _)) => {
                is_past_first_definition = true;
                // A list's item must stay, since it may hold more than the definition.
                if !is_blank(marks) && marks.chars().all(|mark| ITEM_MARKS.contains(mark)) {
                    kept = kept + marks + "\n";
                }
            }
            None if !is_past_first_definition || is_blank(line) || leads_to_next => kept += line,
            None => {}
        }
    }
    kept
}

#[cfg(test)]
#[test]
fn comments_go_and_all_that_a_preview_shows_stays() {
    for (source, expected) in [
        ("a <!-- it is 7 --> b\n", "a  b\n"),
        ("a\n\n<!--\n```\n7\n\n$x$\n-->\n\nb `c`\n", "a\n\n\n\nb `c`\n"),
        ("a <!-- one\n\ntwo --> b <!-- c\n<!-- 7", "a  b <!-- c\n"),
        ("$5.<!-- 7 -->US$2 \\\\<!-- 7 -->", "$5.US$2 \\\\"),
        ("- a\n\n  [//]: # (7)\n- [x]: <7>\n  b\n", "- a\n\n- \n  b\n"),
        ("> a\n>\n> [//]: # (7)\n> b\n\n[_metadata_:answer]:-\n  \"7\"", "> a\n>\n> b\n\n"),
        ("[//]: # (it is 7)\n[//]: # (and 8)\n\na\n\n[comment]: <> (9)\n", "\na\n\n"),
    ] {
        assert_eq!(without_comments(source), expected);
    }
    let shown = "  # A\n\n`<!-- a -->` \\<!-- [b][]\n\n    <!-- c -->\n\n- d\n\n  ```\n  [//]: # (e)\n  ```\n\n> f\n>\n\n\
                 | g |\n|---|\n| h |\n\n[b]: https://example.org\n\n---\n";
    assert_eq!(without_comments(shown), shown);
}
