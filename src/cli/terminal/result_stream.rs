//! Prints a long run of results as they come, as plain lines or as the items of one JSON array.

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::Result;

use super::output::Style;

const BUFFER_BYTES: usize = 64 * 1024;

pub(crate) struct ResultStream {
    stdout: BufWriter<Stdout>,
    style: Style,
    has_opened_array: bool,
}

impl ResultStream {
    pub fn new(style: Style) -> Self {
        Self { stdout: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()), style, has_opened_array: false }
    }

    /// Writes whole lines. In JSON, each line becomes one item of the array.
    #[inline]
    pub fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        if self.style == Style::Text {
            return self.stdout.write_all(lines);
        }
        for item in lines.split(|&byte| byte == b'\n').filter(|item| !item.is_empty()) {
            self.stdout.write_all(if self.has_opened_array { b",\n" } else { b"[\n" })?;
            self.has_opened_array = true;
            self.stdout.write_all(item)?;
        }
        Ok(())
    }

    /// Closes the array and flushes. Do not call this after an error, so that a partial array cannot pass for a whole one.
    pub fn finish(mut self) -> Result<()> {
        if self.style == Style::Json {
            self.stdout.write_all(if self.has_opened_array { b"\n]\n" } else { b"[]\n" })?;
        }
        self.stdout.flush()?;
        Ok(())
    }
}
