//! The machinery between adapters and features: one writer, the dispatcher, the outbox and jobs.

mod backoff;
mod blocking;
mod clock;
mod context;
mod crew;
mod detour;
mod dispatch;
mod errands;
mod handling;
mod hub;
mod inbox;
mod jobs;
mod memos;
mod outages;
mod outbox;
mod parcel;
mod questions;
mod registry;
mod stop;
mod throttle;
mod vitals;
mod writer;

pub use backoff::Backoff;
pub use clock::Clock;
pub use context::{Call, Context};
#[cfg(test)]
pub use dispatch::{dispatch, suggest};
pub use errands::Errand;
pub use hub::{Hub, Reply};
#[cfg(test)]
pub use jobs::{next_due, run_due};
pub use outages::{Outage, Signs};
#[cfg(test)]
pub use outages::{connect, heartbeat, reset};
pub use outbox::{Courier, Delivery, Destination, Failure, Receipt};
pub use parcel::{Parcel, Picture};
pub use registry::{Command, Feature, Registry, Suggestion};
pub use stop::Stop;
pub use vitals::{Link, Vitals};
