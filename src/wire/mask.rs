//! Field masks as AIP-134 has them.

use prost_types::FieldMask;

use super::v1;
use crate::{contest::Invalid, format::escape};

pub(crate) trait Mask: Sized {
    /// This message with the fields of `update` that `mask` names: all for `*`, and those that are set if it is empty.
    fn updated(self, update: Self, mask: Option<FieldMask>) -> Result<Self, Invalid>;
}

fn is_set<T: Default + PartialEq>(value: &T) -> bool {
    *value != T::default()
}

macro_rules! masks {
    ($($message:ident { changeable: $($field:ident),*; fixed: $($fixed:ident),* })*) => {$(
        impl Mask for v1::$message {
            fn updated(mut self, update: Self, mask: Option<FieldMask>) -> Result<Self, Invalid> {
                let paths = mask.unwrap_or_default().paths;
                let is_known = |path: &&String| ["*", "id", $(stringify!($field),)* $(stringify!($fixed),)*].contains(&path.as_str());
                if let Some(path) = paths.iter().find(|path| !is_known(path)) {
                    let fields = [$(stringify!($field)),*].join(", ");
                    return Err(Invalid::new("update_mask", format!("`{}` is none of {fields}", escape(path))));
                }
                let named = |name: &str| paths.iter().any(|path| path == name);
                let implied = |set: bool| if paths.is_empty() { set } else { named("*") };
                $(if update.$fixed != self.$fixed && (named(stringify!($fixed)) || (is_set(&update.$fixed) && implied(true))) {
                    return Err(Invalid::new(stringify!($fixed), "cannot be changed by an update"));
                })*
                $(if named(stringify!($field)) || implied(is_set(&update.$field)) {
                    self.$field = update.$field;
                })*
                Ok(self)
            }
        }
    )*};
}

masks! {
    Contest { changeable: title, start_time, end_time, freeze_time, scoring, penalty_minutes, visibility; fixed: unfrozen }
    Problem { changeable: title, statement, points, time_limit_ms, memory_limit_mb, max_tries, feedback; fixed: kind, personal, groups }
    Participant { changeable: display_name, disqualified; fixed: role }
}
