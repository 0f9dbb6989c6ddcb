//! OpenSudoku's XML, which has a board in the `data` attribute of each `game`.

use std::{borrow::Cow, fmt};

use quick_xml::{
    errors::{Error, SyntaxError},
    events::{BytesStart, Event},
};

use super::BoardStream;
use crate::{
    format::{
        Found, ReadError, ReadOptions, Result, Spot,
        text::{Line, Lines, fields::read_field},
    },
    limits::MAX_LINE_BYTES,
};

const DOCUMENT_STARTS: [&str; 3] = ["<?xml", "<opensudoku", "<!DOCTYPE opensudoku"];
const MAX_LINES_PER_TAG: usize = 500;

/// Parses one line at a time, or as many lines as one tag takes, so that a large collection streams.
pub(crate) struct OpenSudoku {
    /// The index in the next line at which parsing resumes.
    position: usize,
    /// Whether the latest closing tag was `</opensudoku>`.
    is_closed: bool,
}

impl OpenSudoku {
    pub fn open(line: &Line) -> Option<Self> {
        let text = line.text.trim_start();
        let starts_document = DOCUMENT_STARTS.iter().any(|start| text.starts_with(start));
        starts_document.then_some(Self { position: 0, is_closed: false })
    }
}

impl BoardStream for OpenSudoku {
    fn next_board(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<Option<Found>> {
        let mut lines_wanted = 1;
        while let line_count @ 1.. = lines.count_while(lines_wanted, |_| true)? {
            let ahead = &lines.ahead()[..line_count];
            let unparsed = Cow::Borrowed(&ahead[0].text[self.position..]);
            let text = ahead[1..].iter().fold(unparsed, |text, line| text + "\n" + line.text.as_str());
            let spot = ahead[0].spot(self.position);
            let mut parser = quick_xml::Reader::from_str(&text);
            // This parser has not seen the tags that earlier ones opened.
            parser.config_mut().allow_unmatched_ends = true;
            parser.config_mut().allow_dangling_amp = true;
            let may_take_more_lines = line_count < MAX_LINES_PER_TAG && text.len() < MAX_LINE_BYTES;

            let mut found = None;
            match parser.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().into_inner() == "game" => {
                    found = Some(read_game(&tag, ahead, spot, options)?);
                }
                Ok(Event::End(tag)) => self.is_closed = tag.local_name().into_inner() == "opensudoku",
                Ok(_) => {}
                Err(error) if is_unfinished(&error) && may_take_more_lines => {
                    if line_count < lines_wanted {
                        return Err(cut_off(lines));
                    }
                    // Each try parses the tag from its start, so the tries must be few.
                    lines_wanted = MAX_LINES_PER_TAG.min(2 * lines_wanted);
                    continue;
                }
                Err(error) => return Err(bad_xml(spot, error)),
            }
            // If nothing was left of the line, step over its line end.
            let parsed = text.get(..parser.buffer_position() as usize).filter(|parsed| !parsed.is_empty());
            let end = Spot::after(parsed.unwrap_or("\n")).within(spot);
            self.position = end.column - 1;
            lines.advance(end.line - spot.line);
            lines_wanted = 1;
            if found.is_some() {
                return Ok(found);
            }
        }
        if self.is_closed { Ok(None) } else { Err(cut_off(lines)) }
    }
}

fn cut_off(lines: &Lines) -> ReadError {
    lines.end().error("the XML does not end with </opensudoku>; is the text cut off?")
}

/// Whether more text could mend `error`. Every syntax error but one means that the text ended too soon.
fn is_unfinished(error: &Error) -> bool {
    matches!(error, Error::Syntax(syntax) if *syntax != SyntaxError::InvalidBangMarkup)
}

fn read_game(tag: &BytesStart, lines: &[Line], spot: Spot, options: &ReadOptions) -> Result<Found> {
    let attribute = tag.try_get_attribute("data").map_err(|error| bad_xml(spot, error))?;
    let data = attribute.ok_or_else(|| spot.error("this game has no `data`"))?.value;
    if data.starts_with("version:") {
        return read_saved_cells(&data, spot, options);
    }
    // The cells are read from their own line, so that an error can point at one of them.
    for line in lines {
        let tag_start = if line.number == spot.line { spot.column - 1 } else { 0 };
        if let Some(field) = line.text[tag_start..].matches(&*data).next() {
            return read_field(line, field, options);
        }
    }
    Err(spot.error("`data` is not one line of cells"))
}

/// Reads a saved game. After a version line, the app writes several fields for each cell: the first is the value, and
/// the last is 1 if the player may change it. The cells that cannot be changed are the puzzle.
fn read_saved_cells(data: &str, spot: Spot, options: &ReadOptions) -> Result<Found> {
    let fields: Vec<_> = data.split('|').filter(|field| !field.is_empty()).collect();
    let cell = |fields: &[&str]| match (fields[0].bytes().last(), fields.last()) {
        (_, Some(&"1")) if !options.is_answer() => '0',
        (value, _) => value.map_or('?', char::from),
    };
    let line = Line::new(spot.line, fields.chunks((fields.len() / 81).max(1)).map(cell).collect());
    read_field(&line, &line.text, options).map_err(|error| error.moved(|_| spot))
}

fn bad_xml(spot: Spot, error: impl fmt::Display) -> ReadError {
    spot.error(format!("bad XML: {}", error.to_string().escape_debug()))
}
