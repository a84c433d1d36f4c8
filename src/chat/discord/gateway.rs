//! Keeps the gateway connected, and tells the hub whenever it is not.
//!
//! Events stay JSON, so that a field that we do not need cannot make one unreadable.

mod health;
mod logins;
mod shard;
mod socket;

use std::time::Duration;

use anyhow::Result;
use futures_util::future::join_all;
use serde_json::Value;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::time::{MissedTickBehavior, interval, sleep};

use self::health::Health;
pub use self::logins::GatewayInfo;
use self::logins::Logins;
use self::shard::{Report, Shard};
pub use self::socket::Socket;
use super::api::{Api, BACKOFF};
use crate::protocol::Platform;
use crate::runtime::{Hub, Stop};
use crate::time::Moment;

/// How soon a state that could not be recorded is tried again.
const RECORD_AGAIN_AFTER: Duration = Duration::from_secs(1);

/// One of the gateway's events, as Discord sent it.
pub struct Event {
    pub name: String,
    pub data: Value,
    pub received: Moment,
}

/// Where events go. Each channel closes when [`listen`] returns.
pub struct Listeners {
    pub interactions: UnboundedSender<Event>,
    pub others: UnboundedSender<Event>,
}

/// Passes on events until `stop`, or until Discord rejects the bot permanently.
pub async fn listen(api: &Api, hub: &Hub, listeners: Listeners, stop: &Stop) -> Result<()> {
    let logins = Logins::new(api);
    let (mut backoff, mut pause) = (BACKOFF, Duration::ZERO);
    loop {
        let gateway = tokio::select! {
            gateway = async { sleep(pause).await; logins.gateway_info().await } => gateway?,
            () = stop.requested() => return Ok(()),
        };
        let (closing, (reporter, reports)) = (Stop::default(), mpsc::unbounded_channel());
        let shard = |id| Shard {
            id,
            gateway: &gateway,
            api,
            hub,
            logins: &logins,
            listeners: &listeners,
            reporter: &reporter,
            closing: &closing,
        };
        let mut health = Health::new(gateway.shards, hub.now());
        let shards = join_all((0..gateway.shards.get()).map(|id| shard(id).run()));
        let (_, ended) = tokio::join!(shards, async {
            let ended = tokio::select! {
                ended = watch(reports, &mut health, hub) => Some(ended),
                () = stop.requested() => None,
            };
            let recorded = hub.disconnected(Platform::Discord, health.last_seen());
            if let Err(error) = recorded.await {
                tracing::error!("cannot record an outage: {error:#}");
            }
            closing.request();
            ended
        });
        let Some(ended) = ended else { return Ok(()) };
        ended?;
        if health.was_ever_all_up {
            backoff = BACKOFF;
        }
        pause = backoff.next();
        tracing::warn!(
            "Discord wants another number of shards; starting afresh in {} s",
            pause.as_secs()
        );
    }
}

/// Follows the shards' reports, and returns when all must start afresh. An error is fatal.
async fn watch(
    mut reports: UnboundedReceiver<Report>,
    health: &mut Health,
    hub: &Hub,
) -> Result<()> {
    let mut retries = interval(RECORD_AGAIN_AFTER);
    retries.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut is_connected = false;
    loop {
        tokio::select! {
            Some(report) = reports.recv() => match report {
                Report::Alive(shard, at) => health.mark_alive(shard, at),
                Report::Down(shard) => health.mark_down(shard),
                Report::Ended(result) => return result,
            },
            _ = retries.tick() => {}
        }
        if let Err(error) = record_state(health, &mut is_connected, hub).await {
            tracing::error!("cannot record the state of Discord's gateway: {error:#}");
        }
    }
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
