//! Delivery in the background: in order for each place, and places side by side.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use futures_util::FutureExt;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::{Failure, Sender, Waiting, waiting_places};
use crate::protocol::{PlaceId, Platform};
use crate::runtime::keyed_tasks::KeyedTasks;
use crate::runtime::{Backoff, Hub, Stop};

const MOST_AT_ONCE: usize = 32;
/// Short enough that a retry still falls within the time for which Discord remembers a nonce.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const BACKOFF: Backoff = Backoff::between(Duration::from_millis(500), LONGEST_WAIT);
/// How long posts may go on leaving after a stop. The rest leave at the next start.
const DRAIN: Duration = Duration::from_secs(5);

impl Hub {
    /// Delivers `platform`'s posts as they are committed, until `stop` and a last drain.
    pub async fn deliver(&self, platform: Platform, sender: Arc<impl Sender>, stop: Stop) {
        let drained = async {
            stop.requested().await;
            sleep(DRAIN).await;
        };
        tokio::select! {
            () = self.run_lanes(platform, sender, &stop) => {}
            () = drained => tracing::warn!("some posts are still waiting, and will go out at the next start"),
        }
    }

    async fn run_lanes(&self, platform: Platform, sender: Arc<impl Sender>, stop: &Stop) {
        let mut committed = self.shared.committed.subscribe();
        let turns = Arc::new(Semaphore::new(MOST_AT_ONCE));
        let mut lanes = KeyedTasks::new();
        loop {
            let stopping = stop.is_requested();
            let places = self.read(move |cx| waiting_places(cx.db, platform)).await;
            let places =
                places.inspect_err(|error| tracing::error!("cannot read the outbox: {error:#}"));
            for place in places.unwrap_or_default() {
                lanes.start(place, || {
                    (self.clone()).lane(place, Arc::clone(&sender), Arc::clone(&turns))
                });
            }
            if stopping && lanes.is_idle() {
                return;
            }
            tokio::select! {
                _ = committed.changed() => {}
                () = lanes.one_has_ended() => {}
                () = stop.requested(), if !stopping => {}
            }
        }
    }

    /// Empties one place's queue. It holds a turn only while sending, so one that keeps failing
    /// delays no other.
    async fn lane(self, place: PlaceId, sender: Arc<impl Sender>, turns: Arc<Semaphore>) {
        let mut backoff = BACKOFF;
        loop {
            let (hub, sender, turns) = (self.clone(), Arc::clone(&sender), Arc::clone(&turns));
            let attempt = async move {
                let _turn = turns.acquire().await?;
                match hub.read(move |cx| Waiting::first_in(cx.db, place)).await? {
                    Some(post) => timeout(2 * LONGEST_WAIT, hub.attempt(post, &*sender))
                        .await?
                        .map(Some),
                    None => Ok(None),
                }
            };
            // A panic in a sender is one more failure to wait out.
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
