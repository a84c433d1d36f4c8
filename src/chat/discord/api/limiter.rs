//! Keeps calls within Discord's rate limits, remembering only those that are in force.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use tokio::time::{Instant, sleep, sleep_until};

use super::error::{Error, header_seconds};
use super::route::Bucket;
use crate::runtime::locked;

/// 45 calls a second: under Discord's 50, since network delays can bunch calls together.
const SPACING: Duration = Duration::from_millis(22);
/// A longer wait is returned as an error, so that the caller can get on with other calls.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// Discord bans an IP address after 10,000 invalid requests (401, 403 or 429) in ten minutes. We
/// pause at half that.
const MOST_INVALID: u32 = 5000;
const INVALID_WINDOW: Duration = Duration::from_mins(10);

#[derive(Default)]
pub struct Limiter(Mutex<State>);

#[derive(Default)]
struct State {
    next_slot: Option<Instant>,
    /// When each exhausted bucket opens again. `None` stands for all of them.
    blocked_until: HashMap<Option<Bucket>, Instant>,
    /// When the current window ends, and how many invalid requests it has had.
    invalid: Option<(Instant, u32)>,
}

impl Limiter {
    /// Waits for a call's turn, or says how long that would take.
    pub async fn acquire(&self, bucket: Bucket) -> Result<(), Error> {
        loop {
            let slot = locked(&self.0).take_slot();
            sleep_until(slot).await;
            let wait = locked(&self.0).wait_for(bucket);
            match wait {
                Duration::ZERO => return Ok(()),
                wait if wait <= LONGEST_PAUSE => sleep(wait).await,
                wait => {
                    let global = locked(&self.0).blocked_until.get(&None) > Some(&Instant::now());
                    return Err(Error::RateLimited { wait, global });
                }
            }
        }
    }

    /// Updates the limits from a response. A call that answers an interaction has no bucket.
    pub fn record_response(
        &self,
        bucket: Option<Bucket>,
        status: StatusCode,
        headers: &HeaderMap,
        error: Option<&Error>,
    ) {
        let mut state = locked(&self.0);
        if matches!(status.as_u16(), 401 | 403 | 429) {
            state.count_invalid();
        }
        let Some(bucket) = bucket else { return };
        if let Some(&Error::RateLimited { wait, global }) = error {
            state.block((!global).then_some(bucket), Instant::now() + wait);
        } else if headers
            .get("x-ratelimit-remaining")
            .is_some_and(|left| left == "0")
            && let Some(wait) = header_seconds(headers, "x-ratelimit-reset-after")
        {
            state.block(Some(bucket), Instant::now() + wait);
        }
    }
}

impl State {
    fn take_slot(&mut self) -> Instant {
        let now = Instant::now();
        let slot = self.next_slot.map_or(now, |next| next.max(now));
        self.next_slot = Some(slot + SPACING);
        slot
    }

    fn wait_for(&self, bucket: Bucket) -> Duration {
        let [all, own] = [None, Some(bucket)].map(|key| self.blocked_until.get(&key));
        all.max(own).map_or(Duration::ZERO, |until| {
            until.saturating_duration_since(Instant::now())
        })
    }

    fn block(&mut self, bucket: Option<Bucket>, until: Instant) {
        let now = Instant::now();
        self.blocked_until.retain(|_, until| *until > now);
        let blocked = self.blocked_until.entry(bucket).or_insert(until);
        *blocked = until.max(*blocked);
    }

    fn count_invalid(&mut self) {
        let now = Instant::now();
        let running = self.invalid.filter(|&(ends, _)| ends > now);
        let (ends, count) = running.unwrap_or((now + INVALID_WINDOW, 0));
        self.invalid = Some((ends, count + 1));
        if count + 1 == MOST_INVALID {
            tracing::warn!(
                "Discord has refused so many calls that posts will pause, to avoid a ban"
            );
            self.block(None, ends);
        }
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::chat::discord::api::Route;

    fn channel(id: u64) -> Bucket {
        Route::messages(id.to_string().parse().unwrap())
            .bucket
            .unwrap()
    }

    fn limit(limiter: &Limiter, id: u64, global: bool) {
        let error = Error::RateLimited {
            wait: Duration::from_secs(9),
            global,
        };
        let status = StatusCode::TOO_MANY_REQUESTS;
        limiter.record_response(Some(channel(id)), status, &HeaderMap::new(), Some(&error));
    }

    #[tokio::test(start_paused = true)]
    async fn no_second_holds_more_than_fifty_calls() {
        let (limiter, start) = (Limiter::default(), Instant::now());
        futures_util::future::join_all((1..=51).map(|id| limiter.acquire(channel(id)))).await;
        assert!(start.elapsed() > Duration::from_secs(1));
    }

    #[tokio::test(start_paused = true)]
    async fn a_limit_blocks_only_its_own_channel_unless_it_is_global() {
        let limiter = Limiter::default();
        limit(&limiter, 1, false);
        assert!(limiter.acquire(channel(1)).await.is_err());
        assert!(limiter.acquire(channel(2)).await.is_ok());
        limit(&limiter, 1, true);
        assert!(limiter.acquire(channel(2)).await.is_err());
    }

    #[tokio::test(start_paused = true)]
    async fn limits_that_have_run_out_are_forgotten() {
        let limiter = Limiter::default();
        (1..100).for_each(|id| limit(&limiter, id, false));
        sleep(Duration::from_secs(10)).await;
        limit(&limiter, 100, false);
        assert_eq!(locked(&limiter.0).blocked_until.len(), 1);
    }

    #[tokio::test(start_paused = true)]
    async fn calls_pause_before_refusals_add_up_to_a_ban() {
        let limiter = Limiter::default();
        for _ in 0..MOST_INVALID {
            limiter.record_response(None, StatusCode::FORBIDDEN, &HeaderMap::new(), None);
        }
        assert!(limiter.acquire(channel(1)).await.is_err());
        sleep(INVALID_WINDOW).await;
        assert!(limiter.acquire(channel(1)).await.is_ok());
    }
}
