//! Reads a TOML table one key at a time, so that one fault does not hide the next.

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::format::escape;

/// Faults sort by their place in the text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fault {
    /// In bytes from the start of the text.
    pub offset: usize,
    pub message: String,
}

pub(super) struct Keys<'text, 'faults> {
    unread: DeTable<'text>,
    /// A missing key has no place of its own, so it is reported at the start of its table.
    table_offset: usize,
    /// The keys that have been asked for, in that order. The message for an unknown key lists them.
    known: Vec<&'static str>,
    faults: &'faults mut Vec<Fault>,
}

impl<'text, 'faults> Keys<'text, 'faults> {
    pub fn new(table: DeTable<'text>, table_offset: usize, faults: &'faults mut Vec<Fault>) -> Self {
        Self { unread: table, table_offset, known: Vec::new(), faults }
    }

    pub fn take(&mut self, key: &'static str) -> Option<Spanned<DeValue<'text>>> {
        self.known.push(key);
        self.unread.remove(key)
    }

    /// Gives `None` if the key is absent. It also does so if `read` refuses the value, which is a fault.
    pub fn optional<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&DeValue) -> Result<T, String>,
    ) -> Option<T> {
        let value = self.take(key)?;
        match read(value.get_ref()) {
            Ok(value) => Some(value),
            Err(fault) => {
                self.faults.push(Fault { offset: value.span().start, message: format!("{key}: {fault}") });
                None
            }
        }
    }

    /// Reads as [`Self::optional`] does, but an absent key is a fault too.
    pub fn required<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&DeValue) -> Result<T, String>,
    ) -> Option<T> {
        if !self.unread.contains_key(key) {
            self.faults.push(Fault { offset: self.table_offset, message: format!("`{key}` is missing") });
        }
        self.optional(key, read)
    }

    /// A mistyped key would otherwise leave its setting at the default, unnoticed.
    pub fn refuse_unknown_keys(self) {
        for key in self.unread.keys() {
            let message = format!("`{}` is none of {}", escape(&key.to_string()), self.known.join(", "));
            self.faults.push(Fault { offset: key.span().start, message });
        }
    }
}
