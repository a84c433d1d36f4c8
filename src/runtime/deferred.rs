//! Slow work that an answer waits for, such as reading a file, done off the writer's thread.
//!
//! A handler that reaches [`Call::aside`] stops there and is undone. The hub does the work and
//! runs the handler again from the top, so the request still commits once or not at all.

use std::any::Any;
use std::cell::Cell;
use std::fmt;

use super::Call;
use crate::protocol::Result;

pub type Found = Box<dyn Any + Send>;

/// What a detour has brought back, until the handler takes it.
pub type Finding = Cell<Option<Found>>;

/// It travels as a fault, since a fault is what leaves nothing behind.
#[derive(thiserror::Error)]
#[error("a handler has slow work to be done first")]
pub struct Detour(pub Box<dyn FnOnce() -> Found + Send + Sync>);

impl fmt::Debug for Detour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Detour")
    }
}

impl Call {
    /// The result of `work`, for which nobody else's command waits. Once in a handler at most.
    pub fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + Sync + 'static,
    ) -> Result<T> {
        match self.finding.take().map(|found| found.downcast()) {
            Some(Ok(found)) => Ok(*found),
            _ => Err(Detour(Box::new(|| Box::new(work()))).into()),
        }
    }
}
