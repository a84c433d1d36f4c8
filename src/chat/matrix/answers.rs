//! Sends what is not a post: answers, the greeting, and reactions to tap. Each room has a queue of
//! these, so a rate limit delays nothing else. They are best effort, and are not stored.

use std::sync::Arc;
use std::time::Duration;

use matrix_sdk::Room;
use matrix_sdk::ruma::{EventId, OwnedRoomId, RoomId};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep};

use super::bot::Bot;
use super::compose::{self, Envelope};
use super::direct;
use super::errors::{self, BACKOFF};
use super::event::{NO, YES};
use super::memos::MessageMeta;
use super::queues::{Asker, Outgoing};
use crate::protocol::{Message, text};
use crate::runtime::{Failure, RenderedMessage};

/// After this long, whoever asked has stopped waiting.
const GIVE_UP_AFTER: Duration = Duration::from_mins(5);
/// When a room's queue is longer than this, the oldest entries are dropped.
const MAX_QUEUED: usize = 100;

pub fn queue(bot: &Arc<Bot>, room: &RoomId, outgoing: Outgoing) {
    let start = |room, queue| run(Arc::clone(bot), room, queue);
    bot.outgoing.push([(room.to_owned(), outgoing)], start);
}

async fn run(bot: Arc<Bot>, room: OwnedRoomId, mut queue: UnboundedReceiver<Outgoing>) {
    while let Some(outgoing) = queue.recv().await {
        if queue.len() >= MAX_QUEUED {
            continue;
        }
        let (started, mut backoff) = (Instant::now(), BACKOFF);
        while let Err(failure) = send(&bot, &room, &outgoing).await {
            match failure {
                Failure::Later { wait, .. } if started.elapsed() < GIVE_UP_AFTER => match wait {
                    Some(wait) => sleep(wait).await,
                    None => backoff.wait().await,
                },
                failure => {
                    tracing::warn!(%room, "an answer was not sent: {failure}");
                    break;
                }
            }
        }
    }
}

/// Safe to repeat, since each event has a fixed transaction id.
async fn send(bot: &Bot, room: &RoomId, outgoing: &Outgoing) -> Result<(), Failure> {
    let room = bot.joined(room).ok_or_else(errors::not_in_room)?;
    let (rendered, asker, key) = match outgoing {
        Outgoing::Reactions(event, meta) => return react(bot, &room, event, meta).await,
        Outgoing::Message {
            rendered,
            asker,
            key,
        } => (rendered, asker.as_ref(), key),
    };
    let Some(user) = asker.map(|it| &it.user).filter(|_| rendered.message.secret) else {
        return send_message(bot, &room, rendered, asker, key).await;
    };
    let sent = match direct::open(bot, user, Some(room.room_id())).await {
        Ok(chat) if chat.room_id() == room.room_id() => {
            return send_message(bot, &room, rendered, asker, key).await;
        }
        Ok(chat) => send_message(bot, &chat, rendered, None, &format!("secret{key}")).await,
        Err(failure) => Err(failure),
    };
    let notice = match sent {
        Ok(()) => text!("I've answered in our direct chat. Accept my invitation if you have one."),
        Err(later @ Failure::Later { .. }) => return Err(later),
        Err(failure) => {
            tracing::warn!("cannot answer {user} in a direct chat: {failure}");
            text!("The answer is for you alone. Start a direct chat with me, and ask again there.")
        }
    };
    send_message(bot, &room, &Message::from(notice).into(), asker, key).await
}

async fn send_message(
    bot: &Bot,
    room: &Room,
    rendered: &RenderedMessage,
    asker: Option<&Asker>,
    key: &str,
) -> Result<(), Failure> {
    let thread = asker.and_then(|asker| asker.thread.clone());
    let meta = MessageMeta::of(&rendered.message, thread, asker.map(|it| it.user.clone()));
    let envelope = Envelope {
        rendered,
        key,
        meta: &meta,
        reply_to: asker.map(|asker| &asker.event),
        notify: false,
    };
    let event = compose::send(bot, room, envelope).await?;
    react(bot, room, &event, &meta).await
}

async fn react(bot: &Bot, room: &Room, event: &EventId, meta: &MessageMeta) -> Result<(), Failure> {
    if meta.yes.is_some() {
        compose::react(bot, room, event, YES).await?;
    }
    if meta.no.is_some() {
        compose::react(bot, room, event, NO).await?;
    }
    Ok(())
}
