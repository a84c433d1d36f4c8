//! The machinery between adapters and features: one writer, the dispatcher, the outbox and jobs.

mod background;
mod backoff;
mod blocking;
mod clock;
mod context;
mod deferred;
mod dispatch;
mod events;
mod handling;
mod health;
mod hub;
mod inbox;
mod jobs;
mod keyed_tasks;
mod lookup;
pub mod memos;
mod outages;
pub mod outbox;
pub mod places;
mod questions;
mod registry;
mod rendered;
pub mod roles;
pub mod sessions;
mod step_back;
mod stop;
mod throttle;
mod web;
mod writer;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use background::BackgroundTask;
#[cfg(test)]
pub use background::run_oldest_task;
pub use backoff::Backoff;
pub use clock::Clock;
pub use context::{Call, Context};
pub use deferred::Deferred;
#[cfg(test)]
pub use dispatch::{dispatch, suggest};
pub use events::{Ended, Intent, Response, Turn};
pub use health::{ConnectionState, PlatformHealth};
pub use hub::{Hub, Reply};
#[cfg(test)]
pub use jobs::{next_due, run_next_due};
pub use outages::{LastSeen, Outage};
#[cfg(test)]
pub use outages::{connect, heartbeat, reset};
pub use outbox::{Delivery, Destination, Failure, Receipt, Sender};
pub use questions::note_other_question;
pub use registry::{Command, Feature, Handler, Registry, Section, Suggestion};
pub use rendered::{Picture, RenderedMessage};
pub use step_back::latest_stored;
pub use stop::Stop;
pub use throttle::{Pace, Throttle};
pub use web::{Subject, Web};

/// Locks `mutex` even if a thread panicked while holding it. Use it only for a value that a panic
/// cannot leave half changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
