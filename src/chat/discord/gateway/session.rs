//! serenity's shards, on a thread of their own.
//!
//! serenity spawns a task for each event. On one thread those run in the order of arrival, and
//! ending the thread ends every task that serenity has left behind.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures_util::StreamExt;
use serenity::client::{Context, RawEventHandler};
use serenity::gateway::{ConnectionStage, GatewayError, ShardManager, ShardManagerOptions};
use serenity::http::Http;
use serenity::model::event::Event;
use serenity::model::gateway::{BotGateway, GatewayIntents};
use tokio::runtime::{Builder, Handle};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender, WeakUnboundedSender};
use tokio::sync::{Mutex, oneshot};
use tokio::time::timeout;

use super::health::{Activity, Latencies};
use crate::chat::discord::incoming::{self, Incoming};
use crate::config::Secret;
use crate::runtime::Hub;
use crate::time::Moment;

/// After some close codes, 4010 and 4011 among them, serenity spins on the dead socket until its
/// next heartbeat and reports nothing. We detect that by its thread not responding for this long.
const STUCK_AFTER: Duration = Duration::from_secs(5);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// An interaction that arrives later than this is a replay from while we were disconnected.
const REPLAYED_AFTER: Duration = Duration::from_secs(3);

pub struct Session {
    manager: Arc<ShardManager>,
    thread: Handle,
    events: UnboundedReceiver<ShardEvent>,
    /// Dropping this ends the thread.
    _alive: oneshot::Sender<()>,
}

pub enum ShardEvent {
    Activity(u32, Activity, Moment),
    /// Discord closed the connection with a code that forbids reconnecting.
    Ended(GatewayError),
    Crashed,
}

impl Session {
    /// The shards are started directly, as serenity's `Client` would choose a gateway for itself
    /// and falls back to Discord's own.
    pub async fn open(
        gateway: &BotGateway,
        token: &Secret,
        hub: &Hub,
        interactions: &UnboundedSender<Incoming>,
    ) -> Result<Self> {
        let (sender, events) = mpsc::unbounded_channel();
        let listener = Listener {
            hub: hub.clone(),
            interactions: interactions.downgrade(),
            events: sender.clone(),
        };
        let options = ShardManagerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: vec![Arc::new(listener)],
            shard_index: 0,
            shard_init: gateway.shards.max(1),
            shard_total: gateway.shards.max(1),
            ws_url: Arc::new(Mutex::new(gateway.url.clone())),
            // The shards only read the token from it.
            http: Arc::new(Http::new(token.expose())),
            // Interactions need no intent.
            intents: GatewayIntents::empty(),
            presence: None,
        };

        let ((opened, handles), (alive, dropped)) = (oneshot::channel(), oneshot::channel::<()>());
        let run = async move {
            let (manager, mut ends) = ShardManager::new(options);
            if manager.initialize().is_err() || opened.send((manager, Handle::current())).is_err() {
                return;
            }
            tokio::select! {
                Some(Err(error)) = ends.next() => drop(sender.send(ShardEvent::Ended(error))),
                _ = dropped => {}
            }
        };
        let thread = std::thread::Builder::new().name("discord".into());
        thread.spawn(
            move || match Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => runtime.block_on(run),
                Err(error) => tracing::error!("cannot start the gateway's thread: {error}"),
            },
        )?;
        let (manager, thread) = handles.await?;
        Ok(Self {
            manager,
            thread,
            events,
            _alive: alive,
        })
    }

    pub async fn next_event(&mut self) -> ShardEvent {
        self.events.recv().await.unwrap_or(ShardEvent::Crashed)
    }

    pub fn has_event(&self) -> bool {
        !self.events.is_empty()
    }

    /// `None` if the thread is stuck or gone.
    pub async fn latencies(&self) -> Option<Latencies> {
        let runners = Arc::clone(&self.manager.runners);
        let latencies = self.thread.spawn(async move {
            (runners.lock().await.iter())
                .filter(|(_, runner)| runner.stage == ConnectionStage::Connected)
                .map(|(id, runner)| (id.0, runner.latency))
                .collect()
        });
        timeout(STUCK_AFTER, latencies).await.ok()?.ok()
    }

    /// Closes the sockets cleanly if that is quick, so that the bot shows as offline at once.
    pub async fn close(self) {
        let _ = timeout(CLOSE_TIMEOUT, self.manager.shutdown_all()).await;
    }
}

struct Listener {
    hub: Hub,
    /// Weak, so that the queue ends when we stop listening even if this thread lingers.
    interactions: WeakUnboundedSender<Incoming>,
    events: UnboundedSender<ShardEvent>,
}

#[serenity::async_trait]
impl RawEventHandler for Listener {
    async fn raw_event(&self, context: Context, event: Event) {
        let now = self.hub.now();
        let activity = match event {
            Event::Ready(_) => Activity::LoggedIn,
            Event::Resumed(_) => Activity::Resumed,
            Event::InteractionCreate(event) => {
                let incoming = incoming::read(&event.interaction, now);
                if let Some((interactions, incoming)) = self.interactions.upgrade().zip(incoming) {
                    let _ = interactions.send(incoming);
                }
                let created = event.interaction.id().created_at().unix_timestamp();
                if now.since(Moment(created.saturating_mul(1000))) > REPLAYED_AFTER {
                    return;
                }
                Activity::Event
            }
            Event::Unknown(event) if event.kind == "INTERACTION_CREATE" => {
                return tracing::error!(
                    "Discord sent a command in a form that this version cannot read"
                );
            }
            _ => return,
        };
        let event = ShardEvent::Activity(context.shard_id.0, activity, now);
        let _ = self.events.send(event);
    }
}
