//! Where the gateway is, and when we may log in to it.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;
use tokio::sync::{Mutex, MutexGuard};
use tokio::time::{Instant, sleep, sleep_until};

use crate::chat::discord::api::{Api, ApiCall, Route};

/// How many of the day's logins we leave unused, since Discord resets the token of a bot that runs
/// out.
const SPARE_LOGINS: u64 = 100;
const BETWEEN_LOGINS: Duration = Duration::from_secs(5);

/// Discord's answer to `GET /gateway/bot`.
#[derive(Deserialize)]
pub struct GatewayInfo {
    pub url: String,
    pub shards: NonZeroU32,
    #[serde(rename = "session_start_limit")]
    pub logins: LoginLimit,
}

#[derive(Deserialize)]
pub struct LoginLimit {
    total: u64,
    pub remaining: u64,
    /// In milliseconds.
    reset_after: u64,
}

impl GatewayInfo {
    pub fn ensure_trusted(&self, api: &Api) -> Result<()> {
        ensure!(
            api.hosts.has_gateway_at(&self.url),
            "the gateway is said to be at {}, where the token will not be sent: it must be on the \
             host of `api_url`, or else encrypted",
            self.url
        );
        Ok(())
    }
}

pub struct Logins<'a> {
    api: &'a Api,
    /// The earliest time for the next one.
    next: Mutex<Instant>,
}

/// The right to log in. The next shard's turn comes five seconds after this is dropped.
pub struct Permit<'a>(MutexGuard<'a, Instant>);

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        *self.0 = Instant::now() + BETWEEN_LOGINS;
    }
}

impl<'a> Logins<'a> {
    pub fn new(api: &'a Api) -> Self {
        Self {
            api,
            next: Mutex::new(Instant::now()),
        }
    }

    /// Asks Discord, and waits until the day has enough logins left for every shard.
    pub async fn gateway_info(&self) -> Result<GatewayInfo> {
        loop {
            let call = ApiCall::get(Route::gateway());
            let gateway: GatewayInfo = self.api.fetch_retrying(call).await?;
            gateway.ensure_trusted(self.api)?;
            let logins = &gateway.logins;
            let needed = u64::from(gateway.shards.get()) + SPARE_LOGINS.min(logins.total / 2);
            if logins.remaining >= needed {
                return Ok(gateway);
            }
            let wait = Duration::from_millis(logins.reset_after).max(Duration::from_secs(1));
            tracing::error!(
                "the bot has logged in to Discord too often today, so it waits {} rather than \
                 have its token reset",
                crate::time::in_words(wait)
            );
            sleep(wait).await;
        }
    }

    pub async fn permit(&self) -> Permit<'_> {
        let next = self.next.lock().await;
        sleep_until(*next).await;
        Permit(next)
    }
}
