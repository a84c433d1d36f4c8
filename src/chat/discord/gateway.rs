//! Keeps the gateway connected, and tells the hub whenever it is not.

mod health;
mod session;

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serenity::gateway::GatewayError;
use serenity::http::Route;
use serenity::model::gateway::BotGateway;
use tokio::sync::mpsc::UnboundedSender;
use tokio::time::{MissedTickBehavior, interval, sleep};

use self::health::Health;
use self::session::{Session, ShardEvent};
use super::api::{Api, ApiCall, BACKOFF, WRONG_TOKEN};
use super::incoming::Incoming;
use crate::protocol::Platform;
use crate::runtime::{Hub, Stop};

const CHECK_EVERY: Duration = Duration::from_millis(250);
/// How many of the day's logins we leave unused, since Discord resets the token of a bot that runs
/// out. [`Health::needs_restart`] ends a session before it can use that many.
const SPARE_LOGINS: u64 = 100;

/// Passes on interactions until `stop`, or until Discord rejects the bot permanently.
pub async fn listen(
    api: &Api,
    hub: &Hub,
    interactions: UnboundedSender<Incoming>,
    stop: &Stop,
) -> Result<()> {
    let (mut backoff, mut pause) = (BACKOFF, Duration::ZERO);
    loop {
        let gateway = tokio::select! {
            gateway = async { sleep(pause).await; wait_for_gateway(api).await } => gateway?,
            () = stop.requested() => return Ok(()),
        };
        let mut session = Session::open(&gateway, api.token(), hub, &interactions).await?;
        let mut health = Health::new(gateway.shards.max(1), hub.now());
        let ended = tokio::select! {
            failed = watch(&mut session, &mut health, hub) => Some(failed),
            () = stop.requested() => None,
        };
        let recorded = hub
            .disconnected(Platform::Discord, health.last_seen())
            .await;
        session.close().await;
        recorded.unwrap_or_else(|error| tracing::error!("cannot record an outage: {error:#}"));
        let Some(failed) = ended else { return Ok(()) };
        failed?;
        if health.was_ever_all_up() {
            backoff = BACKOFF;
        }
        pause = backoff.next();
        tracing::warn!(
            "Discord's gateway does not stay connected; starting afresh in {} s",
            pause.as_secs()
        );
    }
}

/// Asks where the gateway is and how many shards it wants, and waits until we may log in.
async fn wait_for_gateway(api: &Api) -> Result<BotGateway> {
    loop {
        let gateway: BotGateway = api.fetch_retrying(ApiCall::get(Route::GatewayBot)).await?;
        ensure_trusted(api, &gateway)?;
        let logins = &gateway.session_start_limit;
        if logins.remaining >= u64::from(gateway.shards) + SPARE_LOGINS.min(logins.total / 2) {
            return Ok(gateway);
        }
        let wait = Duration::from_millis(logins.reset_after).max(Duration::from_secs(1));
        tracing::error!(
            "the bot has logged in to Discord too often today, so it waits {} rather than have \
             its token reset",
            crate::time::in_words(wait)
        );
        sleep(wait).await;
    }
}

pub fn ensure_trusted(api: &Api, gateway: &BotGateway) -> Result<()> {
    ensure!(
        api.hosts.has_gateway_at(&gateway.url),
        "the gateway is said to be at {}, where the token will not be sent: it must be on the \
         host of `api_url`, or else encrypted",
        gateway.url
    );
    Ok(())
}

/// Monitors a session, and returns when it needs a restart. An error is fatal.
async fn watch(session: &mut Session, health: &mut Health, hub: &Hub) -> Result<()> {
    let mut checks = interval(CHECK_EVERY);
    checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut is_connected = false;
    while !health.needs_restart(hub.now()) {
        tokio::select! {
            biased;
            event = session.next_event() => match event {
                ShardEvent::Activity(shard, activity, at) => health.record(shard, activity, at),
                ShardEvent::Ended(GatewayError::InvalidAuthentication) => bail!(WRONG_TOKEN),
                ShardEvent::Ended(error) => bail!("Discord's gateway turns this bot away: {error}"),
                ShardEvent::Crashed => return Ok(()),
            },
            _ = checks.tick() => match session.latencies().await {
                Some(latencies) => health.check(&latencies, hub.now()),
                // The thread may have ended with a reason, which is then the next event.
                None if session.has_event() => {}
                None => return Ok(()),
            },
        }
        // What cannot be recorded now is tried again at the next check.
        if let Err(error) = record_state(health, &mut is_connected, hub).await {
            tracing::error!("cannot record the state of Discord's gateway: {error:#}");
        }
    }
    Ok(())
}

async fn record_state(health: &mut Health, is_connected: &mut bool, hub: &Hub) -> Result<()> {
    if let Some(since) = health.outage_start {
        hub.disconnected(Platform::Discord, since).await?;
        health.outage_start = None;
        if std::mem::take(is_connected) {
            tracing::warn!("the connection to Discord was lost");
        }
    }
    hub.heard(Platform::Discord, health.last_seen());
    if health.is_all_up() && !*is_connected {
        hub.connected(Platform::Discord).await?;
        *is_connected = true;
        tracing::info!("connected to Discord");
    }
    Ok(())
}
