//! The flags that name participants' attributes.

use anyhow::Result;
use itertools::Itertools;

use super::failure::bad_input;
use crate::{
    contest::{AttributeName, StatedAttributes},
    wire::{WireFilter, v1},
};

/// `NAME=VALUE`.
#[derive(Clone)]
pub(crate) struct Assignment {
    pub name: AttributeName,
    value: String,
}

pub(crate) fn parse_attribute_name(text: &str) -> Result<AttributeName, String> {
    AttributeName::parse("", text).map_err(|error| error.message)
}

pub(crate) fn parse_assignment(text: &str) -> Result<Assignment, String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as class=9A")?;
    Ok(Assignment { name: parse_attribute_name(name)?, value: value.to_owned() })
}

pub(crate) fn stated_attributes(assignments: &[Assignment]) -> Result<StatedAttributes> {
    let mut stated = StatedAttributes::new();
    for Assignment { name, value } in assignments {
        if stated.insert(name.to_string(), value.clone()).is_some() {
            return Err(bad_input(format!("the attribute `{name}` is given twice")));
        }
    }
    Ok(stated)
}

#[derive(clap::Args)]
pub(crate) struct WhereFlag {
    /// Only contestants with this attribute, such as class=9A; repeat it for another value of it, or for another attribute
    #[arg(long = "where", value_name = "NAME=VALUE", value_parser = parse_assignment)]
    pub conditions: Vec<Assignment>,
}

impl WhereFlag {
    pub fn filter(&self) -> WireFilter {
        let by_name = self.conditions.iter().map(|one| (&one.name, one.value.clone())).into_group_map();
        by_name.into_iter().map(|(name, values)| (name.to_string(), v1::AttributeValues { values })).collect()
    }
}

#[derive(clap::Args)]
pub(crate) struct ShownAttributesFlag {
    /// Show these attributes too, besides the public ones
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = parse_attribute_name)]
    pub attributes: Vec<AttributeName>,
}
