//! Finds values in JSON by a path such as `metadata.grid`, `messages.-1.content` or `*.board`.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize,
    de::{Deserializer, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::limits::MAX_NESTING_DEPTH;

/// Each level of a path parses its value again. A list and its items are two levels.
const MAX_LEVELS: usize = 2 * MAX_NESTING_DEPTH;
/// The endings of the `type` of an aside, which is a block that is not part of a reply's text.
const TYPES_OF_ASIDES: [&str; 7] =
    ["thinking", "reasoning", "reasoning_text", "tool_use", "tool_result", "tool-call", "_call"];
/// Where blocks have no `type`, an aside has one of these members.
const NAMES_OF_ASIDES: [&str; 3] = ["reasoningContent", "toolUse", "functionCall"];

/// A member of an object, or an item of a list, which has no name.
pub(crate) struct Member<'json> {
    pub name: Cow<'json, str>,
    /// A slice of the parent's JSON.
    pub value: &'json str,
}

/// Returns the members of an object or the items of a list, in order and with their values unparsed.
pub(crate) fn members(json: &str) -> serde_json::Result<Vec<Member<'_>>> {
    let mut parser = serde_json::Deserializer::from_str(json);
    let members = parser.deserialize_any(MembersVisitor)?;
    parser.end().map(|()| members)
}

/// What a path has found, as slices of the JSON.
pub(crate) enum Selection<'json> {
    One(&'json str),
    /// The path went through every item of a list or member of an object. There is at least one.
    PerItem(Vec<Self>),
}

impl<'json> Selection<'json> {
    pub fn first(&self) -> &'json str {
        match self {
            Self::One(value) => value,
            Self::PerItem(items) => items.first().map_or("", Self::first),
        }
    }

    pub fn values(&self) -> Vec<&'json str> {
        match self {
            Self::One(value) => vec![value],
            Self::PerItem(items) => items.iter().flat_map(Self::values).collect(),
        }
    }
}

/// The values at `path`, or `None` if it leads nowhere. A name that meets a list is looked for in each item.
pub(crate) fn select<'json>(members: &[Member<'json>], path: &str) -> Option<Selection<'json>> {
    select_among(members, path, MAX_LEVELS)
}

pub(crate) fn select_in<'json>(json: &'json str, path: &str) -> Option<Selection<'json>> {
    select_under(json, path, MAX_LEVELS)
}

fn select_under<'json>(json: &'json str, path: &str, levels_left: usize) -> Option<Selection<'json>> {
    if path.is_empty() {
        return Some(Selection::One(json));
    }
    select_among(&members_if_any(json), path, levels_left.checked_sub(1)?)
}

/// Checks the first character before parsing, since building an error for each number would cost more than
/// parsing their list did.
fn members_if_any(json: &str) -> Vec<Member<'_>> {
    if json.starts_with(['{', '[']) { members(json).unwrap_or_default() } else { Vec::new() }
}

fn select_among<'json>(
    members: &[Member<'json>],
    path: &str,
    levels_left: usize,
) -> Option<Selection<'json>> {
    let under = |member: &Member<'json>, path| select_under(member.value, path, levels_left);
    if let Some((member, rest)) =
        members.iter().find_map(|member| Some((member, after_name(path, &member.name)?)))
    {
        return under(member, rest);
    }
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    let is_list = members.iter().all(|member| member.name.is_empty());
    match step.parse::<isize>() {
        _ if step == "*" && is_list => in_each_item(members, rest, |item| under(item, rest)),
        _ if step == "*" => {
            // Beside its objects, an object may have a count or a title.
            let is_item = |member: &&Member| {
                rest.is_empty() || member.value.starts_with(['{', '[']) || member.value == "null"
            };
            one_per_item(members.iter().filter(is_item).map(|item| (item.value, under(item, rest))))
        }
        _ if !is_list => None,
        Ok(index @ 0..) => under(members.get(index.unsigned_abs())?, rest),
        Ok(from_end) => under(members.iter().nth_back(from_end.unsigned_abs() - 1)?, rest),
        Err(_) => {
            in_each_item(members, path, |item| item.value.starts_with('{').then(|| under(item, path))?)
        }
    }
}

