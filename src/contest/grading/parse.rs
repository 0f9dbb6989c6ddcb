//! Reads one answer. Nothing here is given the expected answer, so an error cannot tell anything about it.

use encoding_rs::Encoding;

use super::answer_key::read_typed_key;
use crate::{
    contest::{Comparison, Content, ParsedInput, ProblemKind, ProblemSettings, Wording},
    format::{ReadOptions, Reader, decode_text, escape, fold, read_one},
    sudoku::{Board, Shape},
};

/// An answer to an Euler test that is shorter than this is a sum. The smallest board has this many cells.
const MIN_BOARD_CHARS: usize = 16;

pub(super) enum ParsedAnswer {
    /// Yes or no.
    Word(bool),
    Sum(u64),
    /// As many boards as the parsed input has.
    Boards(Vec<Board>),
    /// An answer key: the values of the marked lines, in order.
    KeyValues(Vec<u8>),
    /// A text, with how it is to be compared.
    Text(String, Comparison),
}

/// Like [`parse_answer`], but reads a text in the contest's `encoding`, and holds a yes or a no to the problem's wording.
pub(super) fn parse_under(
    settings: &ProblemSettings,
    encoding: Option<&'static Encoding>,
    parsed: &ParsedInput,
    content: &Content,
) -> Result<ParsedAnswer, String> {
    let kind = settings.kind;
    if kind == ProblemKind::Text
        && let Some(bytes) = content.text_bytes()
    {
        return parse_text(bytes, encoding, settings.judging.comparison);
    }
    let answer = parse_answer(kind, parsed, content)?;
    if let ParsedAnswer::Word(yes) = answer
        && settings.wording == Wording::Strict
    {
        let text =
            decode_text(content.text_bytes().unwrap_or_default(), None).map_err(|error| error.to_string())?;
        if text.trim() != kind.yes_or_no(yes) {
            return Err(format!(
                "`{}` is not exactly {} or {}",
                escape(text.trim()),
                kind.yes_or_no(true),
                kind.yes_or_no(false)
            ));
        }
    }
    Ok(answer)
}

/// The error says why the answer cannot be read.
pub(super) fn parse_answer(
    kind: ProblemKind,
    parsed: &ParsedInput,
    content: &Content,
) -> Result<ParsedAnswer, String> {
    let bytes = match content {
        Content::Cells(cells) => return parse_cells(kind, parsed, cells),
        Content::Text(text) => text.as_bytes(),
        Content::Output(bytes) => bytes,
        Content::Cut(_) => return Err("the answer was malformed, and only its start was kept".to_owned()),
    };
    match kind {
        ProblemKind::Solve => parse_solution(parsed, bytes),
        ProblemKind::Solved | ProblemKind::Valid => parse_word(kind, bytes),
        ProblemKind::Euler => parse_sum_or_boards(parsed, bytes),
        ProblemKind::Text => parse_text(bytes, None, Comparison::default()),
    }
}

fn parse_text(
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    comparison: Comparison,
) -> Result<ParsedAnswer, String> {
    decode_text(bytes, encoding)
        .map(|text| ParsedAnswer::Text(text, comparison))
        .map_err(|error| error.to_string())
}

fn shape_of(parsed: &ParsedInput) -> Shape {
    parsed.boards.first().map_or(Shape::CLASSIC, Board::shape)
}

fn read_options(parsed: &ParsedInput) -> ReadOptions {
    ReadOptions::answer_to(shape_of(parsed), parsed.symbols)
}

fn parse_solution(parsed: &ParsedInput, bytes: &[u8]) -> Result<ParsedAnswer, String> {
    if !parsed.marked_lines.is_empty()
        && let Ok(text) = decode_text(bytes, None)
        && let Some(values) = read_typed_key(parsed, &text)
    {
        return values.map(ParsedAnswer::KeyValues);
    }
    let board = read_one(bytes, &read_options(parsed)).map_err(|error| error.to_string())?;
    Ok(ParsedAnswer::Boards(vec![board]))
}

fn parse_cells(kind: ProblemKind, parsed: &ParsedInput, cells: &[u32]) -> Result<ParsedAnswer, String> {
    if kind.asks_for_words() {
        return Err(format!(
            "a board, where {} or {} is expected",
            kind.yes_or_no(true),
            kind.yes_or_no(false)
        ));
    }
    if kind == ProblemKind::Text {
        return Err("a board, where text is expected".to_owned());
    }
    let board = Board::from_numbers(shape_of(parsed), cells).map_err(|error| error.to_string())?;
    one_board_per_puzzle(parsed, vec![board])
}

fn parse_word(kind: ProblemKind, bytes: &[u8]) -> Result<ParsedAnswer, String> {
    let text = decode_text(bytes, None).map_err(|error| error.to_string())?;
    match bare_word(&text)?.as_str() {
        "yes" | "true" => Ok(ParsedAnswer::Word(true)),
        "no" | "false" => Ok(ParsedAnswer::Word(false)),
        _ => Err(format!(
            "`{}` is neither {} nor {}",
            escape(text.trim()),
            kind.yes_or_no(true),
            kind.yes_or_no(false)
        )),
    }
}

fn parse_sum_or_boards(parsed: &ParsedInput, bytes: &[u8]) -> Result<ParsedAnswer, String> {
    let text = decode_text(bytes, None).map_err(|error| error.to_string())?;
    let word = bare_word(&text)?;
    if word.len() < MIN_BOARD_CHARS {
        let refusal = |_| format!("`{}` is neither a sum nor solved boards", escape(text.trim()));
        return word.parse().map(ParsedAnswer::Sum).map_err(refusal);
    }
    // One board too many is enough to refuse the answer, so the rest are not read.
    let boards = Reader::of_text(bytes, &read_options(parsed)).take(parsed.boards.len() + 1);
    let boards = boards.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    one_board_per_puzzle(parsed, boards)
}

/// A word or number in lower case, without the quotes and fences that an editor, a spreadsheet or a chat
/// puts round it.
fn bare_word(text: &str) -> Result<String, String> {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("```")).collect();
    let folded: String = lines.join("\n").chars().map(fold).collect();
    let word = folded.trim_matches([' ', '\t', '"', '\'', '`', ',', ';']);
    if word.is_empty() {
        return Err("the answer is empty".to_owned());
    }
    Ok(word.to_ascii_lowercase())
}

fn one_board_per_puzzle(parsed: &ParsedInput, boards: Vec<Board>) -> Result<ParsedAnswer, String> {
    let puzzles = parsed.boards.len();
    if boards.len() < puzzles {
        return Err(format!("{} boards for {puzzles} puzzles", boards.len()));
    }
    if boards.len() > puzzles {
        return Err(format!("more boards than the {puzzles} puzzles"));
    }
    Ok(ParsedAnswer::Boards(boards))
}
