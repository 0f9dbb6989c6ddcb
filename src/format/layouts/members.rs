//! Chooses the member of a JSON object that holds the boards, however deep it lies.

use std::collections::HashSet;

use crate::{
    format::{
        error::{ReadError, Spot},
        options::{Column, ReadOptions},
        path::{self, Member},
        text::columns::{self, Field, PUZZLE_NAMES},
    },
    limits::{MAX_NAME_CHARS, MAX_NESTING_DEPTH},
};

pub(super) fn choose_path(
    members: &[Member],
    origin: Spot,
    options: &ReadOptions,
) -> Result<String, ReadError> {
    let Some(column) = &options.column else {
        // A board that lies higher up goes before those in the objects beside it, unless one is named a puzzle.
        let is_board =
            |field: &Field| field.text.starts_with(['"', '[']) && field.holds_board() && !field.is_solution();
        let mut fields = all_leaves(members);
        let depth = |field: &Field| field.name.matches('.').count();
        let has_puzzle_on_top = members
            .iter()
            .any(|member| Field { name: member.name.to_string(), text: "" }.lies_under(&PUZZLE_NAMES));
        if let Some(least) =
            fields.iter().filter(|field| is_board(field)).map(depth).min().filter(|_| !has_puzzle_on_top)
        {
            fields.retain(|field| depth(field) <= least);
        }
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

/// The values that are no objects, each under its path. Of the items of a list, the first with a path stands for all.
pub(super) fn all_leaves<'json>(members: &[Member<'json>]) -> Vec<Field<'json>> {
    let mut fields = Vec::new();
    add_leaves(members, "", MAX_NESTING_DEPTH, &mut fields);
    let mut seen = HashSet::new();
    fields.retain(|field| seen.insert(field.name.clone()));
    fields
}

fn add_leaves<'json>(
    members: &[Member<'json>],
    parent: &str,
    depth_left: usize,
    fields: &mut Vec<Field<'json>>,
) {
    for Member { name, value } in members {
        let name = format!("{parent}.{name}").trim_matches('.').to_owned();
        if !value.strip_prefix('[').unwrap_or(value).trim_start().starts_with('{') {
            fields.push(Field { name, text: value });
        // Each value gets a copy of its parent's path, so a long one is not followed.
        } else if depth_left > 0 && name.len() <= MAX_NAME_CHARS {
            add_leaves(&path::members(value).unwrap_or_default(), &name, depth_left - 1, fields);
        }
    }
}
