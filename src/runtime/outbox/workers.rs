//! Delivery in the background: in order for each place, and places side by side.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use futures_util::FutureExt;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::{Failure, QueuedPost, Sender, waiting_places};
use crate::protocol::{PlaceId, Platform};
use crate::runtime::keyed_tasks::KeyedTasks;
use crate::runtime::{Backoff, Hub, Stop};

const MOST_AT_ONCE: usize = 32;
/// Short enough that a retry still falls within the time for which Discord remembers a nonce.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const BACKOFF: Backoff = Backoff::between(Duration::from_millis(500), LONGEST_WAIT);
/// How long delivery goes on after a stop. What is left is sent at the next start.
const DRAIN_TIME: Duration = Duration::from_secs(5);

impl Hub {
    /// Delivers `platform`'s posts as they are committed, until `stop` and a last drain.
    pub async fn deliver(&self, platform: Platform, sender: Arc<impl Sender>, stop: Stop) {
        let drained = async {
            stop.requested().await;
            sleep(DRAIN_TIME).await;
        };
        tokio::select! {
            () = self.run_workers(platform, sender, &stop) => {}
            () = drained => tracing::warn!("some posts are still waiting, and will go out at the next start"),
        }
    }

    async fn run_workers(&self, platform: Platform, sender: Arc<impl Sender>, stop: &Stop) {
        let mut committed = self.shared.committed.subscribe();
        let permits = Arc::new(Semaphore::new(MOST_AT_ONCE));
        let mut workers = KeyedTasks::new();
        loop {
            let stopping = stop.is_requested();
            let places = self.read(move |cx| waiting_places(cx.db, platform)).await;
            let places =
                places.inspect_err(|error| tracing::error!("cannot read the outbox: {error:#}"));
            for place in places.unwrap_or_default() {
                workers.start(place, || {
                    (self.clone()).deliver_to(place, Arc::clone(&sender), Arc::clone(&permits))
                });
            }
            if stopping && workers.is_idle() {
                return;
            }
            tokio::select! {
                _ = committed.changed() => {}
                () = workers.one_has_ended() => {}
                () = stop.requested(), if !stopping => {}
            }
        }
    }

    /// Empties one place's queue. It holds a permit only while sending, so a place that keeps
    /// failing delays no other.
    async fn deliver_to(self, place: PlaceId, sender: Arc<impl Sender>, permits: Arc<Semaphore>) {
        let mut backoff = BACKOFF;
        loop {
            let attempt = async {
                let _permit = permits.acquire().await?;
                let first = self.read(move |cx| QueuedPost::first_in(cx.db, place));
                let Some(post) = first.await? else {
                    return Ok(None);
                };
                let sent = timeout(2 * LONGEST_WAIT, self.attempt(post, &*sender)).await?;
                sent.map(Some)
            };
            // A panic in a sender is retried like any other failure.
            let attempt = AssertUnwindSafe(attempt).catch_unwind().await;
            let (reason, asked) = match attempt.unwrap_or_else(|_| Err(anyhow!("it panicked"))) {
                Ok(None) => return,
                Ok(Some(Ok(()))) => {
                    backoff = BACKOFF;
                    continue;
                }
                Ok(Some(Err(Failure::Later { reason, wait }))) => (reason, wait),
                Ok(Some(Err(other))) => (other.to_string(), None),
                Err(error) => (format!("{error:#}"), None),
            };
            let wait = asked.unwrap_or(backoff.next());
            tracing::warn!(%place, "a post will be tried again in {:.1} s: {reason}", wait.as_secs_f32());
            sleep(wait).await;
        }
    }
}
