//! Each room's two queues, of updates to handle and of answers to send. Every queue has a task of
//! its own that works through it in order.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::Duration;

use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::ruma::{OwnedEventId, OwnedRoomId, OwnedServerName, OwnedUserId};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::memos::MessageMeta;
use crate::runtime::{RenderedMessage, locked};
use crate::time::Moment;

pub enum RoomUpdate {
    Timeline(Batch),
    /// We were invited, as of this sync token.
    Invited(String),
    /// This room replaces one of ours, as of `token`.
    Upgraded {
        via: OwnedServerName,
        token: String,
    },
    Left,
    /// Signals once all earlier updates have been handled.
    Flush(UnboundedSender<()>),
}

/// The part of a timeline between two sync tokens.
pub struct Batch {
    /// `None` when it is not known where it began.
    pub since: Option<String>,
    pub until: String,
    /// `None` when the sync left some out.
    pub events: Option<Vec<TimelineEvent>>,
    pub received: Moment,
    pub backlog: bool,
}

/// Something to send that does not go through the outbox.
pub enum Outgoing {
    Message {
        rendered: Box<RenderedMessage>,
        asker: Option<Asker>,
        /// Unique to the event that caused it, so that a retry makes no duplicate.
        key: String,
    },
    /// The reactions that stand for a message's buttons.
    Reactions(OwnedEventId, MessageMeta),
}

#[derive(Clone)]
pub struct Asker {
    pub user: OwnedUserId,
    pub event: OwnedEventId,
    pub thread: Option<OwnedEventId>,
}

impl Outgoing {
    pub fn message(message: impl Into<RenderedMessage>, asker: Option<Asker>, key: String) -> Self {
        Self::Message {
            rendered: Box::new(message.into()),
            asker,
            key,
        }
    }
}

/// An answer on its way to its asker's direct chat.
pub struct SecretAnswer {
    pub rendered: Box<RenderedMessage>,
    pub asker: Asker,
    pub asked_in: OwnedRoomId,
    pub key: String,
}

/// By room, or for direct chats by their user. `None` once closed.
pub struct KeyedQueues<T, K = OwnedRoomId>(Mutex<Option<Open<T, K>>>);

struct Open<T, K> {
    queues: HashMap<K, UnboundedSender<T>>,
    tasks: JoinSet<()>,
}

impl<T, K> Default for KeyedQueues<T, K> {
    fn default() -> Self {
        Self(Mutex::new(Some(Open {
            queues: HashMap::new(),
            tasks: JoinSet::new(),
        })))
    }
}

impl<T, K: Clone + Eq + Hash> KeyedQueues<T, K> {
    /// Queues all of `items` before anything else can be queued. A room that has no task, or
    /// whose task has ended, gets one from `start`.
    pub fn push<F: Future<Output = ()> + Send + 'static>(
        &self,
        items: impl IntoIterator<Item = (K, T)>,
        start: impl Fn(K, UnboundedReceiver<T>) -> F,
    ) {
        let mut open = locked(&self.0);
        let Some(Open { queues, tasks }) = &mut *open else {
            return;
        };
        while tasks.try_join_next().is_some() {}
        for (room, item) in items {
            if queues.get(&room).is_none_or(UnboundedSender::is_closed) {
                let (sender, receiver) = unbounded_channel();
                tasks.spawn(start(room.clone(), receiver));
                queues.insert(room.clone(), sender);
            }
            let _ = queues[&room].send(item);
        }
    }

    /// Accepts nothing more, and waits up to `limit` for the tasks to finish.
    pub async fn close(&self, limit: Duration) {
        let open = locked(&self.0).take();
        if let Some(Open { queues, mut tasks }) = open {
            drop(queues);
            let finished = async { while tasks.join_next().await.is_some() {} };
            let _ = timeout(limit, finished).await;
            tasks.shutdown().await;
        }
    }
}
