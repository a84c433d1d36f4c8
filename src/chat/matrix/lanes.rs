//! A queue for each room, with a task of its own that works through it in order.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::ruma::{OwnedEventId, OwnedRoomId, OwnedServerName, OwnedUserId};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::notes::Gist;
use super::reading::Event;
use crate::protocol::{Message, Text};
use crate::runtime::RenderedMessage;
use crate::time::Moment;

pub enum Order {
    Read(Batch),
    /// We were invited, by the time of this sync token.
    Invited(String),
    /// This room replaces one of ours, as of `token`.
    Follow {
        via: OwnedServerName,
        token: String,
    },
    Left,
    /// Says when all earlier orders have been carried out.
    Mark(UnboundedSender<()>),
}

/// A stretch of the timeline between two sync tokens.
pub struct Batch {
    /// `None` when it is not known where the stretch began.
    pub since: Option<String>,
    pub until: String,
    /// `None` when the sync did not bring them all.
    pub events: Option<Vec<TimelineEvent>>,
    pub received: Moment,
    pub backlog: bool,
}

pub enum Utterance {
    Message {
        rendered: Box<RenderedMessage>,
        asker: Option<Asker>,
        /// Unique to what caused it.
        key: String,
    },
    /// The reactions that stand for a message's buttons.
    LastSeen(OwnedEventId, Gist),
}

pub struct Asker {
    pub user: OwnedUserId,
    pub event: OwnedEventId,
    pub thread: Option<OwnedEventId>,
}

impl Utterance {
    pub fn answer(rendered: RenderedMessage, asker: Asker, key: String) -> Self {
        Self::Message {
            rendered: Box::new(rendered),
            asker: Some(asker),
            key,
        }
    }

    pub fn reply(text: Text, to: &Event) -> Self {
        let asker = Asker {
            user: to.sender.clone(),
            event: to.id.clone(),
            thread: to.thread.clone(),
        };
        Self::answer(Message::from(text).into(), asker, format!("re{}", to.id))
    }

    pub fn remark(text: Text, key: String) -> Self {
        Self::Message {
            rendered: Box::new(Message::from(text).into()),
            asker: None,
            key,
        }
    }
}

/// `None` once closed.
pub struct Lanes<T>(Mutex<Option<Open<T>>>);

struct Open<T> {
    queues: HashMap<OwnedRoomId, UnboundedSender<T>>,
    tasks: JoinSet<()>,
}

impl<T> Default for Lanes<T> {
    fn default() -> Self {
        Self(Mutex::new(Some(Open {
            queues: HashMap::new(),
            tasks: JoinSet::new(),
        })))
    }
}

impl<T> Lanes<T> {
    /// Queues all of `items` before anything else can be queued. A room that has no task, or
    /// whose task has ended, gets one from `start`.
    pub fn push<F: Future<Output = ()> + Send + 'static>(
        &self,
        items: impl IntoIterator<Item = (OwnedRoomId, T)>,
        start: impl Fn(OwnedRoomId, UnboundedReceiver<T>) -> F,
    ) {
        let mut open = self.0.lock().unwrap_or_else(PoisonError::into_inner);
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

    /// Takes nothing more, and gives the tasks `patience` to finish.
    pub async fn close(&self, patience: Duration) {
        let open = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(Open { queues, mut tasks }) = open {
            drop(queues);
            let finished = async { while tasks.join_next().await.is_some() {} };
            let _ = timeout(patience, finished).await;
            tasks.shutdown().await;
        }
    }
}
