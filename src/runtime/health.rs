//! Figures for monitoring: how long commands take, and each platform's connection and outbox.

use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

use anyhow::Result;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;

use super::outages::HEARTBEAT;
use super::{Hub, Reply};
use crate::db::{Sql, tuple, value};
use crate::protocol::{Code, Platform};
use crate::time::Moment;

/// In seconds. Discord waits three for an answer.
const BUCKETS: [f64; 13] = [
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 3.0, 10.0, 30.0,
];

/// How long commands took, by platform and outcome.
#[derive(Clone)]
pub struct Latency(pub Family<[(&'static str, &'static str); 2], Histogram>);

impl Default for Latency {
    fn default() -> Self {
        Self(Family::new_with_constructor(|| Histogram::new(BUCKETS)))
    }
}

impl Latency {
    /// Measures from this call until `reply` is ready.
    pub(super) fn time<F: Future<Output = Reply>>(
        &self,
        platform: Platform,
        reply: F,
    ) -> impl Future<Output = Reply> + use<F> {
        let (histograms, started) = (self.0.clone(), Instant::now());
        async move {
            let reply = reply.await;
            let (platform, seconds) = (platform.name(), started.elapsed().as_secs_f64());
            let outcome = match reply.error {
                None if reply.repeated => "repeated",
                None => "ok",
                Some(Code::Internal) => "failed",
                Some(Code::Limit) => "limited",
                Some(_) => "refused",
            };
            let labels = [("platform", platform), ("outcome", outcome)];
            histograms.get_or_create(&labels).observe(seconds);
            let game = reply.game.map(|game| game.0);
            tracing::debug!(platform, outcome, game, seconds, "a command was handled");
            reply
        }
    }
}

/// How long writes have waited for their turn on the writer.
#[derive(Clone)]
pub struct Waits {
    pub all: Histogram,
    /// In seconds, since the start.
    pub longest: Gauge<f64, AtomicU64>,
}

impl Default for Waits {
    fn default() -> Self {
        Self {
            all: Histogram::new(BUCKETS),
            longest: Gauge::default(),
        }
    }
}

impl Waits {
    /// Only the writer calls it.
    pub(super) fn note(&self, wait: Duration) {
        self.all.observe(wait.as_secs_f64());
        self.longest.set(self.longest.get().max(wait.as_secs_f64()));
    }
}

pub struct PlatformHealth {
    pub platform: Platform,
    pub connection: ConnectionState,
    /// The posts that are being delivered.
    pub waiting: i64,
    /// The age of the oldest of those.
    pub oldest: Duration,
    /// The posts for places that refuse them.
    pub held: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConnectionState {
    /// Connected and caught up.
    Up,
    Down,
    /// Connected when the database was last written to, which is too long ago.
    Stalled,
}

impl Hub {
    pub fn latency(&self) -> &Latency {
        &self.shared.latency
    }

    pub fn waits(&self) -> &Waits {
        &self.writer.waits
    }

    /// It never waits for the writer, which may be what is wrong.
    pub async fn health(&self, platform: Platform) -> Result<PlatformHealth> {
        self.read(move |cx| {
            let sql = "SELECT alive FROM platforms WHERE platform = ? AND connected";
            let connection = match cx.db.maybe(sql, [platform], value)? {
                None => ConnectionState::Down,
                Some(alive) if cx.now.since(alive) > 3 * HEARTBEAT => ConnectionState::Stalled,
                Some(_) => ConnectionState::Up,
            };
            let sql = "SELECT count(*) - count(parked_at), count(parked_at),
                              min(outbox.created) FILTER (WHERE parked_at IS NULL)
                       FROM outbox CROSS JOIN places ON places.id = place WHERE platform = ?";
            let (waiting, held, first): (_, _, Option<Moment>) =
                cx.db.one(sql, [platform], tuple)?;
            Ok(PlatformHealth {
                platform,
                connection,
                waiting,
                oldest: first.map_or(Duration::ZERO, |first| cx.now.since(first)),
                held,
            })
        })
        .await
    }
}
