//! Outgoing posts: stored with the change that caused them, and kept until delivered.

mod sender;
mod slot;
mod unrecorded;
mod workers;

use anyhow::Result;
use rand::distr::{Alphanumeric, SampleString};
use rusqlite::Connection;

use self::slot::Slot;
use super::{Context, Hub, RenderedMessage, memos};
use crate::db::{Sql, tuple, value};
use crate::identity::{Place, PlaceKind};
use crate::protocol::{Message, PlaceId, Platform, Post};
use crate::time::Moment;

pub use sender::{Delivery, Destination, Failure, Receipt, Sender};
pub use unrecorded::Unrecorded;

/// Discord allows a nonce 25 characters.
const KEY_LENGTH: usize = 22;

pub(super) fn enqueue(db: &Connection, post: &Post, now: Moment) -> Result<()> {
    let key = Alphanumeric.sample_string(&mut rand::rng(), KEY_LENGTH);
    let sql = "INSERT INTO outbox (place, key, message, created) VALUES (?, ?, ?, ?)";
    let message = serde_json::to_string(&post.message)?;
    db.run(sql, (post.place, key, message, now))?;
    Ok(())
}

pub fn remove(db: &Connection, post: i64) -> rusqlite::Result<()> {
    db.run("DELETE FROM outbox WHERE id = ?", [post]).map(drop)
}

/// The places on `platform` that have posts waiting and are not parked.
fn waiting_places(db: &Connection, platform: Platform) -> Result<Vec<PlaceId>> {
    let sql = "SELECT id FROM (SELECT DISTINCT place FROM outbox) CROSS JOIN places ON id = place
               WHERE platform = ? AND parked_at IS NULL";
    Ok(db.all(sql, [platform], value)?)
}

/// A post as it is stored.
struct QueuedPost {
    id: i64,
    place: Place,
    key: String,
    message: serde_json::Result<Message>,
    slot: Option<Slot>,
}

impl QueuedPost {
    fn first_in(db: &Connection, place: PlaceId) -> Result<Option<Self>> {
        let sql =
            "SELECT outbox.id, place, key, message FROM outbox JOIN places ON places.id = place
                   WHERE place = ? AND parked_at IS NULL ORDER BY outbox.id LIMIT 1";
        Self::load(db, db.maybe(sql, [place], tuple)?)
    }

    fn first_on(db: &Connection, platform: Platform) -> Result<Option<Self>> {
        let sql = "SELECT outbox.id, place, key, message FROM outbox CROSS JOIN places ON places.id = place
                   WHERE platform = ? AND parked_at IS NULL ORDER BY outbox.id LIMIT 1";
        Self::load(db, db.maybe(sql, [platform], tuple)?)
    }

    fn load(db: &Connection, row: Option<(i64, PlaceId, String, String)>) -> Result<Option<Self>> {
        let Some((id, place, key, message)) = row else {
            return Ok(None);
        };
        let (place, message) = (Place::load(db, place)?, serde_json::from_str(&message));
        let slot = match &message {
            Ok(message) => Slot::of(db, id, &place, message)?,
            Err(_) => None,
        };
        Ok(Some(Self {
            id,
            place,
            key,
            message,
            slot,
        }))
    }

    fn destination(&self) -> Destination {
        let address = self.place.address.clone();
        match &self.place.kind {
            PlaceKind::Planned(title) => Destination::NewThread {
                address,
                title: title.clone(),
            },
            PlaceKind::Person => Destination::Person(address.channel),
            PlaceKind::Channel | PlaceKind::Thread | PlaceKind::Ours => Destination::Place(address),
        }
    }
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

    /// Tries a post once and records what came of it. The inner error is a reason to try again.
    async fn attempt(&self, post: QueuedPost, sender: &impl Sender) -> Result<Result<(), Failure>> {
        let (to, slot) = (post.destination(), post.slot);
        let replaces = slot.as_ref().and_then(|slot| slot.message_to_edit.clone());
        let sent = match (self.shared.unrecorded.take(post.id), post.message) {
            (Some(receipt), _) => Ok(receipt),
            (None, Ok(_)) if slot.as_ref().is_some_and(|slot| slot.is_overtaken) => Ok(Receipt {
                message: replaces,
                ..Receipt::default()
            }),
            (None, Ok(message)) => {
                let rendered = RenderedMessage::draw(&self.shared.renderer, message).await;
                let delivery = Delivery {
                    to,
                    key: post.key,
                    rendered,
                    replaces,
                };
                sender.send(delivery).await
            }
            (None, Err(error)) => Err(Failure::Rejected(format!("it cannot be read: {error}"))),
        };
        let (id, place) = (post.id, post.place);
        let channel = place.address.channel.clone();
        let receipt = sent.as_ref().ok().cloned();
        let record = move |cx: &Context| {
            match sent {
                Ok(receipt) => {
                    let mut memos = receipt.memos;
                    memos.extend(slot.map(|slot| slot.memo(receipt.message, cx.now)));
                    if let PlaceKind::Planned(_) = place.kind {
                        Place::settle_thread(cx.db, place.id, receipt.thread.as_deref())?;
                    }
                    memos::write(cx.db, place.platform, &memos, cx.now)?;
                }
                Err(Failure::Rejected(reason)) => {
                    tracing::error!(
                        channel,
                        "a post was dropped, since it can never be sent: {reason}"
                    );
                }
                Err(Failure::Refused(reason))
                    if place.kind == PlaceKind::Ours && place.address.thread.is_some() =>
                {
                    tracing::info!(
                        channel,
                        "a thread is closed to us, so its posts go to the channel: {reason}"
                    );
                    Place::settle_thread(cx.db, place.id, None)?;
                    return Ok(Ok(()));
                }
                Err(Failure::Refused(reason)) => {
                    tracing::warn!(
                        channel,
                        "posts are held until a command comes from there: {reason}"
                    );
                    Place::park(cx.db, place.id, &reason, cx.now)?;
                    return Ok(Ok(()));
                }
                Err(again @ Failure::Later { .. }) => return Ok(Err(again)),
            }
            remove(cx.db, id)?;
            Ok(Ok(()))
        };
        let recorded = self.writer.write(record).await;
        if let (Err(_), Some(receipt)) = (&recorded, receipt) {
            self.shared.unrecorded.keep(id, receipt);
        }
        recorded
    }
}
