//! Builds the field mask of an update, so that the server changes only the fields that the user has given.

use anyhow::Result;
use prost_types::FieldMask;

use crate::cli::terminal::failure::bad_input;

#[derive(Default)]
pub(super) struct ChangedFields {
    names: Vec<String>,
}

impl ChangedFields {
    pub fn add(&mut self, field: &str) {
        self.names.push(field.to_owned());
    }

    pub fn add_if_given<T>(&mut self, field: &str, flag: &Option<T>) {
        if flag.is_some() {
            self.add(field);
        }
    }

    pub fn into_mask(self) -> Result<FieldMask> {
        if self.names.is_empty() {
            return Err(bad_input("nothing to change; --help lists what can be"));
        }
        Ok(FieldMask { paths: self.names })
    }
}
