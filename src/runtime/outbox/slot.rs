//! Posts that replace an earlier one: a slot remembers which message its next post edits.

use std::time::Duration;

use rusqlite::{Connection, Result};

use crate::db::{Sql, value};
use crate::identity::Place;
use crate::protocol::{Memo, Message};
use crate::runtime::memos;
use crate::time::{DAY, Moment};

/// A message that has not changed for this long is too far up its channel for an edit to be seen.
const LIFETIME: Duration = DAY.saturating_mul(30);

pub struct Slot {
    memo_key: String,
    /// An edit notifies nobody and carries no file, so a post with either is sent anew.
    is_editable: bool,
    /// The platform's id of the message to edit.
    pub message_to_edit: Option<String>,
    /// A later post is waiting to edit the same message.
    pub is_overtaken: bool,
}

impl Slot {
    /// The slot, if it has one, of the post with this `id` in the outbox.
    pub fn of(db: &Connection, id: i64, place: &Place, message: &Message) -> Result<Option<Self>> {
        let Some(key) = &message.slot else {
            return Ok(None);
        };
        let memo_key = format!("slot {} {key}", place.id);
        let is_editable = is_editable(message);
        let message_to_edit = memos::read(db, place.platform, &memo_key)?.filter(|_| is_editable);

        let sql = "SELECT message FROM outbox WHERE place = ? AND id > ?
                   AND CASE WHEN json_valid(message) THEN message ->> 'slot' END = ?
                   ORDER BY id LIMIT 1";
        let next: Option<String> = db.maybe(sql, (place.id, id, key), value)?;
        let next = next.and_then(|json| serde_json::from_str(&json).ok());
        Ok(Some(Self {
            memo_key,
            is_editable,
            is_overtaken: message_to_edit.is_some() && next.as_ref().is_some_and(self::is_editable),
            message_to_edit,
        }))
    }

    /// The note that `message` holds the slot now, or that none does.
    pub fn memo(self, message: Option<String>, now: Moment) -> Memo {
        Memo {
            key: self.memo_key,
            value: message.filter(|_| self.is_editable),
            expires: Some(now + LIFETIME),
        }
    }
}

fn is_editable(message: &Message) -> bool {
    message.scene.is_none()
        && message.replay.is_none()
        && message.card.is_none()
        && message.document.is_none()
        && message.text.pings().next().is_none()
}
