//! Checks bodies against Discord's own OpenAPI file, when `ROOKERY_CORPUS` says where that is.

use std::collections::HashMap;
use std::sync::LazyLock;

use jsonschema::Validator;
use serde_json::{Value, json};

use super::limits::Checked;
use super::world::id;

const USED: [&str; 12] = [
    "ModalInteractionCallbackRequest",
    "ApplicationCommandUpdateRequest",
    "ApplicationCommandAutocompleteCallbackRequest",
    "CreateMessageInteractionCallbackRequest",
    "UpdateMessageInteractionCallbackRequest",
    "IncomingWebhookRequestPartial",
    "IncomingWebhookUpdateRequestPartial",
    "MessageCreateRequest",
    "MessageEditRequestPartial",
    "CreatePrivateChannelRequest",
    "CreateTextThreadWithMessageRequest",
    "UpdateThreadRequestPartial",
];

static VALIDATORS: LazyLock<Option<HashMap<&str, Validator>>> = LazyLock::new(|| {
    std::env::var_os("ROOKERY_CORPUS")?;
    let file = std::fs::read(crate::support::corpus("discord-openapi.json")).unwrap();
    let api: Value = serde_json::from_slice(&file).unwrap();
    let validator = |name| {
        let schema = json!({ "$ref": format!("#/components/schemas/{name}"), "components": api["components"] });
        (name, jsonschema::draft202012::new(&schema).unwrap())
    };
    Some(USED.map(validator).into())
});

/// Takes a while, so it is done before any interaction's three seconds are running.
pub fn load() {
    LazyLock::force(&VALIDATORS);
}

pub fn check(name: &str, body: &Value) -> Checked {
    let Some(validators) = &*VALIDATORS else {
        return Ok(());
    };
    // Discord takes this as a string too, but its schema does not say so.
    let mut body = body.clone();
    if let Some(permissions) = body.get_mut("default_member_permissions") {
        *permissions = id(permissions).into();
    }
    (validators[name].validate(&body))
        .map_err(|error| format!("not a {name}, at {}: {error}", error.instance_path))
}
