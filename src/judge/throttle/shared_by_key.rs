//! Lets all who ask with the same key share one value, for as long as any of them holds it.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;

pub(crate) struct SharedByKey<Key, Value>(Mutex<HashMap<Key, Weak<Value>>>);

impl<Key, Value> Default for SharedByKey<Key, Value> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: Hash + Eq, Value> SharedByKey<Key, Value> {
    /// `make` is called if nobody holds a value for this key.
    pub fn get(&self, key: Key, make: impl FnOnce() -> Value) -> Arc<Value> {
        let mut values = self.0.lock();
        if let Some(value) = values.get(&key).and_then(Weak::upgrade) {
            return value;
        }
        // Dead entries are removed only when the map would have to grow. Reserving room for as many entries again keeps
        // that rare.
        if values.len() == values.capacity() {
            values.retain(|_, value| value.strong_count() > 0);
            let in_use = values.len();
            values.reserve(in_use);
        }
        let value = Arc::new(make());
        values.insert(key, Arc::downgrade(&value));
        value
    }

    #[cfg(test)]
    pub(super) fn key_count(&self) -> usize {
        self.0.lock().len()
    }
}
