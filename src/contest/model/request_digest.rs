//! Recognises an action that is asked for again because its reply was lost.

use sha2::{Digest, Sha256};

use super::RequestId;

/// A hash of a request's id, its sender and its content. The same id with other content is another request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RequestDigest(pub [u8; 32]);

impl RequestDigest {
    pub fn new(id: &RequestId, sender_and_content: &[&str]) -> Self {
        let mut hasher = Sha256::new();
        for part in sender_and_content.iter().copied().chain([&**id]) {
            hasher.update((part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
        Self(hasher.finalize().into())
    }
}
