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
    ($($message:ident { changeable: $($field:ident),*; fixed: $($fixed:ident),*; output: $($output:ident),* })*) => {$(
        impl Mask for v1::$message {
            fn updated(mut self, update: Self, mask: Option<FieldMask>) -> Result<Self, Invalid> {
                let paths = mask.unwrap_or_default().paths;
                let is_known = |path: &&String| ["*", "id", $(stringify!($field),)* $(stringify!($fixed),)* $(stringify!($output),)*].contains(&path.as_str());
                if let Some(path) = paths.iter().find(|path| !is_known(path)) {
                    let fields = [$(stringify!($field)),*].join(", ");
                    return Err(Invalid::new("update_mask", format!("`{}` is none of {fields}", escape(path))));
                }
                let named = |name: &str| paths.iter().any(|path| path == name);
                let implied = |set: bool| if paths.is_empty() { set } else { named("*") };
                let refuse = |field| Err(Invalid::new(field, "cannot be changed by an update"));
                $(if update.$fixed != self.$fixed && (named(stringify!($fixed)) || (is_set(&update.$fixed) && implied(true))) {
                    return refuse(stringify!($fixed));
                })*
                $(if update.$output != self.$output && named(stringify!($output)) {
                    return refuse(stringify!($output));
                })*
                $(if named(stringify!($field)) || implied(is_set(&update.$field)) {
                    self.$field = update.$field;
                })*
                Ok(self)
            }
        }
    )*};
}

// A field that is added after the first release must not be cleared by `*`, which older programs send
// without knowing of it.
masks! {
    Contest {
        changeable: title, start_time, end_time, freeze_time, scoring, penalty_minutes, visibility;
        fixed: ;
        output: unfrozen
    }
    Problem {
        changeable: title, statement, points, time_limit_ms, memory_limit_mb, max_tries, feedback;
        fixed: kind, personal, groups;
        output: revision, test_count, hidden_test_count, effective_points, effective_max_tries
    }
    Participant { changeable: display_name, disqualified; fixed: role; output: }
}
