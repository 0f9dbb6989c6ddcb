//! Chooses the member of a JSON object that holds the boards, however deep it lies.

use crate::{
    format::{
        error::{ReadError, Spot},
        options::{Column, ReadOptions},
        path::{self, Member},
        text::columns::{self, Field},
    },
    limits::{MAX_NAME_CHARS, MAX_NESTING_DEPTH},
};

pub(super) fn choose_path(
    members: &[Member],
    origin: Spot,
    options: &ReadOptions,
) -> Result<String, ReadError> {
    let Some(column) = &options.column else {
        // A board that lies higher up goes before those in the objects beside it.
        let has_board =
            |fields: &Vec<Field>| fields.iter().any(|field| field.holds_board() && !field.is_solution());
        let fields = (0..MAX_NESTING_DEPTH).map(|depth| leaves(members, "", depth)).find(has_board);
        let mut fields = fields.unwrap_or_else(|| all_leaves(members));
        return columns::choose(&fields, origin, options).map(|index| fields.remove(index).name);
    };
    let path = match column {
        Column::Number(number) if let Some(member) = members.get(number.get() - 1) => member.name.to_string(),
        _ => column.to_string(),
    };
    let mut fields = match path::select(members, &path) {
        Some(values) => all_leaves(&[Member { name: path.as_str().into(), value: values[0] }]),
        // A name may also be that of a member further down.
        None => {
            all_leaves(members).into_iter().filter(|field| field.has_name(&path.to_lowercase())).collect()
        }
    };
    match fields.len() {
        0 => Err(columns::no_column(&path, &all_leaves(members), origin)),
        1 => Ok(fields.remove(0).name),
        _ => columns::choose(&fields, origin, options).map(|index| fields.remove(index).name),
    }
}

pub(super) fn all_leaves<'json>(members: &[Member<'json>]) -> Vec<Field<'json>> {
    leaves(members, "", MAX_NESTING_DEPTH)
}

/// The values that are no objects, down to `depth` levels. Of a list of objects, the first stands for all.
fn leaves<'json>(members: &[Member<'json>], parent: &str, depth: usize) -> Vec<Field<'json>> {
    let mut fields = Vec::new();
    for Member { name, value } in members {
        let name = format!("{parent}.{name}").trim_matches('.').to_owned();
        let is_list_of_objects =
            value.strip_prefix('[').is_some_and(|items| items.trim_start().starts_with('{'));
        if !value.starts_with('{') && !is_list_of_objects {
            fields.push(Field { name, text: value });
        // Each value gets a copy of its parent's path, so a long one is not followed.
        } else if depth > 0 && name.len() <= MAX_NAME_CHARS {
            let inside = path::members(value).unwrap_or_default();
            let count = if is_list_of_objects { inside.len().min(1) } else { inside.len() };
            fields.extend(leaves(&inside[..count], &name, depth - 1));
        }
    }
    fields
}
