//! Sends what is not a post: answers, the greeting, and reactions to tap. Each room has a queue of
//! these, so a rate limit delays nothing else. They are best effort, and are not stored.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use matrix_sdk::Room;
use matrix_sdk::ruma::{EventId, OwnedRoomId, RoomId};
use tokio::sync::mpsc::UnboundedReceiver;

use super::bot::Bot;
use super::compose::{self, Envelope};
use super::direct;
use super::errors;
use super::event::{NO, YES};
use super::memos::MessageMeta;
use super::queues::{Asker, Outgoing, SecretAnswer};
use super::retries::Retries;
use crate::protocol::{Message, Text, text};
use crate::runtime::{Failure, RenderedMessage};

/// When a room's queue is longer than this, the oldest entries are dropped.
const MAX_QUEUED: usize = 100;

pub fn queue(bot: &Arc<Bot>, room: &RoomId, outgoing: Outgoing) {
    // Boxed to break the recursive type: the two kinds of task queue work for each other.
    let start = |room, queue| Box::pin(run(Arc::clone(bot), room, queue)) as BoxFuture<'static, ()>;
    bot.outgoing.push([(room.to_owned(), outgoing)], start);
}

async fn run(bot: Arc<Bot>, room: OwnedRoomId, mut queue: UnboundedReceiver<Outgoing>) {
    while let Some(outgoing) = queue.recv().await {
        if queue.len() >= MAX_QUEUED {
            continue;
        }
        let is_about_a_game = match &outgoing {
            Outgoing::Message { rendered, .. } => rendered.message.game.is_some(),
            _ => false,
        };
        let mut retries = Retries::new(&bot, is_about_a_game);
        while let Err(failure) = send(&bot, &room, &outgoing).await {
            if !retries.wait_after(&failure).await {
                tracing::warn!(%room, "an answer was not sent: {failure}");
                break;
            }
        }
    }
}

/// Sends one person's secret answers. A direct chat can take minutes to reach them, so the room in
/// which they asked does not wait for it.
async fn run_secrets(bot: Arc<Bot>, mut secrets: UnboundedReceiver<SecretAnswer>) {
    while let Some(secret) = secrets.recv().await {
        if secrets.len() >= MAX_QUEUED {
            continue;
        }
        let SecretAnswer {
            rendered,
            asker,
            asked_in,
            key,
        } = &secret;
        let tell = |notice: Text, key| {
            queue(
                &bot,
                asked_in,
                Outgoing::message(Message::from(notice), Some(asker.clone()), key),
            );
        };
        let send = || async {
            let chat = direct::open(&bot, &asker.user, true).await?;
            send_message(&bot, &chat, rendered, None, &format!("secret{key}")).await
        };
        let (mut retries, mut has_warned) =
            (Retries::new(&bot, rendered.message.game.is_some()), false);
        let notice = loop {
            let Err(failure) = send().await else {
                break text!(
                    "I've answered in our direct chat. Accept my invitation if you have one."
                );
            };
            if matches!(failure, Failure::Later { .. }) && !std::mem::replace(&mut has_warned, true)
            {
                let notice = text!(
                    "The answer is for you alone, and I can't reach you directly just now. I'll keep trying for a few minutes."
                );
                tell(notice, format!("slow{key}"));
            }
            if !retries.wait_after(&failure).await {
                tracing::warn!("cannot answer {} in a direct chat: {failure}", asker.user);
                break text!(
                    "The answer is for you alone. Start a direct chat with me, and ask again there."
                );
            }
        };
        tell(notice, key.clone());
    }
}

/// Safe to repeat, since each event has a fixed transaction id.
async fn send(bot: &Arc<Bot>, room: &RoomId, outgoing: &Outgoing) -> Result<(), Failure> {
    let room = bot.joined(room).ok_or_else(errors::not_in_room)?;
    let (rendered, asker, key) = match outgoing {
        Outgoing::Reactions(event, meta) => return react(bot, &room, event, meta).await,
        Outgoing::Message {
            rendered,
            asker,
            key,
        } => (rendered, asker.as_ref(), key),
    };
    if let Some(asker) = asker.filter(|_| rendered.message.secret)
        && !direct::is_private_with(bot, &room, &asker.user).await?
    {
        let secret = SecretAnswer {
            rendered: rendered.clone(),
            asker: asker.clone(),
            asked_in: room.room_id().to_owned(),
            key: key.clone(),
        };
        let start =
            |_, secrets| Box::pin(run_secrets(Arc::clone(bot), secrets)) as BoxFuture<'static, ()>;
        bot.secrets.push([(asker.user.clone(), secret)], start);
        return Ok(());
    }
    send_message(bot, &room, rendered, asker, key).await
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
