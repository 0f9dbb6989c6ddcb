//! Gives each group of a new revision its index.

use std::collections::HashSet;

use crate::{
    contest::{Group, Invalid, checked_text},
    limits::{MAX_GROUPS_PER_PROBLEM, MAX_ID_BYTES},
};

pub(super) struct GroupIndexes {
    groups: Vec<Group>,
    /// The groups that have graded tests in the new revision. They are known in advance, because a new
    /// name must not take the index of a group whose tests come later.
    names_in_use: HashSet<String>,
}

impl GroupIndexes {
    pub fn new(previous: Vec<Group>, names_in_use: HashSet<String>) -> Self {
        Self { groups: previous, names_in_use }
    }

    /// A known name keeps its index. A new name takes the next index or, when all are taken, the index of an unused group.
    pub fn find_or_add(&mut self, name: String) -> Result<u8, Invalid> {
        if let Some(index) = self.groups.iter().position(|group| group.name == name) {
            return Ok(index as u8);
        }
        let new_group = Group::new(checked_text("group", name, MAX_ID_BYTES)?, None);
        if self.groups.len() < MAX_GROUPS_PER_PROBLEM {
            self.groups.push(new_group);
            return Ok(self.groups.len() as u8 - 1);
        }
        let Some(index) = self.groups.iter().position(|group| !self.names_in_use.contains(&group.name))
        else {
            return Err(Invalid::past_limit("group", format!("{MAX_GROUPS_PER_PROBLEM} groups a problem")));
        };
        self.groups[index] = new_group;
        Ok(index as u8)
    }

    pub fn into_groups(self) -> Vec<Group> {
        self.groups
    }
}
