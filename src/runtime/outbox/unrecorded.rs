//! Posts that were delivered while the database could not record it. They are remembered here and
//! not sent again, since a disk may stay full for longer than a platform drops duplicates.

use std::collections::HashMap;
use std::sync::Mutex;

use super::attempt::Sent;
use crate::runtime::locked;

/// By the post's id. There is at most one for each place.
#[derive(Default)]
pub struct Unrecorded(Mutex<HashMap<i64, Sent>>);

impl Unrecorded {
    pub fn keep(&self, post: i64, sent: Sent) {
        locked(&self.0).insert(post, sent);
    }

    pub fn take(&self, post: i64) -> Option<Sent> {
        locked(&self.0).remove(&post)
    }
}
