//! Writes the rows of a Parquet file as a JSON list.

use std::{fs::File, io::Write};

use ::parquet::{
    file::reader::{FileReader, SerializedFileReader},
    record::Field,
    schema::types::Type,
};
use anyhow::{Result, bail};
use serde_json::Value;

use super::{
    columns::{Columns, no_column},
    json_lines::text_without_nan,
};
use crate::format::further_rules::names_rules;

/// Each value that is read ahead may keep a page of its column in memory.
const ROWS_READ_AHEAD: usize = 32;

/// Reads only the columns that are needed.
pub(super) fn write_as_json(file: File, columns: &Columns, output: &mut dyn Write) -> Result<()> {
    let reader = SerializedFileReader::new(file)?;
    let schema = reader.metadata().file_metadata().schema();
    let names: Vec<&str> = schema.get_fields().iter().map(|field| field.name()).collect();
    if let Some(missing) = columns.required().find(|column| column.find_among(&names).is_none()) {
        bail!(no_column(missing, &names));
    }
    let places: Vec<(usize, &str)> = columns.all().filter_map(|column| column.find_among(&names)).collect();
    let is_needed = |index: usize| {
        columns.has_number() || names_rules(names[index]) || places.iter().any(|place| place.0 == index)
    };
    let fields =
        (0..names.len()).filter(|&index| is_needed(index)).map(|index| schema.get_fields()[index].clone());
    let needed = Type::group_type_builder(schema.name()).with_fields(fields.collect()).build()?;

    output.write_all(b"[")?;
    for row in reader.get_row_iter(Some(needed))?.with_batch_size(ROWS_READ_AHEAD) {
        let mut record = Value::from_iter(row?.get_column_iter().map(|(name, field)| (name, to_json(field))));
        // As in a table, a path may lead into JSON that is stored as text.
        for &(index, _) in places.iter().filter(|(_, inside)| !inside.is_empty()) {
            let cell = &mut record[names[index]];
            if let Some(parsed) = cell
                .as_str()
                .and_then(|text| serde_json::from_str::<Value>(&text_without_nan(text.into())).ok())
            {
                *cell = parsed;
            }
        }
        serde_json::to_writer(&mut *output, &record)?;
    }
    Ok(output.write_all(b"]")?)
}

/// Some writers store text as bytes.
fn to_json(field: &Field) -> Value {
    match field {
        Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into(),
        other => other.to_json_value(),
    }
}
