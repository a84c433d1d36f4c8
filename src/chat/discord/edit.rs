//! Editing posts that are out of date, and archiving the threads of finished games.

use serde_json::json;

use super::api::{Api, ApiCall, Error, Route};
use super::components;
use super::id::Id;
use super::page::{FileMode, pages};
use crate::protocol::{Edit, Message};

pub async fn apply(api: &Api, channel_id: Id, message_id: Id, edit: Edit) -> Result<(), Error> {
    let message = Message::default().buttons(edit.buttons);
    let mut body = match edit.text {
        Some(text) => pages(
            &Message { text, ..message }.into(),
            FileMode::AsText,
            &api.command_ids,
        )[0]
        .replacement(),
        // A field that is left out stays as it is.
        None => json!({ "components": components::rows(&message) }),
    };
    body["allowed_mentions"] = json!({ "parse": [], "users": [] });
    let route = Route::message(channel_id, message_id);
    api.send(ApiCall::patch(route, body)).await
}

pub async fn archive(api: &Api, channel_id: Id) -> Result<(), Error> {
    let body = json!({ "archived": true });
    api.send(ApiCall::patch(Route::channel(channel_id), body))
        .await
}
