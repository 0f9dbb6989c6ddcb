//! What a corrected puzzle was before.

use super::Blob;
use crate::contest::{EarlierForm, ExpectedAnswer, ParsedInput};

#[derive(prost::Message)]
pub(in crate::store) struct StoredEarlierForms {
    #[prost(message, repeated, tag = 1)]
    forms: Vec<StoredEarlierForm>,
}

#[derive(prost::Message)]
struct StoredEarlierForm {
    #[prost(message, optional, tag = 1)]
    parsed: Option<<ParsedInput as Blob>::Stored>,
    #[prost(message, optional, tag = 2)]
    expected: Option<<ExpectedAnswer as Blob>::Stored>,
}

impl Blob for Vec<EarlierForm> {
    type Stored = StoredEarlierForms;

    fn store(&self) -> StoredEarlierForms {
        let store = |form: &EarlierForm| StoredEarlierForm {
            parsed: Some(form.parsed.store()),
            expected: Some(form.expected.store()),
        };
        StoredEarlierForms { forms: self.iter().map(store).collect() }
    }

    fn restore(stored: StoredEarlierForms) -> Option<Self> {
        let restore = |form: StoredEarlierForm| {
            Some(EarlierForm {
                parsed: Blob::restore(form.parsed?)?,
                expected: Blob::restore(form.expected?)?,
            })
        };
        stored.forms.into_iter().map(restore).collect()
    }
}
