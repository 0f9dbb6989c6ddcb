//! Finds values in JSON by a path such as `metadata.grid`, `messages.-1.content` or `*.board`.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize,
    de::{Deserializer, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

/// A member of an object, or an item of a list, which has no name.
pub(crate) struct Member<'json> {
    pub name: Cow<'json, str>,
    /// A slice of the JSON that it is in.
    pub value: &'json str,
}

/// They are in order, and their values are left unparsed.
pub(crate) fn members(json: &str) -> serde_json::Result<Vec<Member<'_>>> {
    let mut parser = serde_json::Deserializer::from_str(json);
    let members = parser.deserialize_any(MembersVisitor)?;
    parser.end().map(|()| members)
}

/// The values at `path`, or `None` if it leads nowhere. A name that meets a list is looked for in each item,
/// and an item that lacks it gives an empty text.
pub(crate) fn select<'json>(members: &[Member<'json>], path: &str) -> Option<Vec<&'json str>> {
    if let Some((member, rest)) =
        members.iter().find_map(|member| Some((member, after_name(path, &member.name)?)))
    {
        return select_in(member.value, rest);
    }
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    let is_list = members.iter().all(|member| member.name.is_empty());
    let all = |path: &str, is_wanted: fn(&str) -> bool| {
        let values = members.iter().filter(|member| path.is_empty() || is_wanted(member.value));
        let mut found = Vec::new();
        let mut has_any = false;
        for Member { value, .. } in values {
            let own = select_in(value, path);
            has_any |= own.is_some();
            found.extend(own.unwrap_or_else(|| vec![&value[..0]]));
        }
        has_any.then_some(found)
    };
    match step.parse::<isize>() {
        _ if step == "*" => all(rest, |value| value.starts_with(['{', '['])),
        _ if !is_list => None,
        Ok(index @ 0..) => select_in(members.get(index.unsigned_abs())?.value, rest),
        Ok(from_end) => select_in(members.iter().nth_back(from_end.unsigned_abs() - 1)?.value, rest),
        Err(_) => all(path, |value| value.starts_with('{')),
    }
}

pub(crate) fn select_in<'json>(json: &'json str, path: &str) -> Option<Vec<&'json str>> {
    if path.is_empty() { Some(vec![json]) } else { select(&members(json).ok()?, path) }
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
