//! Answers as they are sent, and the reading of them, which never sees the judge's key.

use super::{Invalid, ProblemKind, Question, TestNumber, TestSet};
use crate::{
    format::{ReadOptions, Reader, decode_text, escape, read_one},
    sudoku::{Board, Shape},
};

/// What a submission consists of.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Work {
    Answers(Vec<Answer>),
    /// The compiler's message.
    CompileError(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Answer {
    /// 0 stands for the only graded test.
    pub test: TestNumber,
    pub content: Content,
    pub run: Option<RunReport>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Content {
    Text(String),
    /// Any numbers: those that are no board are malformed, and are stored like any other answer.
    Cells(Vec<u32>),
    Output(Vec<u8>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RunReport {
    pub time_ms: u32,
    pub memory_bytes: u64,
    pub exit_status: i32,
}

impl Work {
    pub fn answers(&self) -> &[Answer] {
        match self {
            Self::Answers(answers) => answers,
            Self::CompileError(_) => &[],
        }
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let bytes = |answer: &Answer| match &answer.content {
            Content::Text(text) => text.len(),
            Content::Cells(cells) => size_of_val(&cells[..]),
            Content::Output(bytes) => bytes.len(),
        };
        match self {
            Self::Answers(answers) => answers.iter().map(|answer| size_of::<Answer>() + bytes(answer)).sum(),
            Self::CompileError(message) => message.len(),
        }
    }

    /// The answer to each of `tests`, in their order.
    pub(super) fn by_test(&self, tests: &TestSet) -> Result<Vec<Option<&Answer>>, Invalid> {
        let mut placed = vec![None; tests.tests.len()];
        for (index, answer) in self.answers().iter().enumerate() {
            let refuse = |problem: String| Invalid::new(format!("answers[{index}].test"), problem);
            let test = match answer.test {
                TestNumber(0) => tests.graded().next().filter(|_| tests.graded().count() == 1),
                number => tests.get(number),
            };
            let test = test.ok_or_else(|| {
                refuse(format!("there is no test {}; the tests are 1 to {}", answer.test, tests.tests.len()))
            })?;
            if placed[test.number.0 as usize - 1].replace(answer).is_some() {
                return Err(refuse(format!("test {} is answered twice", test.number)));
            }
        }
        Ok(placed)
    }
}

/// An answer that could be read.
pub(super) enum Reply {
    Word(bool),
    Sum(u64),
    /// As many as the question has.
    Boards(Vec<Board>),
}

pub(super) fn read_reply(kind: ProblemKind, question: &Question, content: &Content) -> Result<Reply, String> {
    let shape = question.boards.first().map_or(Shape::CLASSIC, Board::shape);
    let options = ReadOptions::answer_to(shape, question.symbols);
    let boards = match (kind, content) {
        (ProblemKind::Solved | ProblemKind::Valid, Content::Cells(_)) => {
            return Err(format!("a board, where {} or {} is expected", kind.word(true), kind.word(false)));
        }
        (_, Content::Cells(cells)) => {
            vec![Board::from_numbers(shape, cells).map_err(|error| error.to_string())?]
        }
        (_, Content::Text(text)) => return read_text(kind, question, text.as_bytes(), options),
        (_, Content::Output(bytes)) => return read_text(kind, question, bytes, options),
    };
    one_for_each(question, boards)
}

fn read_text(
    kind: ProblemKind,
    question: &Question,
    bytes: &[u8],
    options: ReadOptions,
) -> Result<Reply, String> {
    if kind == ProblemKind::Solve {
        return read_one(bytes, &options)
            .map(|board| Reply::Boards(vec![board]))
            .map_err(|error| error.to_string());
    }
    let text = decode_text(bytes).map_err(|error| error.to_string())?;
    let word = bare_word(&text);
    let (yes, no) = (kind.word(true), kind.word(false));
    match (kind, word.as_str()) {
        (_, "") => Err("the answer is empty".to_owned()),
        (ProblemKind::Euler, _) if word.len() < 16 => word
            .parse()
            .map(Reply::Sum)
            .map_err(|_| format!("`{}` is neither a sum nor solved boards", escape(text.trim()))),
        (ProblemKind::Euler, _) => {
            let boards =
                Reader::new(bytes, options).take(question.boards.len() + 1).collect::<Result<_, _>>();
            one_for_each(question, boards.map_err(|error| error.to_string())?)
        }
        (_, "yes" | "true") => Ok(Reply::Word(true)),
        (_, "no" | "false") => Ok(Reply::Word(false)),
        _ => Err(format!("`{}` is neither {yes} nor {no}", escape(text.trim()))),
    }
}

/// A word or number without what an editor, a spreadsheet or a chat puts round it.
fn bare_word(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("```"));
    let folded = lines.collect::<Vec<_>>().join("\n").chars().map(crate::format::fold).collect::<String>();
    folded.trim_matches([' ', '\t', '"', '\'', '`', ',', ';']).to_ascii_lowercase()
}

fn one_for_each(question: &Question, boards: Vec<Board>) -> Result<Reply, String> {
    match (boards.len(), question.boards.len()) {
        (given, asked) if given < asked => Err(format!("{given} boards for {asked} puzzles")),
        (given, asked) if given > asked => Err(format!("more boards than the {asked} puzzles")),
        _ => Ok(Reply::Boards(boards)),
    }
}

/// Splits one text into the answers to tests that ask `puzzles`: a word or sum each, or their boards in order.
pub(crate) fn split_answers(
    kind: ProblemKind,
    puzzles: &[Vec<Board>],
    bytes: &[u8],
) -> Result<Vec<Content>, String> {
    let text = decode_text(bytes).map_err(|error| error.to_string())?;
    let words: Vec<_> = text.split_whitespace().collect();
    let mismatch = |given: usize, what: &str, asked: usize| {
        format!("{given} {what}, where the {} graded tests need {asked}", puzzles.len())
    };
    if kind != ProblemKind::Solve && words.len() == puzzles.len() {
        return Ok(words.into_iter().map(|word| Content::Text(word.to_owned())).collect());
    }
    if kind != ProblemKind::Solve && (kind != ProblemKind::Euler || text.len() < 81 * puzzles.len()) {
        return Err(mismatch(words.len(), "answers", puzzles.len()));
    }
    let (mut shapes, asked) =
        (puzzles.iter().flatten().map(Board::shape), puzzles.iter().map(Vec::len).sum());
    let options = match shapes.next().filter(|&first| shapes.all(|shape| shape == first)) {
        Some(shape) => ReadOptions::answer_to(shape, crate::format::Symbols::default()),
        None => ReadOptions::default(),
    };
    let boards = crate::format::read_all(bytes, &options).map_err(|error| error.to_string())?;
    if boards.len() != asked {
        return Err(mismatch(boards.len(), "boards", asked));
    }
    let mut lines =
        boards.iter().map(|board| crate::format::write_board(board, crate::format::Layout::Line) + "\n");
    Ok(puzzles.iter().map(|test| Content::Text(lines.by_ref().take(test.len()).collect())).collect())
}
