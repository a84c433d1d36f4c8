//! What the tasks of one session share.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use matrix_sdk::ruma::{OwnedRoomId, OwnedUserId, RoomId};
use matrix_sdk::{Client, Room, RoomState};
use tokio::sync::{Mutex, OwnedMutexGuard, Semaphore, watch};
use tokio::time::Instant;

use super::backlog::BacklogOrder;
use super::memos::Memos;
use super::queues::{KeyedQueues, Outgoing, RoomUpdate, SecretAnswer};
use super::uploads::Uploads;
use crate::config;
use crate::runtime::{Hub, Stop};

/// How many rooms may fetch history at once.
const MAX_FETCHES: usize = 8;

pub struct Bot {
    pub client: Client,
    pub id: OwnedUserId,
    pub config: config::Matrix,
    pub hub: Hub,
    pub memos: Memos,
    pub incoming: KeyedQueues<RoomUpdate>,
    pub backlog_order: BacklogOrder,
    pub outgoing: KeyedQueues<Outgoing>,
    pub secrets: KeyedQueues<SecretAnswer, OwnedUserId>,
    pub uploads: Uploads,
    /// Tells the rooms to take no more commands.
    pub stop: Stop,
    /// Changes whenever room keys arrive.
    pub keys: watch::Sender<()>,
    pub fetches: Semaphore,
    /// Held while a direct chat is made, so that we neither make two nor leave it as empty.
    pub creating_direct_chat: Mutex<()>,
    sending: Mutex<HashMap<OwnedRoomId, Arc<Mutex<()>>>>,
    last_rate_warning: Mutex<Option<Instant>>,
}

impl Bot {
    /// `client` is signed in.
    pub fn new(client: Client, config: config::Matrix, hub: Hub) -> Arc<Self> {
        let id = client.user_id().expect("the client is signed in").into();
        Arc::new(Self {
            client,
            id,
            config,
            memos: Memos(hub.clone()),
            hub,
            incoming: KeyedQueues::default(),
            backlog_order: BacklogOrder::default(),
            outgoing: KeyedQueues::default(),
            secrets: KeyedQueues::default(),
            uploads: Uploads::default(),
            stop: Stop::default(),
            keys: watch::Sender::default(),
            fetches: Semaphore::new(MAX_FETCHES),
            creating_direct_chat: Mutex::default(),
            sending: Mutex::default(),
            last_rate_warning: Mutex::default(),
        })
    }

    pub fn joined(&self, id: &RoomId) -> Option<Room> {
        let room = self.client.get_room(id)?;
        (room.state() == RoomState::Joined).then_some(room)
    }

    /// Held while one message's events are sent. Answers and posts have separate tasks, and a
    /// picture that came under the other's text would seem to belong to it.
    pub async fn lock_sending(&self, room: &RoomId) -> OwnedMutexGuard<()> {
        let lock = Arc::clone(self.sending.lock().await.entry(room.into()).or_default());
        lock.lock_owned().await
    }

    /// Tells the operator how to lift the rate limit, but not for every message.
    pub async fn warn_of_rate_limit(&self) {
        let mut last = self.last_rate_warning.lock().await;
        if last.is_none_or(|last| last.elapsed() > Duration::from_mins(10)) {
            *last = Some(Instant::now());
            tracing::warn!(
                "the homeserver is rate-limiting us, so boards and answers are late. On Synapse, \
                 an admin lifts the limit with POST /_synapse/admin/v1/users/{}/override_ratelimit",
                self.id
            );
        }
    }
}
