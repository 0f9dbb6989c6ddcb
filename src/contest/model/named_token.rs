//! A token for the whole server, which a site or a runner holds.

use super::{TokenHash, TokenName};

/// `judge::access` lists what each role may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum ServerRole {
    Site,
    Runner,
}

#[derive(Clone)]
pub(crate) struct NamedToken {
    pub name: TokenName,
    pub role: ServerRole,
    pub hash: TokenHash,
}
