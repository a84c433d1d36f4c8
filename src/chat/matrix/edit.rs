//! Changing a message of ours into another.

use matrix_sdk::Room;
use matrix_sdk::ruma::EventId;
use serde_json::{Value, json};

use super::bot::Bot;
use super::compose::{self, Envelope, LARGEST_CONTENT};
use super::trouble;
use crate::runtime::Failure;

/// Gives `original` the envelope's text. False if that cannot be done.
pub async fn replace(
    bot: &Bot,
    room: &Room,
    original: &EventId,
    envelope: &Envelope<'_>,
) -> Result<bool, Failure> {
    let content = edit(original, compose::text_only(bot, envelope));
    if content.to_string().len() > LARGEST_CONTENT || !still_stands(room, original).await? {
        return Ok(false);
    }
    let key = format!("{}-edit", envelope.key);
    match compose::put(bot, room, "m.room.message", &content, &key).await {
        Err(Failure::Rejected(_)) => Ok(false),
        sent => sent.map(|_| true),
    }
}

/// A homeserver accepts an edit of a message that was deleted, and nobody ever sees it.
async fn still_stands(room: &Room, event: &EventId) -> Result<bool, Failure> {
    match room.event(event, None).await {
        Ok(found) => {
            let unsigned = found.raw().get_field::<Value>("unsigned").ok().flatten();
            Ok(unsigned.is_none_or(|unsigned| unsigned["redacted_because"].is_null()))
        }
        Err(error) if trouble::is_final(&error) => Ok(false),
        Err(error) => Err(trouble::failure(error)),
    }
}

fn edit(original: &EventId, mut new: Value) -> Value {
    // The original keeps its place in its thread.
    if let Some(fields) = new.as_object_mut() {
        fields.remove("m.relates_to");
    }
    json!({
        "msgtype": new["msgtype"],
        // For clients that know nothing of edits.
        "body": format!("* {}", new["body"].as_str().unwrap_or_default()),
        "m.mentions": {},
        "m.new_content": new,
        "m.relates_to": {"rel_type": "m.replace", "event_id": original},
    })
}
