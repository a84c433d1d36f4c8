//! Outgoing posts: stored with the change that caused them, and kept until delivered.

mod attempt;
mod fold;
mod parking;
mod rate_limit;
mod schedule;
mod sender;
mod slot;
pub mod tracked;
mod unrecorded;
mod workers;

use std::time::Duration;

use anyhow::Result;
use rand::distr::{Alphanumeric, SampleString};
use rusqlite::Connection;

use self::slot::Slot;
use crate::db::{Json, Sql, tuple, value};
use crate::identity::Place;
use crate::protocol::{GameId, Message, PlaceId, Platform, PlayerId, Post};
use crate::time::{MINUTE, Moment};

pub use parking::PARKED_JOB;
pub(super) use parking::park;
pub use sender::{Delivery, Destination, EditDelivery, Failure, Receipt, Sender};
pub use unrecorded::Unrecorded;

/// Discord allows a nonce 25 characters.
const KEY_LENGTH: usize = 22;
/// How long other posts give way to those of live games. A limit keeps a long live event from
/// holding them back for hours.
const LIVE_HEAD_START: Duration = MINUTE.saturating_mul(10);

pub(super) fn enqueue(db: &Connection, post: &Post, now: Moment) -> Result<()> {
    let Post { place, message } = post;
    let key = Alphanumeric.sample_string(&mut rand::rng(), KEY_LENGTH);
    let due = if message.live {
        now
    } else {
        now + LIVE_HEAD_START
    };
    let board_of = message.game.filter(|_| message.board.is_some());
    // Nothing is queued for a place that has been erased, which has no channel.
    let sql = "INSERT INTO outbox (place, key, message, created, due, board_of, about, named)
               SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8 FROM places WHERE id = ?1 AND channel != ''";
    let (json, named) = (Json(message), Json(message.text.named()));
    let row = (place, key, json, now, due, board_of, message.game, named);
    if db.run(sql, row)? > 0 {
        tracked::begin(db, db.last_insert_rowid(), post, now)?;
    }
    Ok(())
}

/// Drops a post that has not been delivered.
pub fn remove(db: &Connection, post: i64) -> rusqlite::Result<()> {
    db.run("DELETE FROM outbox WHERE id = ?", [post])?;
    tracked::forget(db, post)
}

/// Drops the waiting posts that name `player`, are about a game of theirs or go to one of their
/// `chats`, and the words of waiting edits in their games.
pub fn forget_player(db: &Connection, player: PlayerId, chats: &[PlaceId]) -> rusqlite::Result<()> {
    let sql = "SELECT id FROM outbox
               WHERE place IN (SELECT value FROM json_each(?2))
                  OR ?1 IN (SELECT value FROM json_each(named))
                  OR EXISTS (SELECT * FROM seats WHERE game = about AND player = ?1)
                  OR EXISTS (SELECT * FROM games JOIN accounts ON accounts.id = imported_by
                             WHERE games.id = about AND player = ?1)";
    for post in db.all(sql, (player, Json(chats)), value)? {
        remove(db, post)?;
    }
    let sql = "SELECT game FROM seats WHERE player = ?";
    for game in db.all(sql, [player], value)? {
        tracked::forget_texts(db, game)?;
    }
    Ok(())
}

/// For a place that `game` has left: drops its waiting boards, and tidies the delivered ones.
pub fn withdraw_boards(db: &Connection, game: GameId, place: PlaceId) -> rusqlite::Result<()> {
    let sql = "SELECT id FROM outbox WHERE place = ? AND board_of = ?";
    for post in db.all(sql, (place, game), value)? {
        remove(db, post)?;
    }
    tracked::end_turn(db, game, place, i64::MAX)
}

/// A post as it is stored.
struct QueuedPost {
    id: i64,
    place: Place,
    key: String,
    created: Moment,
    message: serde_json::Result<Message>,
    slot: Option<Slot>,
}

impl QueuedPost {
    fn first_in(db: &Connection, place: PlaceId) -> Result<Option<Self>> {
        let sql = "SELECT id, place, key, created, message FROM outbox WHERE place = ? ORDER BY id LIMIT 1";
        Self::load(db, db.maybe(sql, [place], tuple)?)
    }

    fn first_on(db: &Connection, platform: Platform) -> Result<Option<Self>> {
        let sql = "SELECT outbox.id, place, key, created, message FROM outbox
                   CROSS JOIN places ON places.id = place
                   WHERE platform = ? AND parked_at IS NULL ORDER BY outbox.id LIMIT 1";
        Self::load(db, db.maybe(sql, [platform], tuple)?)
    }

    fn load(
        db: &Connection,
        row: Option<(i64, PlaceId, String, Moment, String)>,
    ) -> Result<Option<Self>> {
        let Some((id, place, key, created, message)) = row else {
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
            created,
            message,
            slot,
        }))
    }
}
