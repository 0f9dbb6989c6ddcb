//! Chooses the member of a JSON object that holds the boards, however deep it lies.

use std::collections::HashSet;

use crate::{
    format::{
        Column, ReadOptions, Result, Spot, escape,
        path::{self, Member},
        text::columns::{self, Field, PUZZLE_NAMES},
    },
    limits::{MAX_NAME_CHARS, MAX_NESTING_DEPTH},
};

pub(super) fn choose_path(members: &[Member], origin: Spot, options: &ReadOptions) -> Result<String> {
    let mut fields = match &options.column {
        None => highest_leaves(members),
        Some(column) => leaves_in(column, members, origin)?,
    };
    let is_settled = options.column.is_some() && fields.len() == 1;
    let index = if is_settled { 0 } else { columns::choose(&fields, origin, options)? };
    let path = fields.remove(index).name;
    // The path is followed again for each item of a list, however short the item is.
    if path.len() > MAX_NAME_CHARS {
        return Err(
            origin.error(format!("`{}` is past the limit of {MAX_NAME_CHARS} characters", escape(&path)))
        );
    }
    Ok(path)
}

/// Returns the leaves that are no deeper than the shallowest board, or all leaves if a member is named like a puzzle.
fn highest_leaves<'json>(members: &[Member<'json>]) -> Vec<Field<'json>> {
    let mut fields = all_leaves(members);
    let is_board =
        |field: &&Field| field.text.starts_with(['"', '[']) && field.holds_board() && !field.is_solution();
    let depth = |field: &Field| field.name.matches('.').count();
    if let Some(least) = fields.iter().filter(is_board).map(depth).min()
        && !members.iter().any(|member| columns::lies_under(&member.name, &PUZZLE_NAMES))
    {
        fields.retain(|field| depth(field) <= least);
    }
    fields
}

fn leaves_in<'json>(column: &Column, members: &[Member<'json>], origin: Spot) -> Result<Vec<Field<'json>>> {
    let path = match column {
        Column::Number(number) if let Some(member) = members.get(number.get() - 1) => member.name.to_string(),
        _ => column.to_string(),
    };
    // A name may also be that of a member further down.
    let has_name = |field: &Field| columns::has_name(&field.name, &path.to_lowercase());
    let fields = match path::select(members, &path) {
        Some(found) => all_leaves(&[Member { name: path.clone().into(), value: found.first() }]),
        None => all_leaves(members).into_iter().filter(has_name).collect(),
    };
    if fields.is_empty() { Err(columns::no_column(&path, &all_leaves(members), origin)) } else { Ok(fields) }
}

/// Returns the values that are not objects, each named by its path. If several items of a list share a path,
/// only the first is kept.
pub(super) fn all_leaves<'json>(members: &[Member<'json>]) -> Vec<Field<'json>> {
    let mut leaves = Leaves::default();
    leaves.add_under("", members, MAX_NESTING_DEPTH);
    leaves.fields
}

#[derive(Default)]
struct Leaves<'json> {
    fields: Vec<Field<'json>>,
    paths: HashSet<String>,
}

impl<'json> Leaves<'json> {
    fn add_under(&mut self, parent: &str, members: &[Member<'json>], depth_left: usize) {
        for Member { name, value } in members {
            let name = format!("{parent}.{name}").trim_matches('.').to_owned();
            if !value.strip_prefix('[').unwrap_or(value).trim_start().starts_with('{') {
                if self.paths.insert(name.clone()) {
                    self.fields.push(Field { name, text: value });
                }
            // Each value gets a copy of its parent's path, so do not descend under a long path.
            } else if depth_left > 0 && name.len() <= MAX_NAME_CHARS {
                self.add_under(&name, &path::members(value).unwrap_or_default(), depth_left - 1);
            }
        }
    }
}
