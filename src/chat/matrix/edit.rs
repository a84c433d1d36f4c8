//! Editing a message that we sent earlier.

use matrix_sdk::Room;
use matrix_sdk::ruma::EventId;
use serde_json::{Value, json};

use super::bot::Bot;
use super::compose::{self, Envelope, MAX_CONTENT_BYTES};
use super::errors;
use crate::runtime::Failure;

/// Replaces the text of `original`. Returns false if it cannot be edited.
pub async fn replace(
    bot: &Bot,
    room: &Room,
    original: &EventId,
    envelope: &Envelope<'_>,
) -> Result<bool, Failure> {
    let content = edit(original, compose::text_only(bot, room, envelope));
    if content.to_string().len() > MAX_CONTENT_BYTES || !still_exists(room, original).await? {
        return Ok(false);
    }
    let key = format!("{}-edit", envelope.key);
    match compose::send_event(bot, room, "m.room.message", &content, &key).await {
        Err(Failure::Rejected(_)) => Ok(false),
        sent => sent.map(|_| true),
    }
}

/// A homeserver accepts an edit of a message that was deleted, and nobody ever sees it.
async fn still_exists(room: &Room, event: &EventId) -> Result<bool, Failure> {
    match room.event(event, None).await {
        Ok(found) => {
            let unsigned = found.raw().get_field::<Value>("unsigned").ok().flatten();
            Ok(unsigned.is_none_or(|unsigned| unsigned["redacted_because"].is_null()))
        }
        Err(error) if errors::is_permanent(&error) => Ok(false),
        Err(error) => Err(errors::failure(error)),
    }
}

fn edit(original: &EventId, new: Value) -> Value {
    json!({
        "msgtype": new["msgtype"],
        // For clients that do not support edits.
        "body": format!("* {}", new["body"].as_str().unwrap_or_default()),
        "m.mentions": {},
        "m.new_content": new,
        "m.relates_to": {"rel_type": "m.replace", "event_id": original},
    })
}
