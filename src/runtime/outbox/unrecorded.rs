//! Posts that went out while the database could not record it. Sending them again for as long as
//! a disk stays full would outlast the time for which a platform drops a repeat.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::attempt::Sent;

/// By the post's id. There is at most one for each place.
#[derive(Default)]
pub struct Unrecorded(Mutex<HashMap<i64, Sent>>);

impl Unrecorded {
    pub fn keep(&self, post: i64, sent: Sent) {
        self.posts().insert(post, sent);
    }

    pub fn take(&self, post: i64) -> Option<Sent> {
        self.posts().remove(&post)
    }

    fn posts(&self) -> MutexGuard<'_, HashMap<i64, Sent>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
