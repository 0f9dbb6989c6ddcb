//! Takes the comments out of a Markdown statement. Previews hide them, so they may hold the jury's notes.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

pub(crate) const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_MATH);

const OPENING: &str = "<!--";
const CLOSING: &str = "-->";

pub(crate) fn without_comments(source: &str) -> String {
    without_empty_links(&without_html_comments(source))
}

/// A comment that is never closed runs to the end. What looks like one in code or in a formula stays.
fn without_html_comments(source: &str) -> String {
    let is_literal = |event: &Event| {
        matches!(
            event,
            Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_) | Event::Start(Tag::CodeBlock(_))
        )
    };
    let events = Parser::new_ext(source, OPTIONS).into_offset_iter();
    let literals: Vec<Range<usize>> =
        events.filter(|(event, _)| is_literal(event)).map(|(_, range)| range).collect();
    let is_in_literal = |offset: usize| {
        let next = literals.partition_point(|literal| literal.end <= offset);
        literals.get(next).is_some_and(|literal| literal.contains(&offset))
    };
    let mut kept = String::new();
    let mut done = 0;
    for (start, _) in source.match_indices(OPENING) {
        if start >= done && !is_in_literal(start) && !source[..start].ends_with('\\') {
            kept += &source[done..start];
            done =
                source[start..].find(CLOSING).map_or(source.len(), |length| start + length + CLOSING.len());
        }
    }
    kept + &source[done..]
}

/// A link that leads nowhere is Markdown's own way to write a comment, as in `[//]: # (note)`.
fn without_empty_links(source: &str) -> String {
    let events = Parser::new_ext(source, OPTIONS).into_offset_iter();
    let definitions = events.reference_definitions().iter().map(|(_, definition)| definition);
    let real_links = definitions.filter(|link| !["", "#"].contains(&&*link.dest));
    let mut shown: Vec<Range<usize>> = real_links.map(|link| link.span.clone()).collect();
    shown.extend(events.map(|(_, range)| range));
    shown.push(source.len()..source.len());
    shown.sort_by_key(|range| range.start);
    let mut kept = String::new();
    let mut done = 0;
    for range in shown {
        let between = source.get(done..range.start).unwrap_or_default();
        kept.extend(between.split_inclusive('\n').filter(|line| line.trim().is_empty()));
        kept += source.get(range.start.max(done)..range.end).unwrap_or_default();
        done = done.max(range.end);
    }
    kept
}

#[cfg(test)]
#[test]
fn comments_go_and_all_that_a_preview_shows_stays() {
    for (source, expected) in [
        ("a <!-- it is 7 --> b\n", "a  b\n"),
        ("a\n\n<!--\n```\n7\n\n$x$\n-->\n\nb `c`\n", "a\n\n\n\nb `c`\n"),
        ("a <!-- one\n\ntwo --> b <!-- 7", "a  b "),
        ("[//]: # (it is 7)\n[//]: # (and 8)\n\na\n\n[comment]: <> (9)\n", "\na\n\n"),
    ] {
        assert_eq!(without_comments(source), expected);
    }
    let shown = "  # A\n\n`<!-- a -->` \\<!-- [b][]\n\n    <!-- c -->\n\n- d\n\n  ```\n  [//]: # (e)\n  ```\n\n> f\n>\n\n\
                 | g |\n|---|\n| h |\n\n[b]: https://example.org\n\n---\n";
    assert_eq!(without_comments(shown), shown);
}
