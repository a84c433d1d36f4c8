//! One try at delivering a post, and the record of what came of it.

use anyhow::Result;

use super::{
    Delivery, Destination, Failure, QueuedPost, Receipt, Sender, parking, remove, tracked,
};
use crate::db::Sql;
use crate::identity::{Place, PlaceKind};
use crate::protocol::{Message, Platform, Topic};
use crate::runtime::writer::Durability;
use crate::runtime::{Context, Hub, RenderedMessage, memos};

/// A post that its platform has taken.
#[derive(Clone)]
pub struct Sent {
    receipt: Receipt,
    /// Its thread refused it, and the channel took it instead.
    left_thread: bool,
}

impl Hub {
    /// Delivers all that waits for `platform`, one post at a time, the oldest first.
    pub async fn deliver_now(&self, platform: Platform, sender: &impl Sender) -> Result<()> {
        let first = move |cx: &Context| QueuedPost::first_on(cx.db, platform);
        while let Some(post) = self.read(first).await? {
            self.attempt(post, sender).await??;
        }
        Ok(())
    }

    /// The inner error is a reason to try again.
    pub(super) async fn attempt(
        &self,
        post: QueuedPost,
        sender: &impl Sender,
    ) -> Result<Result<(), Failure>> {
        let id = post.id;
        let sent = match self.shared.unrecorded.take(id) {
            Some(sent) => Ok(sent),
            None => self.send(&post, sender).await,
        };
        let sent = match sent {
            Ok(sent) => sent,
            Err(failure) => return self.give_up_or_retry(post, failure).await,
        };
        let kept = sent.clone();
        let write = move |cx: &Context| record(cx, post, sent);
        let recorded = self.writer.write_as(Durability::Unsynced, write).await;
        if recorded.is_err() {
            self.shared.unrecorded.keep(id, kept);
        }
        recorded.map(Ok)
    }

    async fn send(&self, post: &QueuedPost, sender: &impl Sender) -> Result<Sent, Failure> {
        let unreadable = |error| Failure::Rejected(format!("it cannot be read: {error}"));
        let message = post.message.as_ref().map_err(unreadable)?;
        let (place, slot) = (&post.place, post.slot.as_ref());
        let replaces = slot.and_then(|slot| slot.message_to_edit.clone());
        if slot.is_some_and(|slot| slot.is_overtaken) && place.parked.is_none() {
            let receipt = Receipt {
                message: replaces,
                ..Receipt::default()
            };
            return Ok(Sent {
                receipt,
                left_thread: false,
            });
        }
        let mut message = message.clone();
        if message.board.as_ref().is_some_and(|it| it.starts_clock) {
            message.text.postpone(self.now().since(post.created));
        }
        let rendered = RenderedMessage::draw(&self.shared.renderer, message).await;
        let delivery = |to| Delivery {
            to,
            key: post.key.clone(),
            rendered: rendered.clone(),
            replaces: replaces.clone(),
        };
        let is_our_thread = place.kind == PlaceKind::Ours && place.address.thread.is_some();
        let (receipt, left_thread) = match sender.send(delivery(Destination::of(place))).await {
            // The thread is given up only if the channel takes the post, since a mute closes both.
            Err(Failure::Refused(_)) if is_our_thread => {
                let channel = Destination::within(place, None);
                (sender.send(delivery(channel)).await?, true)
            }
            receipt => (receipt?, false),
        };
        Ok(Sent {
            receipt,
            left_thread,
        })
    }

    async fn give_up_or_retry(
        &self,
        post: QueuedPost,
        failure: Failure,
    ) -> Result<Result<(), Failure>> {
        let (id, place) = (post.id, post.place);
        let is_turn = post.message.is_ok_and(|it| {
            it.board.is_some() && it.topic == it.game.map(|game| Topic::Turn(game).to_string())
        });
        match failure {
            Failure::Later { .. } | Failure::Throttled { .. } => Ok(Err(failure)),
            Failure::Refused(reason) => {
                let park = move |cx: &Context| Ok(parking::park(cx, place.id, &reason)?);
                self.writer.write(park).await.map(Ok)
            }
            // A clock must not run while its player has no board, so the place is parked. That
            // queues a fresh board, which is kept as the probe even if it is rejected too.
            Failure::Rejected(reason) if is_turn => {
                let park = move |cx: &Context| {
                    if place.parked.is_none() {
                        remove(cx.db, id)?;
                    }
                    Ok(parking::park(cx, place.id, &reason)?)
                };
                self.writer.write(park).await.map(Ok)
            }
            Failure::Rejected(reason) => {
                let channel = place.address.channel;
                tracing::error!(
                    channel,
                    "a post was dropped, since it can never be sent: {reason}"
                );
                let discard = move |cx: &Context| Ok(remove(cx.db, id)?);
                self.writer.write(discard).await.map(Ok)
            }
        }
    }
}

fn record(cx: &Context, post: QueuedPost, sent: Sent) -> Result<()> {
    let QueuedPost {
        id,
        mut place,
        message,
        slot,
        ..
    } = post;
    let Sent {
        receipt,
        left_thread,
    } = sent;
    if left_thread {
        let channel = &place.address.channel;
        tracing::info!(
            channel,
            "a thread is closed to us, so its posts go to the channel"
        );
        place.address.thread = None;
    }
    if left_thread || matches!(place.kind, PlaceKind::Planned(_)) {
        Place::settle_thread(cx.db, place.id, receipt.thread.as_deref())?;
    }
    if place.parked.is_some() {
        parking::unpark(cx, &place)?;
    }
    if let Ok(message @ Message { topic: Some(_), .. }) = &message {
        tracked::delivered(cx, id, &place, message, &receipt)?;
    }
    let mut memos = receipt.memos;
    memos.extend(slot.map(|slot| slot.memo(receipt.message, cx.now)));
    memos::write(cx.db, place.platform, &memos, cx.now)?;
    cx.db.run("DELETE FROM outbox WHERE id = ?", [id])?;
    Ok(())
}
