//! The loop that listens to the homeserver, hands each room its news, and tells the clocks
//! whether players can reach us.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::ruma::api::client::filter::{Filter, FilterDefinition, RoomEventFilter};
use matrix_sdk::ruma::{OwnedRoomId, uint};
use matrix_sdk::sync::SyncResponse;
use tokio::sync::mpsc::unbounded_channel;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::bot::Bot;
use super::lanes::{Batch, Order};
use super::room;
use super::trouble::{self, BACKOFF, Revoked};
use crate::protocol::Platform;
use crate::runtime::Stop;
use crate::time::Moment;

/// How long the homeserver may hold a sync when nothing happens.
const POLL: Duration = Duration::from_secs(10);
/// A sync that takes longer than this stops the clocks, though it may yet succeed.
const OVERDUE: Duration = Duration::from_secs(15);
/// When no room has caught up for this long, those that remain are taken to be broken.
const STUCK: Duration = Duration::from_secs(60);

pub fn settings(wait: bool) -> SyncSettings {
    let mut filter = FilterDefinition::with_lazy_loading();
    filter.presence = Filter::ignore_all();
    filter.room.ephemeral = RoomEventFilter::ignore_all();
    filter.room.timeline.limit = Some(uint!(20));
    let settings = SyncSettings::new().filter(filter.into());
    settings.timeout(if wait { POLL } else { Duration::ZERO })
}

/// Syncs until `stop`, or until the homeserver ends the session.
pub async fn follow(bot: &Arc<Bot>, stop: &Stop) -> Option<Revoked> {
    let mut link = Link {
        bot,
        heard: bot.hub.now(),
        up: false,
        catching_up: JoinSet::new(),
    };
    let revoked = tokio::select! {
        revoked = link.listen() => Some(revoked),
        () = announce_keys(bot) => None,
        () = stop.requested() => None,
    };
    link.lose().await;
    revoked
}

/// Never ends.
async fn announce_keys(bot: &Bot) {
    if let Some(keys) = bot.client.encryption().room_keys_received_stream().await {
        let mut keys = pin!(keys);
        while keys.next().await.is_some() {
            bot.keys.send_replace(());
        }
    }
    std::future::pending().await
}

struct Link<'a> {
    bot: &'a Arc<Bot>,
    /// When the homeserver last answered.
    heard: Moment,
    up: bool,
    catching_up: JoinSet<()>,
}

impl Link<'_> {
    async fn listen(&mut self) -> Revoked {
        let bot = self.bot;
        let mut backoff = BACKOFF;
        // The token up to which every room has been told of everything.
        let mut since = None;
        loop {
            let mut sync = Box::pin(bot.client.sync_once(settings(self.up)));
            let synced = match timeout(OVERDUE, &mut sync).await {
                Ok(synced) => synced,
                Err(_) => {
                    tracing::warn!("the Matrix homeserver is slow to answer; clocks are paused");
                    self.lose().await;
                    sync.await
                }
            };
            let error = match synced {
                Ok(response) => {
                    self.heard = bot.hub.now();
                    let since = since.replace(response.next_batch.clone());
                    let orders = self.orders(response, since);
                    for (room, order) in &orders {
                        if !self.up && matches!(order, Order::Read(_)) {
                            bot.turnstile.enter(room);
                        }
                    }
                    room::order(bot, orders);
                    bot.hub.heard(Platform::Matrix, self.heard);
                    if !std::mem::replace(&mut self.up, true) {
                        self.catching_up.spawn(catch_up(Arc::clone(bot)));
                    }
                    backoff = BACKOFF;
                    continue;
                }
                Err(error) => error,
            };
            if let Some(revoked) = trouble::revoked(&error) {
                return revoked;
            }
            tracing::warn!(
                "cannot sync with the Matrix homeserver; clocks are paused, and we keep trying: {}",
                trouble::cause(&error)
            );
            self.lose().await;
            if !matches!(error, matrix_sdk::Error::Http(_)) {
                // The SDK may have moved past a response that we never saw.
                since = None;
            }
            tokio::time::sleep(trouble::rate_limit(&error).unwrap_or_default()).await;
            backoff.wait().await;
        }
    }

    /// With no `since`, anything may have been missed, so every room is told to look for itself.
    fn orders(&self, response: SyncResponse, since: Option<String>) -> Vec<(OwnedRoomId, Order)> {
        let (client, news) = (&self.bot.client, response.rooms);
        let batch = |events| {
            Order::Read(Batch {
                since: since.clone(),
                until: response.next_batch.clone(),
                events,
                received: self.heard,
                backlog: !self.up,
            })
        };
        let invited = || Order::Invited(response.next_batch.clone());
        let mut orders = Vec::new();
        if since.is_none() {
            let id = |room: matrix_sdk::Room| room.room_id().to_owned();
            for room in client.rooms() {
                orders.push(match room.state() {
                    matrix_sdk::RoomState::Joined => (id(room), batch(None)),
                    matrix_sdk::RoomState::Invited => (id(room), invited()),
                    _ => (id(room), Order::Left),
                });
            }
            return orders;
        }
        orders.extend(news.left.into_keys().map(|id| (id, Order::Left)));
        orders.extend(news.invited.into_keys().map(|id| (id, invited())));
        for (id, update) in news.joined {
            let timeline = update.timeline;
            if timeline.limited {
                orders.push((id, batch(None)));
            } else if !timeline.events.is_empty() {
                orders.push((id, batch(Some(timeline.events))));
            }
        }
        orders
    }

    async fn lose(&mut self) {
        self.up = false;
        self.catching_up.shutdown().await;
        let noted = self.bot.hub.disconnected(Platform::Matrix, self.heard);
        if let Err(error) = noted.await {
            tracing::error!("cannot pause the clocks: {error:#}");
        }
    }
}

/// Starts the clocks once every room has worked through what it has been given.
async fn catch_up(bot: Arc<Bot>) {
    let (done, mut finished) = unbounded_channel();
    let rooms = bot.client.joined_rooms();
    let marks = rooms
        .iter()
        .map(move |room| (room.room_id().to_owned(), Order::Mark(done.clone())));
    room::order(&bot, marks);
    loop {
        match timeout(STUCK, finished.recv()).await {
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
