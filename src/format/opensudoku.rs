//! OpenSudoku's XML: a board in the `data` of each `game`.

use std::io::Read;

use quick_xml::{
    errors::{Error, SyntaxError},
    events::Event,
};

use super::{
    Found, ReadError, ReadOptions,
    error::Spot,
    lines::{Line, Lines},
    one_line,
};
use crate::limits::MAX_LINE_BYTES;

pub(super) fn starts(line: &Line) -> bool {
    ["<?xml", "<opensudoku", "<!DOCTYPE opensudoku"]
        .iter()
        .any(|start| line.text.trim_start().starts_with(start))
}

/// Parses a line at a time, or as many as one tag takes, so that a large collection streams.
#[derive(Default)]
pub(super) struct OpenSudoku {
    /// How far the next line has been parsed.
    at: usize,
    ended: bool,
}

impl OpenSudoku {
    pub fn next<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        options: &ReadOptions,
    ) -> Result<Option<Found>, ReadError> {
        let mut count = 1;
        while lines.peek(count - 1)?.is_some() {
            let taken = &lines.ahead()[..count];
            let first = &taken[0].text[self.at..];
            let joined;
            let text = match taken {
                [_] => first,
                _ => {
                    joined = taken[1..].iter().fold(first.to_owned(), |text, line| text + "\n" + &line.text);
                    &joined
                }
            };
            let spot = taken[0].spot(self.at);
            let mut parser = quick_xml::Reader::from_str(text);
            parser.config_mut().allow_unmatched_ends = true;
            parser.config_mut().allow_dangling_amp = true;
            let found = match parser.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().into_inner() == "game" => {
                    let data = tag.try_get_attribute("data").map_err(|error| bad_xml(spot, error))?;
                    let data = data.ok_or_else(|| spot.error("this game has no `data`"))?.value;
                    let find = |line| Some((line, Line::find(line, &data)?));
                    let (line, field) = taken
                        .iter()
                        .find_map(find)
                        .ok_or_else(|| spot.error("`data` is not one line of cells"))?;
                    Some(one_line::read_field(line, field, options)?)
                }
                Ok(Event::End(tag)) => {
                    self.ended = tag.local_name().into_inner() == "opensudoku";
                    None
                }
                Ok(Event::Eof) => {
                    lines.advance(count);
                    (self.at, count) = (0, 1);
                    continue;
                }
                Ok(_) => None,
                Err(Error::Syntax(error))
                    if error != SyntaxError::InvalidBangMarkup
                        && text.len() < MAX_LINE_BYTES
                        && count < 500 =>
                {
                    count += 1;
                    continue;
                }
                Err(error) => return Err(bad_xml(spot, error)),
            };
            let parsed = text.get(..parser.buffer_position() as usize).unwrap_or(text);
            self.at = parsed.rfind('\n').map_or(self.at + parsed.len(), |at| parsed.len() - at - 1);
            let line_ends = parsed.matches('\n').count();
            lines.advance(line_ends);
            count = 1;
            if found.is_some() {
                return Ok(found);
            }
        }
        match self.ended && count == 1 {
            true => Ok(None),
            false => Err(lines.end().error("the XML does not end with </opensudoku>; is the text cut off?")),
        }
    }
}

fn bad_xml(spot: Spot, error: impl std::fmt::Display) -> ReadError {
    spot.error(format!("bad XML: {}", error.to_string().escape_debug()))
}