/// Calls `find` to look for `path` in each item of a list. If the items are the blocks of a model's message, its
/// thoughts and tool calls are skipped, and do not count as missing texts.
fn in_each_item<'json>(
    items: &[Member<'json>],
    path: &str,
    find: impl Fn(&Member<'json>) -> Option<Selection<'json>>,
) -> Option<Selection<'json>> {
    let asks_for_text = path.rsplit('.').next().is_some_and(|name| name.eq_ignore_ascii_case("text"));
    let block_of =
        |item: &Member| if asks_for_text || path.is_empty() { Block::of(item.value) } else { Block::Other };
    let blocks: Vec<Block> = items.iter().map(block_of).collect();
    let has_text_block = blocks.contains(&Block::Text);
    one_per_item(items.iter().zip(blocks).filter_map(|(item, block)| {
        let found = find(item);
        let is_aside =
            block == Block::Aside || (block == Block::MaybeAside && (has_text_block || found.is_none()));
        (!is_aside).then_some((item.value, found))
    }))
}

/// If `json` is a model's message as a list of blocks, returns the JSON of its texts, without its thoughts and tool calls.
pub(crate) fn texts_of_message(json: &str) -> Option<Vec<&str>> {
    let is_list_of_objects = json.strip_prefix('[')?.trim_start().starts_with('{');
    let blocks = is_list_of_objects.then(|| members_if_any(json))?;
    let is_message = blocks.iter().all(|block| Block::of(block.value) != Block::Other);
    let texts = blocks.iter().filter(|block| Block::of(block.value) == Block::Text);
    is_message.then(|| texts.map(|block| Some(select_in(block.value, "text")?.first())).collect())?
}

/// What an item of a list is, by the marks that language models' APIs put on the blocks of a message.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    Text,
    /// A thought, or a call of a tool.
    Aside,
    /// An item with an aside's `type` and several other members. It may be a whole reply whose `type` describes its model.
    MaybeAside,
    Other,
}

impl Block {
    fn of(json: &str) -> Self {
        let members = members_if_any(json);
        let value_of =
            |name: &str| members.iter().find(|member| member.name == name).map(|member| member.value);
        if value_of("thought") == Some("true")
            || NAMES_OF_ASIDES.into_iter().any(|name| value_of(name).is_some())
        {
            return Self::Aside;
        }
        match value_of("type").unwrap_or_default().trim_matches('"') {
            "text" | "output_text" | "message" => Self::Text,
            other if !TYPES_OF_ASIDES.iter().any(|ending| other.ends_with(ending)) => Self::Other,
            _ if members.len() <= 2 => Self::Aside,
            _ => Self::MaybeAside,
        }
    }
}

/// Joins the values found in each item. An item with no value adds an empty text, so that the others keep their places.
fn one_per_item<'json>(
    items: impl Iterator<Item = (&'json str, Option<Selection<'json>>)>,
) -> Option<Selection<'json>> {
    let mut values = Vec::new();
    let mut has_any = false;
    for (item, found) in items {
        has_any |= found.is_some();
        values.push(found.unwrap_or(Selection::One(&item[..0])));
    }
    has_any.then_some(Selection::PerItem(values))
}

/// The rest of `path`, if it starts with `name` in any letter case. The name may have dots in it.
pub(crate) fn after_name<'path>(path: &'path str, name: &str) -> Option<&'path str> {
    let (start, rest) = path.split_at_checked(name.trim().len()).filter(|(start, _)| !start.is_empty())?;
    let is_name = start.eq_ignore_ascii_case(name.trim())
        || (!start.is_ascii() && start.to_lowercase() == name.trim().to_lowercase());
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }.filter(|_| is_name)
}

struct MembersVisitor;

/// Serde borrows a `Cow` only where it is told to.
#[derive(Deserialize)]
struct Name<'json>(#[serde(borrow)] Cow<'json, str>);

impl<'de> Visitor<'de> for MembersVisitor {
    type Value = Vec<Member<'de>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry::<Name, &RawValue>().transpose());
        entries.map(|entry| entry.map(|(Name(name), value)| Member { name, value: value.get() })).collect()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| list.next_element::<&RawValue>().transpose());
        items.map(|item| item.map(|value| Member { name: Cow::Borrowed(""), value: value.get() })).collect()
    }
}
