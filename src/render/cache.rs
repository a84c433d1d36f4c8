//! Results that are slow to work out, kept for all threads in bounded memory.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

const MOST_ENTRIES: usize = 2048;

/// It is emptied when it is full, and what is still in use soon comes back.
pub(super) struct Cache<K, V>(Mutex<BTreeMap<K, V>>);

impl<K: Ord, V: Clone> Cache<K, V> {
    pub const fn new() -> Self {
        Cache(Mutex::new(BTreeMap::new()))
    }

    /// `make` runs without the lock, so that a slow entry holds up no other picture.
    pub fn get(&self, key: K, make: impl FnOnce(&K) -> V) -> V {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = entries().get(&key) {
            return known.clone();
        }
        let made = make(&key);
        let mut entries = entries();
        if entries.len() >= MOST_ENTRIES {
            entries.clear();
        }
        entries.insert(key, made.clone());
        made
    }
}
