//! Pages as AIP-158 has them. A token holds a place and a fingerprint of the request that it continues.

use std::hash::{DefaultHasher, Hash, Hasher};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::{Serialize, de::DeserializeOwned};

use super::Result;
use crate::{
    contest::Invalid,
    limits::{DEFAULT_ITEMS_PER_PAGE, MAX_ITEMS_PER_PAGE, MAX_PAGE_BYTES},
};

/// Which page a caller asks for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Page {
    pub size: i32,
    pub token: String,
}

pub(crate) struct Paged<T> {
    pub items: Vec<T>,
    /// Empty on the last page.
    pub next_token: String,
}

impl<T> Paged<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Paged<U> {
        Paged { items: self.items.into_iter().map(convert).collect(), next_token: self.next_token }
    }
}

/// A checked page of one listing, whose places are `P`.
pub(super) struct Cursor<P> {
    pub size: usize,
    /// The place of the last item of the page before.
    pub after: Option<P>,
    fingerprint: u32,
}

impl Page {
    pub(super) fn open<P: DeserializeOwned>(&self, request: impl Hash) -> Result<Cursor<P>> {
        let size = match usize::try_from(self.size).map_err(|_| Invalid::new("page_size", "is negative"))? {
            0 => DEFAULT_ITEMS_PER_PAGE,
            size => size.min(MAX_ITEMS_PER_PAGE),
        };
        let mut hasher = DefaultHasher::new();
        request.hash(&mut hasher);
        let fingerprint = hasher.finish() as u32;
        let decode = |token: &String| {
            let decoded = URL_SAFE_NO_PAD
                .decode(token)
                .ok()
                .and_then(|bytes| postcard::from_bytes::<(u32, P)>(&bytes).ok());
            let place = decoded.filter(|(of, _)| *of == fingerprint).map(|(_, place)| place);
            place.ok_or_else(|| Invalid::new("page_token", "is not from this listing with these filters"))
        };
        Ok(Cursor {
            size,
            after: Some(&self.token).filter(|token| !token.is_empty()).map(decode).transpose()?,
            fingerprint,
        })
    }
}

impl<P: Serialize> Cursor<P> {
    /// Fills the page from `items`, which start after the last page. `bytes` bounds an item's size on the wire.
    pub fn take<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        place: impl Fn(&T) -> P,
        bytes: impl Fn(&T) -> usize,
    ) -> Paged<T> {
        let (mut page, mut total) = (Vec::new(), 0);
        for item in items {
            total += bytes(&item);
            if let Some(last) = page.last().filter(|_| page.len() == self.size || total > MAX_PAGE_BYTES) {
                let token = postcard::to_stdvec(&(self.fingerprint, place(last))).unwrap_or_default();
                return Paged { items: page, next_token: URL_SAFE_NO_PAD.encode(token) };
            }
            page.push(item);
        }
        Paged { items: page, next_token: String::new() }
    }
}
