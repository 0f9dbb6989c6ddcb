//! A choice of contestants by their attributes, as a page's script sends it.

use serde::{Deserialize, Deserializer, de::Error};

use crate::contest::AttributeFilter;

/// It is a JSON object within one setting of the query.
#[derive(Default)]
pub(super) struct Where(pub AttributeFilter);

impl<'de> Deserialize<'de> for Where {
    fn deserialize<D: Deserializer<'de>>(query: D) -> Result<Self, D::Error> {
        let stated = serde_json::from_str(&String::deserialize(query)?).map_err(D::Error::custom)?;
        AttributeFilter::new(&stated).map(Self).map_err(D::Error::custom)
    }
}
