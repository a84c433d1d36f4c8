//! Slow work that an answer waits for, such as reading a file, done off the writer's thread.
//!
//! The handler does not run, and the event is not recorded, until the work is done. The request is
//! then queued again with the rest of its handling, so it still commits once or not at all.

use super::{Call, Context};
use crate::protocol::{Outcome, Result};

pub struct Deferred(Box<dyn FnOnce(&Context) -> Resume + Send>);

/// What to do on the writer with the work's result.
pub type Resume = Box<dyn FnOnce(&Context, &Call) -> Result<Outcome> + Send>;

impl Deferred {
    /// `work` may read the database, but not write to it.
    pub fn new<T: Send + 'static>(
        work: impl FnOnce(&Context) -> T + Send + 'static,
        resume: fn(&Context, &Call, T) -> Result<Outcome>,
    ) -> Self {
        Self(Box::new(move |cx| {
            let result = work(cx);
            Box::new(move |cx, call| resume(cx, call, result))
        }))
    }

    /// The whole of a `handler` that reads much and writes nothing.
    pub fn answer(call: &Call, handler: fn(&Context, &Call) -> Result<Outcome>) -> Self {
        let call = call.clone();
        Self::new(move |cx| handler(cx, &call), |_, _, answer| answer)
    }

    pub(super) fn work(self, cx: &Context) -> Resume {
        self.0(cx)
    }
}
