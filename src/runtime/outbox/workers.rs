//! Delivery in the background: in order for each place, places side by side, and the most urgent
//! first.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use futures_util::FutureExt;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::schedule::{Kind, LONGEST_WAIT, Schedule, Work};
use super::tracked::DueEdit;
use super::{Failure, QueuedPost, Sender, fold, parking};
use crate::db::{Sql, value};
use crate::identity::{Place, PlaceKind};
use crate::protocol::{Error, PlaceId, Platform};
use crate::runtime::{Context, Hub, Stop};

/// How long delivery goes on after a stop. What is left is sent at the next start.
const DRAIN_TIME: Duration = Duration::from_secs(5);
/// After this many failures in a place, an edit there is not tried again.
const EDIT_RETRIES: u32 = 3;
/// After this many in a row, which take about five minutes, a place counts as refusing posts.
const POST_RETRIES: u32 = 10;

/// What came of a try. The inner error is the platform's reason to try again.
type Tried = Result<Result<(), Failure>>;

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
        // The writer commits every few seconds even when idle, so a probe needs no timer here.
        let mut committed = self.commits();
        let (mut schedule, mut tries) = (Schedule::default(), JoinSet::new());
        loop {
            let stopping = stop.is_requested();
            let waiting = self.read(move |cx| waiting_work(cx, platform)).await;
            let mut waiting = waiting
                .inspect_err(|error| tracing::error!("cannot read the outbox: {error:#}"))
                .unwrap_or_default();
            waiting.retain(|work| !stopping || work.kind == Kind::Post);
            if stopping && waiting.is_empty() && tries.is_empty() {
                return;
            }
            let now = Instant::now();
            for work in schedule.start(&waiting, now) {
                let (hub, sender) = (self.clone(), Arc::clone(&sender));
                let (failures, throttled) = (schedule.failures(work), schedule.is_throttled(now));
                tries.spawn(async move {
                    let tried = hub.try_once(work, failures, throttled, &*sender);
                    (work, hub.guard(platform, tried).await)
                });
            }
            let next_change = schedule.next_change(now);
            tokio::select! {
                _ = committed.changed() => {}
                Some(Ok((work, tried))) = tries.join_next() => note_result(&mut schedule, work, tried),
                () = sleep_until(next_change.unwrap_or(now)), if next_change.is_some() => {}
                () = stop.requested(), if !stopping => {}
            }
            while let Some(Ok((work, tried))) = tries.try_join_next() {
                note_result(&mut schedule, work, tried);
            }
        }
    }

    /// Turns a hang or a panic in a sender into a failure like any other.
    async fn guard(&self, platform: Platform, tried: impl Future<Output = Tried>) -> Tried {
        let tried = timeout(2 * LONGEST_WAIT, AssertUnwindSafe(tried).catch_unwind()).await?;
        let tried = tried.map_err(|_| anyhow!("it panicked"))??;
        if let Err(Failure::Throttled { .. }) = tried {
            self.note_throttled(platform).await;
        }
        Ok(tried)
    }

    async fn try_once(
        &self,
        work: Work,
        failures: Option<u32>,
        throttled: bool,
        sender: &impl Sender,
    ) -> Tried {
        if work.kind == Kind::Edit {
            let may_retry = failures < Some(EDIT_RETRIES);
            return self.edit_next(work.place, may_retry, sender).await;
        }
        let is_held_up = throttled || failures.is_some() || work.kind == Kind::Probe;
        let Some(post) = self.next_post(work.place, is_held_up).await? else {
            // With nothing to probe with, the next post will show whether it is still refused.
            if work.kind == Kind::Probe {
                let unpark = move |cx: &Context| Ok(Place::unpark(cx.db, work.place, cx.now)?);
                self.writer.write(unpark).await?;
            }
            return Ok(Ok(()));
        };
        if post.place.parked.is_some() && work.kind == Kind::Post {
            return Ok(Ok(()));
        }
        let may_park = post.place.parked.is_none() && post.place.kind != PlaceKind::Person;
        let platform = post.place.platform;
        let tried = self.attempt(post, sender).await?;
        if let Err(Failure::Later { reason, .. }) = &tried
            && may_park
            && failures >= Some(POST_RETRIES)
        {
            let reason = reason.clone();
            // During an outage the place is not parked, since the outage credits clocks in full.
            let park = move |cx: &Context| match cx.outage(platform).map_err(Error::into_fault)? {
                Some(_) => Ok(()),
                None => Ok(parking::park(cx, work.place, &reason)?),
            };
            self.writer.write(park).await?;
        }
        Ok(tried)
    }

    /// The first post of `place`. Where posts are held up, overtaken boards are folded first.
    async fn next_post(&self, place: PlaceId, is_held_up: bool) -> Result<Option<QueuedPost>> {
        let first = move |cx: &Context| {
            let post = QueuedPost::first_in(cx.db, place)?;
            let overtaken = match &post {
                Some(post) if is_held_up => fold::overtaker(cx.db, post.id)?.and(Some(post.id)),
                _ => None,
            };
            Ok((post, overtaken))
        };
        loop {
            match self.read(first).await? {
                (_, Some(id)) => {
                    self.writer
                        .write(move |cx| fold::into_overtaker(cx.db, id))
                        .await?
                }
                (post, None) => return Ok(post),
            }
        }
    }

    async fn edit_next(&self, place: PlaceId, may_retry: bool, sender: &impl Sender) -> Tried {
        let first = self.read(move |cx| Ok(DueEdit::first_in(cx.db, place)?));
        let Some((due, delivery)) = first.await? else {
            return Ok(Ok(()));
        };
        if let Some(delivery) = delivery {
            match sender.edit(delivery).await {
                Err(again @ Failure::Throttled { .. }) => return Ok(Err(again)),
                Err(again @ Failure::Later { .. }) if may_retry => return Ok(Err(again)),
                Err(failure) => tracing::debug!(%place, "a post was left as it is: {failure}"),
                Ok(()) => {}
            }
        }
        self.writer
            .write(move |cx| Ok(due.finish(cx.db)?))
            .await
            .map(Ok)
    }
}

