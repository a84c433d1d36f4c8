//! Slow work that an answer waits for, such as reading a file, done off the writer's thread.
//!
//! The handler does not run, and the event is not recorded, until the work is done. The request is
//! then queued again with the rest of its handling, so it still commits once or not at all.

use super::{Call, Context};
use crate::protocol::{Outcome, Result};

pub struct Deferred(Box<dyn FnOnce() -> Resume + Send>);

/// What to do on the writer with the work's result.
pub type Resume = Box<dyn FnOnce(&Context, &Call) -> Result<Outcome> + Send>;

impl Deferred {
    pub fn new<T: Send + 'static>(
        work: impl FnOnce() -> T + Send + 'static,
        resume: fn(&Context, &Call, T) -> Result<Outcome>,
    ) -> Self {
        Self(Box::new(move || {
            let result = work();
            Box::new(move |cx, call| resume(cx, call, result))
        }))
    }

    pub(super) fn work(self) -> Resume {
        self.0()
    }
}
