//! A filter on contestants' attributes, as a page's script sends it.

use serde::{Deserialize, Deserializer, de::Error};

use crate::contest::{AttributeFilter, StatedFilter};

/// The `where` query parameter, whose value is a JSON object with a list of values for each name.
#[derive(Default)]
pub(super) struct Where(pub AttributeFilter);

impl<'de> Deserialize<'de> for Where {
    fn deserialize<D: Deserializer<'de>>(query: D) -> Result<Self, D::Error> {
        let stated: StatedFilter =
            serde_json::from_str(&String::deserialize(query)?).map_err(D::Error::custom)?;
        AttributeFilter::new(stated).map(Self).map_err(D::Error::custom)
    }
}
