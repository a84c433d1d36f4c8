//! Delivers the outbox's posts.

use std::sync::Arc;

use matrix_sdk::ruma::{EventId, IdParseError, RoomId, UserId};

use super::bot::Bot;
use super::compose::{self, Envelope};
use super::memos::{self, MessageMeta};
use super::queues::Outgoing;
use super::{answers, direct, edit, errors};
use crate::runtime::{Delivery, Destination, Failure, Receipt, Sender};

pub struct MatrixSender(pub Arc<Bot>);

impl Sender for MatrixSender {
    async fn send(&self, delivery: Delivery) -> Result<Receipt, Failure> {
        let bot = &self.0;
        let (to, rendered) = (&delivery.to, &delivery.rendered);
        let malformed = |error: IdParseError| Failure::Rejected(format!("a bad address: {error}"));
        let (room, thread) = match to {
            Destination::Person(user) => {
                let user = UserId::parse(user).map_err(malformed)?;
                (direct::open(bot, &user, None).await?, None)
            }
            Destination::Place(address) | Destination::NewThread { address, .. } => {
                let room = RoomId::parse(&address.channel).map_err(malformed)?;
                let thread = address.thread.as_ref().map(EventId::parse).transpose();
                let room = bot.joined(&room).ok_or_else(errors::not_in_room)?;
                (room, thread.map_err(malformed)?)
            }
        };
        if room.successor_room().is_some() {
            let reason = "that room was upgraded; invite me to the new one";
            return Err(Failure::Refused(reason.into()));
        }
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
        let message = Some(event.to_string());
        if meta.yes.is_some() || meta.no.is_some() {
            answers::queue(bot, room.room_id(), Outgoing::Reactions(event, meta));
        }
        Ok(Receipt {
            thread,
            message,
            memos,
        })
    }
}
