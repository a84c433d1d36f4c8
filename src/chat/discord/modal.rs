//! The modal that a button opens to ask for its command's main argument. Its id is the button's
//! command line, so it needs no stored state.

use serde_json::{Value, json};

use super::json::list;
use super::markdown::shorten;
use crate::protocol::{Button, Input, capitalised};
use crate::runtime::Hub;

/// Begins the id of such a button. No command begins with it.
const MARK: char = '?';
const LONGEST_TITLE: usize = 45;
const LONGEST_ANSWER: usize = 200;

/// Discord's numbers for the kinds of component.
const TEXT_INPUT: u8 = 4;
const LABEL: u8 = 18;
const ONE_LINE: u8 = 1;

pub fn custom_id(button: &Button) -> String {
    match button.asks {
        true => format!("{MARK}{}", button.id),
        false => button.id.clone(),
    }
}

/// The modal for the button `custom_id` of `message`, if it opens one.
pub fn opened_by(custom_id: &str, message: &Value, hub: &Hub) -> Option<Value> {
    let line = custom_id.strip_prefix(MARK)?;
    let name = line.split(' ').next()?;
    let main = hub.commands().find(|command| command.name == name)?.main?;
    let rows = list(&message["components"]);
    let mut buttons = rows.iter().flat_map(|row| list(&row["components"]));
    let pressed = buttons.find(|button| button["custom_id"] == custom_id);
    let title = pressed.and_then(|button| button["label"].as_str());
    Some(json!({
        "custom_id": line,
        "title": shorten(title.unwrap_or(name), LONGEST_TITLE),
        "components": [{
            "type": LABEL,
            "label": capitalised(main.key),
            "description": shorten(main.summary, 100),
            "component": {
                "type": TEXT_INPUT,
                "custom_id": main.key,
                "style": ONE_LINE,
                "max_length": LONGEST_ANSWER,
            },
        }],
    }))
}

/// What somebody sent with a modal.
pub fn submitted(data: &Value) -> Option<Input> {
    let text = data["components"][0]["component"]["value"].as_str();
    Some(Input::Filled {
        button: data["custom_id"].as_str()?.to_owned(),
        text: text.unwrap_or_default().to_owned(),
    })
}
