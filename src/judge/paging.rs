//! Listings in pages, as AIP-158 has them.
//!
//! A page token holds the place of the last item that was sent, and a fingerprint of the request. The
//! fingerprint catches a token that is sent to another listing, or with other filters.

use std::hash::{DefaultHasher, Hash, Hasher};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Result;
use crate::{
    contest::Invalid,
    limits::{DEFAULT_ITEMS_PER_PAGE, MAX_ITEMS_PER_PAGE, MAX_PAGE_BYTES},
};

#[derive(Debug, Clone, Default)]
pub(crate) struct PageRequest {
    /// 0 asks for the default.
    pub size: i32,
    /// Empty for the first page.
    pub token: String,
}

pub(crate) struct Page<T> {
    pub items: Vec<T>,
    /// Empty on the last page.
    pub next_token: String,
}

impl<T> Page<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next_token: self.next_token }
    }
}

/// Hands each page of a listing to `visit`, at the largest page size.
pub(crate) fn for_each_page<T>(
    list: impl Fn(&PageRequest) -> Result<Page<T>>,
    mut visit: impl FnMut(Vec<T>) -> Result<()>,
) -> Result<()> {
    let mut request = PageRequest { size: MAX_ITEMS_PER_PAGE as i32, token: String::new() };
    loop {
        let page = list(&request)?;
        visit(page.items)?;
        if page.next_token.is_empty() {
            return Ok(());
        }
        request.token = page.next_token;
    }
}

/// How many items the request's `field` asks for: the default for 0, and never more than `max`.
pub(super) fn requested_count(field: &str, stated: i32, max: usize) -> Result<usize> {
    match usize::try_from(stated) {
        Ok(0) => Ok(DEFAULT_ITEMS_PER_PAGE),
        Ok(count) => Ok(count.min(max)),
        Err(_) => Err(Invalid::new(field, "is negative").into()),
    }
}

#[derive(Serialize, Deserialize)]
struct PageToken<After> {
    fingerprint: u32,
    last: After,
}

impl<After: Serialize + DeserializeOwned> PageToken<After> {
    fn encode(&self) -> String {
        URL_SAFE_NO_PAD.encode(postcard::to_stdvec(self).unwrap_or_default())
    }

    fn decode(text: &str) -> Option<Self> {
        postcard::from_bytes(&URL_SAFE_NO_PAD.decode(text).ok()?).ok()
    }
}

/// A page request that has been checked. An `After` value says where an item stands in the listing.
pub(super) struct Cursor<After> {
    pub size: usize,
    /// The place of the last item of the page before.
    pub after: Option<After>,
    fingerprint: u32,
}

impl<After: Serialize + DeserializeOwned> Cursor<After> {
    /// `listing` is the listing's name with all its filters.
    pub fn new(request: &PageRequest, listing: impl Hash) -> Result<Self> {
        let size = requested_count("page_size", request.size, MAX_ITEMS_PER_PAGE)?;
        let mut hasher = DefaultHasher::new();
        listing.hash(&mut hasher);
        let fingerprint = hasher.finish() as u32;
        if request.token.is_empty() {
            return Ok(Self { size, after: None, fingerprint });
        }
        match PageToken::decode(&request.token) {
            Some(token) if token.fingerprint == fingerprint => {
                Ok(Self { size, after: Some(token.last), fingerprint })
            }
            _ => Err(Invalid::new("page_token", "is not from this listing with these filters").into()),
        }
    }

    /// Fills the page from `items`, which start after the previous page. The items must be small enough that a full
    /// page fits in a reply.
    pub fn fill<T>(&self, items: impl IntoIterator<Item = T>, place: impl Fn(&T) -> After) -> Page<T> {
        self.fill_within_bytes(items, place, |_| 0)
    }

    /// Like [`Self::fill`], for large items. `max_bytes` bounds an item's size in a reply. A page always
    /// gets one item, however large.
    pub fn fill_within_bytes<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        place: impl Fn(&T) -> After,
        max_bytes: impl Fn(&T) -> usize,
    ) -> Page<T> {
        let mut taken = Vec::new();
        let mut bytes = 0;
        for item in items {
            bytes += max_bytes(&item);
            let has_no_room = taken.len() == self.size || bytes > MAX_PAGE_BYTES;
            if has_no_room && let Some(last) = taken.last() {
                let next_token = PageToken { fingerprint: self.fingerprint, last: place(last) }.encode();
                return Page { items: taken, next_token };
            }
            taken.push(item);
        }
        Page { items: taken, next_token: String::new() }
    }
}
