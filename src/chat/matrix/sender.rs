//! Delivers the outbox's posts.

use std::sync::Arc;

use matrix_sdk::Room;
use matrix_sdk::ruma::events::MessageLikeEventType;
use matrix_sdk::ruma::{EventId, IdParseError, OwnedEventId, RoomId, UserId};

use super::bot::Bot;
use super::compose::{self, Envelope};
use super::memos::{self, MessageMeta};
use super::queues::Outgoing;
use super::{answers, direct, edit, errors};
use crate::protocol::Message;
use crate::runtime::outbox::EditDelivery;
use crate::runtime::{Delivery, Destination, Failure, Receipt, Sender};

pub struct MatrixSender(pub Arc<Bot>);

impl Sender for MatrixSender {
    async fn send(&self, delivery: Delivery) -> Result<Receipt, Failure> {
        let bot = &self.0;
        let (to, rendered) = (&delivery.to, &delivery.rendered);
        let (room, thread) = self.open(to).await?;
        let meta = MessageMeta::of(&rendered.message, thread, None);
        let envelope = Envelope {
            rendered,
            key: &delivery.key,
            meta: &meta,
            reply_to: None,
            notify: true,
        };
        let sent = match delivery.replaces.as_ref().map(EventId::parse) {
            Some(Ok(earlier)) if edit::replace(bot, &room, &earlier, &envelope).await? => {
                Ok(earlier)
            }
            _ => compose::send(bot, &room, envelope).await,
        };
        let event = match sent {
            // The thread's root may have been purged. `Refused` makes the outbox keep the post.
            Err(Failure::Rejected(reason)) if meta.thread.is_some() => {
                return Err(Failure::Refused(reason));
            }
            sent => sent?,
        };

        let now = bot.hub.now();
        let started = matches!(to, Destination::NewThread { .. }).then_some(&event);
        let played_in = started.or(meta.thread.as_ref().filter(|_| meta.game.is_some()));
        let mut memos = vec![meta.memo(&event, now)];
        memos.extend(played_in.map(|root| memos::game_thread(root, now)));
        let thread = started.map(ToString::to_string);
        // Edits count towards the rate limit, so none is spent on an old board.
        let message = rendered.picture.is_none().then(|| event.to_string());
        if meta.yes.is_some() || meta.no.is_some() {
            answers::queue(bot, room.room_id(), Outgoing::Reactions(event, meta));
        }
        Ok(Receipt {
            thread,
            message,
            memos,
        })
    }

    /// Only a change of text is sent, since Matrix has no buttons to remove.
    async fn edit(&self, delivery: EditDelivery) -> Result<(), Failure> {
        let Some(text) = delivery.edit.text else {
            return Ok(());
        };
        let (room, _) = self.open(&delivery.to).await?;
        let original = EventId::parse(&delivery.message).map_err(malformed)?;
        let key = format!("{original}{}", self.0.hub.now().0);
        let envelope = Envelope {
            rendered: &Message::from(text).into(),
            key: &key,
            meta: &MessageMeta::default(),
            reply_to: None,
            notify: false,
        };
        edit::replace(&self.0, &room, &original, &envelope)
            .await
            .map(drop)
    }
}

impl MatrixSender {
    /// The room and the thread to send to, unless it is already known that we may not.
    async fn open(&self, to: &Destination) -> Result<(Room, Option<OwnedEventId>), Failure> {
        let bot = &self.0;
        let address = match to {
            Destination::Person(user) => {
                let user = UserId::parse(user).map_err(malformed)?;
                return Ok((direct::open(bot, &user, false).await?, None));
            }
            Destination::Place(address) | Destination::NewThread { address, .. } => address,
        };
        let room = RoomId::parse(&address.channel).map_err(malformed)?;
        let room = bot.joined(&room).ok_or_else(errors::not_in_room)?;
        if room.successor_room().is_some() {
            let reason = "that room was upgraded; invite me to the new one";
            return Err(Failure::Refused(reason.into()));
        }
        // Asking the homeserver would cost an upload and a share of the rate limit each time.
        let kind = match room.encryption_state().is_encrypted() {
            true => MessageLikeEventType::RoomEncrypted,
            false => MessageLikeEventType::RoomMessage,
        };
        if (room.power_levels().await)
            .is_ok_and(|levels| !levels.user_can_send_message(&bot.id, kind))
        {
            let reason = "I am muted in that room; a moderator can raise my power level";
            return Err(Failure::Refused(reason.into()));
        }
        let thread = address.thread.as_ref().map(EventId::parse).transpose();
        Ok((room, thread.map_err(malformed)?))
    }
}

fn malformed(error: IdParseError) -> Failure {
    Failure::Rejected(format!("a bad address: {error}"))
}
