//! The values that are stored as protobuf. These messages are the database's own, so neither the API nor
//! the pure types are tied to them. A field may be added under a new tag; a released one never changes.

mod board;
mod constraints;
mod earlier_forms;
mod findings;
mod grades;
mod parsed_input;
mod programs;
mod test_changes;
#[cfg(test)]
mod tests;
mod work;

use prost::Message;
use sqlx::{Row, sqlite::SqliteRow};

use super::error::damaged;

/// A pure value and the message that stores it.
pub(super) trait Blob: Sized {
    type Stored: Message + Default;

    fn store(&self) -> Self::Stored;
    /// Returns `None` if the message does not make a valid value.
    fn restore(stored: Self::Stored) -> Option<Self>;
}

fn store_all<T: Blob>(values: &[T]) -> Vec<T::Stored> {
    values.iter().map(T::store).collect()
}

fn restore_all<T: Blob>(stored: Vec<T::Stored>) -> Option<Vec<T>> {
    stored.into_iter().map(T::restore).collect()
}

pub(super) fn pack(value: &impl Blob) -> Vec<u8> {
    value.store().encode_to_vec()
}

fn decode<T: Blob>(bytes: &[u8]) -> Option<T> {
    T::restore(T::Stored::decode(bytes).ok()?)
}

pub(super) fn read_blob<T: Blob>(row: &SqliteRow, column: &str) -> sqlx::Result<T> {
    decode(row.try_get(column)?).ok_or_else(|| damaged(format!("a value of `{column}` cannot be read")))
}
