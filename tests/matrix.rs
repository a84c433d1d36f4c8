//! Real clients against the real binary, on a real Synapse on loopback.
//!
//! `scripts/install-synapse` installs it, and `cargo test -- --include-ignored matrix::` runs these.

mod bot;
mod captions;
mod clients;
mod club;
mod coach;
mod computer;
#[cfg(feature = "discord")]
mod cross_platform;
mod direct;
mod downtime;
mod encryption;
mod fairness;
mod late_keys;
mod operating;
mod play;
mod player;
mod puzzles;
mod replay;
mod review;
mod room;
mod rooms;
#[cfg(feature = "discord")]
mod season;
mod sessions;
mod synapse;
mod trust;
mod web;

use std::time::{Duration, Instant};

/// Far longer than anything takes, even on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(180);

/// Waits until `check` gives something.
async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = check().await {
            return found;
        }
        assert!(started.elapsed() < TIMEOUT, "gave up waiting for {what}");
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}
