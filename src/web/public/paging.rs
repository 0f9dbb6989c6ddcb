//! Cuts a list into numbered pages.

use std::ops::Range;

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Paging {
    /// The page's number, from 1.
    page: usize,
    page_count: usize,
    item_count: usize,
    #[serde(skip)]
    items_per_page: usize,
}

impl Paging {
    /// Clamps `page` to the pages that the list has.
    pub fn new(page: usize, items_per_page: usize, item_count: usize) -> Self {
        let page_count = item_count.div_ceil(items_per_page).max(1);
        Self { page: page.clamp(1, page_count), page_count, item_count, items_per_page }
    }

    /// Returns the indexes of the page's items.
    pub fn range(&self) -> Range<usize> {
        (self.page - 1) * self.items_per_page..self.item_count.min(self.page * self.items_per_page)
    }
}