/// Probes, then posts by when they are due, then edits where no post waits.
fn waiting_work(cx: &Context, platform: Platform) -> Result<Vec<Work>> {
    let sql =
        "SELECT id FROM places WHERE platform = ? AND probe_at <= ? ORDER BY probe_at LIMIT 64";
    let probes = cx.db.all(sql, (platform, cx.now), value)?;
    let sql = "SELECT id FROM (SELECT place, min(due) AS due, min(id) AS first FROM outbox GROUP BY place)
               CROSS JOIN places ON id = place
               WHERE platform = ? AND parked_at IS NULL ORDER BY due, first";
    let posts = cx.db.all(sql, [platform], value)?;
    let sql = "SELECT id FROM (SELECT DISTINCT place FROM tracked_posts INDEXED BY posts_to_edit
                               WHERE edits AND delivered IS NOT NULL)
               CROSS JOIN places ON id = place
               WHERE platform = ? AND parked_at IS NULL
                 AND NOT EXISTS (SELECT * FROM outbox WHERE outbox.place = places.id)";
    let edits = cx.db.all(sql, [platform], value)?;
    let all = [
        (Kind::Probe, probes),
        (Kind::Post, posts),
        (Kind::Edit, edits),
    ];
    let of_kind = |(kind, places): (Kind, Vec<PlaceId>)| {
        places.into_iter().map(move |place| Work { place, kind })
    };
    Ok(all.into_iter().flat_map(of_kind).collect())
}

fn note_result(schedule: &mut Schedule, work: Work, tried: Tried) {
    let now = Instant::now();
    let (reason, asked) = match tried {
        Ok(Ok(())) => return schedule.done(work),
        Ok(Err(Failure::Throttled { wait })) => return schedule.throttled(work, now + wait),
        Ok(Err(Failure::Later { reason, wait })) => (reason, wait),
        Ok(Err(other)) => (other.to_string(), None),
        Err(error) => (format!("{error:#}"), None),
    };
    let wait = schedule.failed(work, asked, now).as_secs_f32();
    if work.kind != Kind::Edit {
        tracing::warn!(place = %work.place, "a post will be tried again in {wait:.1} s: {reason}");
    }
}
