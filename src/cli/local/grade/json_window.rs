//! Moves through JSON of any length, and can look ahead to the end of a value. It checks only quotes and brackets.

use std::io::Read;

use anyhow::{Context, Result, ensure};

const BYTES_PER_READ: u64 = 64 * 1024;
pub(super) const CUT_OFF: &str = "the JSON does not end; is the file cut off?";

#[derive(Default)]
pub(super) struct Nesting {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    pub fn pass(&mut self, byte: u8) {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' => self.is_escaped = self.is_in_string,
            b'"' => self.is_in_string = !self.is_in_string,
            _ if self.is_in_string => {}
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }

    pub fn is_in_string(&self) -> bool {
        self.is_in_string
    }
}

/// Follows one value from its first byte.
#[derive(Default)]
struct ValueScan {
    nesting: Nesting,
    has_begun: bool,
}

impl ValueScan {
    /// Returns how many of these further `bytes` belong to the value, if it ends among them.
    fn find_end(&mut self, bytes: &[u8]) -> Result<Option<usize>> {
        for (index, &byte) in bytes.iter().enumerate() {
            let was_outside = self.nesting.depth == 0 && !self.nesting.is_in_string;
            if was_outside && self.has_begun && (b",]}".contains(&byte) || byte.is_ascii_whitespace()) {
                return Ok(Some(index));
            }
            ensure!(
                byte != b'\n' || !self.nesting.is_in_string,
                "a string does not end on its line; is a record cut off?"
            );
            self.has_begun = true;
            self.nesting.pass(byte);
            if !was_outside && self.nesting.depth == 0 && !self.nesting.is_in_string {
                return Ok(Some(index + 1));
            }
        }
        Ok(None)
    }
}

pub(super) struct JsonWindow<R> {
    input: R,
    bytes: Vec<u8>,
    /// How many of `bytes` have been passed.
    passed: usize,
}

impl<R: Read> JsonWindow<R> {
    pub fn new(input: R) -> Self {
        Self { input, bytes: Vec::new(), passed: 0 }
    }

    /// Returns the bytes that have been read from `offset` on. They are empty only at the input's end.
    fn ahead(&mut self, offset: usize) -> Result<&[u8]> {
        if self.passed + offset == self.bytes.len() {
            self.bytes.drain(..std::mem::take(&mut self.passed));
            self.input.by_ref().take(BYTES_PER_READ).read_to_end(&mut self.bytes)?;
        }
        Ok(&self.bytes[self.passed + offset..])
    }

    /// Passes bytes as long as they are `unwanted`, and returns the next one without passing it.
    pub fn skip_while(&mut self, unwanted: impl Fn(u8) -> bool) -> Result<Option<u8>> {
        loop {
            match self.ahead(0)?.first() {
                Some(&byte) if unwanted(byte) => self.passed += 1,
                next => return Ok(next.copied()),
            }
        }
    }

    /// Goes to the next value or closing bracket, and returns its first byte.
    pub fn next_token(&mut self) -> Result<Option<u8>> {
        self.skip_while(|byte| byte.is_ascii_whitespace() || byte == b',' || byte == b':')
    }

    pub fn skip_bracket(&mut self) {
        self.passed += 1;
    }

    /// Passes the next value and returns it, if it has at most `max_bytes`.
    pub fn take_value(&mut self, max_bytes: usize) -> Result<Option<&[u8]>> {
        let (mut scan, mut length) = (ValueScan::default(), 0);
        while length <= max_bytes {
            let more = Some(self.ahead(length)?).filter(|more| !more.is_empty()).context(CUT_OFF)?;
            let more = &more[..more.len().min(max_bytes + 1 - length)];
            let Some(end) = scan.find_end(more)? else {
                length += more.len();
                continue;
            };
            let start = self.passed;
            self.passed += length + end;
            return Ok(Some(&self.bytes[start..self.passed]));
        }
        Ok(None)
    }

    pub fn skip_value(&mut self) -> Result<()> {
        let mut scan = ValueScan::default();
        loop {
            let more = Some(self.ahead(0)?).filter(|more| !more.is_empty()).context(CUT_OFF)?;
            let (end, count) = (scan.find_end(more)?, more.len());
            self.passed += end.unwrap_or(count);
            if end.is_some() {
                return Ok(());
            }
        }
    }
}
