//! What we say that is not a post: answers, the hello, and reactions to tap. Each room has a queue
//! of these, so a rate limit delays them and nothing else. Losing one loses nothing.

use std::sync::Arc;
use std::time::Duration;

use matrix_sdk::Room;
use matrix_sdk::ruma::{OwnedEventId, OwnedRoomId, RoomId};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep};

use super::bot::Bot;
use super::compose::{self, Envelope};
use super::direct;
use super::lanes::{Asker, Utterance};
use super::notes::Gist;
use super::reading::{NO, YES};
use super::trouble::{self, BACKOFF};
use crate::protocol::{Message, text};
use crate::runtime::{Failure, RenderedMessage};

/// After this long, whoever asked has stopped waiting.
const STALE: Duration = Duration::from_mins(5);
/// A room's queue past this is a flood, of which the oldest is dropped.
const LONGEST_QUEUE: usize = 100;

pub fn say(bot: &Arc<Bot>, room: &RoomId, utterance: Utterance) {
    let start = |room, queue| speak(Arc::clone(bot), room, queue);
    bot.voices.push([(room.to_owned(), utterance)], start);
}

async fn speak(bot: Arc<Bot>, room: OwnedRoomId, mut queue: UnboundedReceiver<Utterance>) {
    while let Some(utterance) = queue.recv().await {
        if queue.len() >= LONGEST_QUEUE {
            continue;
        }
        let (started, mut backoff) = (Instant::now(), BACKOFF);
        while let Err(failure) = utter(&bot, &room, &utterance).await {
            match failure {
                Failure::Later { wait, .. } if started.elapsed() < STALE => match wait {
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

/// Safe to repeat, thanks to its keys.
async fn utter(bot: &Bot, room: &RoomId, utterance: &Utterance) -> Result<(), Failure> {
    let room = bot.joined(room).ok_or_else(trouble::not_in_room)?;
    let (rendered, asker, key) = match utterance {
        Utterance::LastSeen(event, gist) => return seed(bot, &room, event, gist).await,
        Utterance::Message {
            rendered,
            asker,
            key,
        } => (rendered, asker.as_ref(), key),
    };
    let Some(user) = asker.map(|it| &it.user).filter(|_| rendered.message.secret) else {
        return tell(bot, &room, rendered, asker, key).await;
    };
    let told = match direct::open(bot, user, Some(room.room_id())).await {
        Ok(chat) if chat.room_id() == room.room_id() => {
            return tell(bot, &room, rendered, asker, key).await;
        }
        Ok(chat) => tell(bot, &chat, rendered, None, &format!("secret{key}")).await,
        Err(failure) => Err(failure),
    };
    let pointer = match told {
        Ok(()) => text!("I've answered in our direct chat. Accept my invitation if you have one."),
        Err(later @ Failure::Later { .. }) => return Err(later),
        Err(failure) => {
            tracing::warn!("cannot answer {user} in a direct chat: {failure}");
            text!("The answer is for you alone. Start a direct chat with me, and ask again there.")
        }
    };
    tell(bot, &room, &Message::from(pointer).into(), asker, key).await
}

async fn tell(
    bot: &Bot,
    room: &Room,
    rendered: &RenderedMessage,
    asker: Option<&Asker>,
    key: &str,
) -> Result<(), Failure> {
    let thread = asker.and_then(|asker| asker.thread.clone());
    let gist = Gist::of(&rendered.message, thread, asker.map(|it| it.user.clone()));
    let envelope = Envelope {
        rendered,
        key,
        gist: &gist,
        reply_to: asker.map(|asker| &asker.event),
        loud: false,
    };
    let event = compose::send(bot, room, envelope).await?;
    seed(bot, room, &event, &gist).await
}

async fn seed(bot: &Bot, room: &Room, event: &OwnedEventId, gist: &Gist) -> Result<(), Failure> {
    if gist.yes.is_some() {
        compose::react(bot, room, event, YES).await?;
    }
    if gist.no.is_some() {
        compose::react(bot, room, event, NO).await?;
    }
    Ok(())
}
