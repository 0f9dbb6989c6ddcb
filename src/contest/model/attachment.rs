//! A file that comes with a problem, such as its PDF or a picture in its statement.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use sha2::{Digest, Sha256};

use super::{Invalid, convert_each};
use crate::{
    format::escape,
    limits::{
        MAX_ATTACHMENT_BYTES, MAX_ATTACHMENT_BYTES_PER_PROBLEM, MAX_ATTACHMENT_NAME_BYTES,
        MAX_ATTACHMENTS_PER_PROBLEM,
    },
};

#[derive(Debug, Clone)]
pub(crate) struct StatedAttachment {
    pub name: String,
    /// If empty, the problem keeps the file that it has under this name.
    pub content: Vec<u8>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Attachment {
    pub name: String,
    /// The SHA-256 of the content.
    pub digest: [u8; 32],
    pub content: Arc<[u8]>,
}

impl Hash for Attachment {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.name, self.digest).hash(hasher);
    }
}

impl fmt::Debug for Attachment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} of {} bytes", self.name, self.content.len())
    }
}

impl Attachment {
    /// `current` are the attachments that the problem has so far.
    fn new(StatedAttachment { name, content }: StatedAttachment, current: &[Self]) -> Result<Self, Invalid> {
        Self::check_name(&name)?;
        if content.len() > MAX_ATTACHMENT_BYTES {
            return Err(Invalid::past_limit("content", format!("{MAX_ATTACHMENT_BYTES} bytes")));
        }
        if content.is_empty() {
            let kept = current.iter().find(|attachment| attachment.name == name);
            return kept.cloned().ok_or_else(|| Invalid::missing("content"));
        }
        Ok(Self { name, digest: Sha256::digest(&content).into(), content: content.into() })
    }

    /// A contestant saves the file under its name, so the name must be a plain file name on any system.
    pub fn check_name(name: &str) -> Result<(), Invalid> {
        if name.len() > MAX_ATTACHMENT_NAME_BYTES {
            return Err(Invalid::past_limit("name", format!("{MAX_ATTACHMENT_NAME_BYTES} bytes")));
        }
        let is_forbidden = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
        if name.trim().is_empty() || name.starts_with('.') || name.contains(is_forbidden) {
            let rule = r#"it may not be empty, start with a dot, or hold any of /\:*?"<>|"#;
            return Err(Invalid::new("name", format!("`{}` is no file's name: {rule}", escape(name))));
        }
        Ok(())
    }

    /// All of a problem's attachments, in the order of their names.
    pub fn all(stated: Vec<StatedAttachment>, current: &[Self]) -> Result<Vec<Self>, Invalid> {
        if stated.len() > MAX_ATTACHMENTS_PER_PROBLEM {
            return Err(Invalid::past_limit(
                "attachments",
                format!("{MAX_ATTACHMENTS_PER_PROBLEM} files a problem"),
            ));
        }
        let mut all = convert_each("attachments", stated, |stated| Self::new(stated, current))?;
        all.sort_by(|a, b| a.name.cmp(&b.name));
        if let Some([twice, _]) = all.array_windows().find(|[a, b]| a.name == b.name) {
            return Err(Invalid::new("attachments", format!("`{}` is given twice", escape(&twice.name))));
        }
        if all.iter().map(|attachment| attachment.content.len()).sum::<usize>()
            > MAX_ATTACHMENT_BYTES_PER_PROBLEM
        {
            return Err(Invalid::past_limit(
                "attachments",
                format!("{MAX_ATTACHMENT_BYTES_PER_PROBLEM} bytes a problem"),
            ));
        }
        Ok(all)
    }
}
