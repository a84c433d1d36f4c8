//! The sync loop. It queues each room's updates, and reports whether we are connected so that
//! clocks pause while we are not.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use matrix_sdk::RoomState;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::ruma::api::client::filter::{Filter, FilterDefinition, RoomEventFilter};
use matrix_sdk::ruma::{OwnedRoomId, uint};
use matrix_sdk::sync::SyncResponse;
use tokio::sync::mpsc::unbounded_channel;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::bot::Bot;
use super::errors::{self, BACKOFF, Revoked};
use super::queues::{Batch, RoomUpdate};
use super::room;
use crate::protocol::Platform;
use crate::runtime::Stop;
use crate::time::Moment;

/// How long the homeserver may hold a sync when nothing happens.
const POLL_TIMEOUT: Duration = Duration::from_secs(10);
/// A sync that takes longer than this stops the clocks, though it may yet succeed.
const SLOW_SYNC: Duration = Duration::from_secs(15);
/// When no room has caught up for this long, those that remain are taken to be broken.
const CATCH_UP_TIMEOUT: Duration = Duration::from_secs(60);

pub fn settings(wait: bool) -> SyncSettings {
    let mut filter = FilterDefinition::with_lazy_loading();
    filter.presence = Filter::ignore_all();
    filter.room.ephemeral = RoomEventFilter::ignore_all();
    filter.room.timeline.limit = Some(uint!(20));
    let settings = SyncSettings::new().filter(filter.into());
    settings.timeout(if wait { POLL_TIMEOUT } else { Duration::ZERO })
}

/// Syncs until `stop`, or until the homeserver ends the session.
pub async fn run(bot: &Arc<Bot>, stop: &Stop) -> Option<Revoked> {
    let mut connection = Connection {
        bot,
        last_seen: bot.hub.now(),
        up: false,
        catching_up: JoinSet::new(),
    };
    let revoked = tokio::select! {
        revoked = connection.listen() => Some(revoked),
        () = announce_keys(bot) => None,
        () = stop.requested() => None,
    };
    connection.mark_down().await;
    revoked
}

/// Wakes the rooms whenever room keys arrive. It never returns.
async fn announce_keys(bot: &Bot) {
    if let Some(keys) = bot.client.encryption().room_keys_received_stream().await {
        let mut keys = pin!(keys);
        while keys.next().await.is_some() {
            bot.keys.send_replace(());
        }
    }
    std::future::pending().await
}

struct Connection<'a> {
    bot: &'a Arc<Bot>,
    /// When the homeserver last answered.
    last_seen: Moment,
    up: bool,
    catching_up: JoinSet<()>,
}

impl Connection<'_> {
    async fn listen(&mut self) -> Revoked {
        let bot = self.bot;
        let mut backoff = BACKOFF;
        // The token up to which every room's updates have been queued.
        let mut since = None;
        loop {
            let mut sync = Box::pin(bot.client.sync_once(settings(self.up)));
            let synced = match timeout(SLOW_SYNC, &mut sync).await {
                Ok(synced) => synced,
                Err(_) => {
                    tracing::warn!("the Matrix homeserver is slow to answer; clocks are paused");
                    self.mark_down().await;
                    sync.await
                }
            };
            let error = match synced {
                Ok(response) => {
                    let since = since.replace(response.next_batch.clone());
                    self.queue_updates(response, since);
                    backoff = BACKOFF;
                    continue;
                }
                Err(error) => error,
            };
            if let Some(revoked) = errors::revoked(&error) {
                return revoked;
            }
            tracing::warn!(
                "cannot sync with the Matrix homeserver; clocks are paused, and we keep trying: {}",
                errors::cause(&error)
            );
            self.mark_down().await;
            if !matches!(error, matrix_sdk::Error::Http(_)) {
                // The SDK may have moved past a response that we never saw.
                since = None;
            }
            tokio::time::sleep(errors::rate_limit(&error).unwrap_or_default()).await;
            backoff.wait().await;
        }
    }

    /// Hands each room its updates. The first response after an outage starts the catching up.
    fn queue_updates(&mut self, response: SyncResponse, since: Option<String>) {
        let bot = self.bot;
        self.last_seen = bot.hub.now();
        let updates = self.updates(response, since);
        for (room, update) in &updates {
            if !self.up && matches!(update, RoomUpdate::Timeline(_)) {
                bot.backlog_order.enter(room);
            }
        }
        room::queue(bot, updates);
        bot.hub.heard(Platform::Matrix, self.last_seen);
        if !std::mem::replace(&mut self.up, true) {
            self.catching_up.spawn(catch_up(Arc::clone(bot)));
        }
    }

    /// With no `since`, anything may have been missed, so every room fetches its own history.
    fn updates(
        &self,
        response: SyncResponse,
        since: Option<String>,
    ) -> Vec<(OwnedRoomId, RoomUpdate)> {
        let (client, rooms) = (&self.bot.client, response.rooms);
        let batch = |events| {
            RoomUpdate::Timeline(Batch {
                since: since.clone(),
                until: response.next_batch.clone(),
                events,
                received: self.last_seen,
                backlog: !self.up,
            })
        };
        let invited = || RoomUpdate::Invited(response.next_batch.clone());
        let mut updates = Vec::new();
        if since.is_none() {
            for room in client.rooms() {
                let update = match room.state() {
                    RoomState::Joined => batch(None),
                    RoomState::Invited => invited(),
                    _ => RoomUpdate::Left,
                };
                updates.push((room.room_id().to_owned(), update));
            }
            return updates;
        }
        updates.extend(rooms.left.into_keys().map(|id| (id, RoomUpdate::Left)));
        updates.extend(rooms.invited.into_keys().map(|id| (id, invited())));
        for (id, update) in rooms.joined {
            let timeline = update.timeline;
            if timeline.limited {
                updates.push((id, batch(None)));
            } else if !timeline.events.is_empty() {
                updates.push((id, batch(Some(timeline.events))));
            }
        }
        updates
    }

    async fn mark_down(&mut self) {
        self.up = false;
        self.catching_up.shutdown().await;
        let recorded = self.bot.hub.disconnected(Platform::Matrix, self.last_seen);
        if let Err(error) = recorded.await {
            tracing::error!("cannot pause the clocks: {error:#}");
        }
    }
}

/// Starts the clocks once every room has worked through its queue.
async fn catch_up(bot: Arc<Bot>) {
    let (done, mut finished) = unbounded_channel();
    let rooms = bot.client.joined_rooms();
    let flushes = rooms
        .iter()
        .map(move |room| (room.room_id().to_owned(), RoomUpdate::Flush(done.clone())));
    room::queue(&bot, flushes);
    loop {
        match timeout(CATCH_UP_TIMEOUT, finished.recv()).await {
            Ok(Some(())) => {}
            Ok(None) => break,
            Err(_) => {
                tracing::warn!("some Matrix rooms have not caught up, and are not waited for");
                break;
            }
        }
    }
    let mut backoff = BACKOFF;
    while let Err(error) = bot.hub.connected(Platform::Matrix).await {
        tracing::error!("cannot start the clocks: {error:#}");
        backoff.wait().await;
    }
    tracing::info!(rooms = rooms.len(), "connected to Matrix and caught up");
}
