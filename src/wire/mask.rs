//! Updates with field masks, as AIP-134 has them.

use prost_types::FieldMask;

use super::v1;
use crate::{contest::Invalid, format::escape};

pub(super) trait Mask: Sized {
    /// This message, with the fields of `update` that `mask` names. `*` names all of them, and no mask
    /// names those that are set.
    fn updated(self, update: Self, mask: Option<FieldMask>) -> Result<Self, Invalid>;
}

fn is_set<T: Default + PartialEq>(value: &T) -> bool {
    *value != T::default()
}

/// The paths of one mask, and what they mean for each kind of field.
struct Paths(Vec<String>);

impl Paths {
    fn new(mask: Option<FieldMask>, changeable: &[&str], other_fields: &[&str]) -> Result<Self, Invalid> {
        let paths = mask.unwrap_or_default().paths;
        let is_known = |path: &str| path == "*" || changeable.contains(&path) || other_fields.contains(&path);
        if let Some(path) = paths.iter().find(|path| !is_known(path)) {
            return Err(Invalid::new(
                "update_mask",
                format!("`{}` is none of {}", escape(path), changeable.join(", ")),
            ));
        }
        Ok(Self(paths))
    }

    fn names(&self, field: &str) -> bool {
        self.0.iter().any(|path| path == field)
    }

    /// Whether a changeable field takes its `new` value.
    fn changes<T: Default + PartialEq>(&self, field: &str, new: &T) -> bool {
        if self.0.is_empty() { is_set(new) } else { self.names(field) || self.names("*") }
    }

    /// The same for a field that cannot be read, or that an older client does not know. `*` must not clear it when what was read is sent back.
    fn states<T: Default + PartialEq>(&self, field: &str, new: &T) -> bool {
        self.names(field) || (is_set(new) && self.changes(field, new))
    }

    /// A fixed field is stated once, at creation. An update may repeat its value or leave it unset.
    fn check_fixed<T: Default + PartialEq>(&self, field: &str, old: &T, new: &T) -> Result<(), Invalid> {
        if self.states(field, new) && new != old { Err(Invalid::unchangeable(field)) } else { Ok(()) }
    }

    /// An output field is the server's to fill in. Its value is ignored, unless the mask names it.
    fn check_output<T: PartialEq>(&self, field: &str, old: &T, new: &T) -> Result<(), Invalid> {
        if self.names(field) && new != old { Err(Invalid::unchangeable(field)) } else { Ok(()) }
    }
}

macro_rules! masks {
    ($($message:ident {
        changeable: $($changeable:ident),*;
        kept_under_star: $($kept_under_star:ident),*;
        fixed: $($fixed:ident),*;
        output: $($output:ident),*
    })*) => {$(
        impl Mask for v1::$message {
            fn updated(mut self, update: Self, mask: Option<FieldMask>) -> Result<Self, Invalid> {
                let other_fields = ["id", $(stringify!($fixed),)* $(stringify!($output),)*];
                let paths = Paths::new(mask, &[$(stringify!($changeable),)* $(stringify!($kept_under_star),)*], &other_fields)?;
                $(paths.check_fixed(stringify!($fixed), &self.$fixed, &update.$fixed)?;)*
                $(paths.check_output(stringify!($output), &self.$output, &update.$output)?;)*
                $(if paths.changes(stringify!($changeable), &update.$changeable) {
                    self.$changeable = update.$changeable;
                })*
                $(if paths.states(stringify!($kept_under_star), &update.$kept_under_star) {
                    self.$kept_under_star = update.$kept_under_star;
                })*
                Ok(self)
            }
        }
    )*};
}

masks! {
    Contest {
        changeable: title, start_time, end_time, freeze_time, scoring, penalty_minutes, visibility, public_attributes,
            duration, bonus_per_minute, rules, registration_open, registration_attributes, registration_limit,
            registration_limit_per_address, encoding, hide_sudokupad_links, open_tests_after_end;
        kept_under_star: registration_code;
        fixed: ;
        output: unfrozen, registration_needs_code, promised_end_time
    }
    Problem {
        changeable: title, statement, points, time_limit_ms, memory_limit_mb, max_tries, feedback, languages, harnesses,
            strict, statement_format, attachments;
        kept_under_star: judging;
        fixed: kind, personal, groups;
        output: revision, test_count, hidden_test_count, effective_points, effective_max_tries, withdrawn,
            last_correction
    }
    Participant {
        changeable: display_name, disqualified, attributes;
        kept_under_star: account;
        fixed: role, id_made_up_for;
        output: start_time, end_time, extension
    }
}
