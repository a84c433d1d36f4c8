//! Buttons and menus, fitted to the five rows that a message has.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::markdown::{shorten, width};
use super::modal::custom_id;
use crate::protocol::{Button, Menu, Message, Style};

const MOST_ROWS: usize = 5;
const BUTTONS_IN_A_ROW: usize = 5;
const CHOICES_IN_A_MENU: usize = 25;
const LONGEST_ID: usize = 100;

/// Discord's numbers for the kinds of component.
const ROW: u8 = 1;
const BUTTON: u8 = 2;
const SELECT: u8 = 3;

pub fn rows(message: &Message) -> Vec<Value> {
    let mut rows = message.menu.as_ref().map(menu_rows).unwrap_or_default();
    let buttons = usable(&message.buttons);
    for buttons in buttons.chunks(BUTTONS_IN_A_ROW) {
        rows.push(row(buttons.iter().copied().map(button).collect()));
    }
    rows.truncate(MOST_ROWS);
    rows
}

/// Drops buttons whose id is empty, too long or repeated, since Discord would reject the whole
/// message. An id cannot be truncated, because it is a command line.
fn usable(buttons: &[Button]) -> Vec<&Button> {
    let mut seen = HashSet::new();
    (buttons.iter())
        .filter(|button| {
            let id = custom_id(button);
            (1..=LONGEST_ID).contains(&width(&id)) && seen.insert(id)
        })
        .collect()
}

fn row(components: Vec<Value>) -> Value {
    json!({ "type": ROW, "components": components })
}

fn button(button: &Button) -> Value {
    let style = match button.style {
        Style::Primary => 1,
        Style::Plain => 2,
        Style::Yes => 3,
        Style::No => 4,
    };
    let (id, label) = (custom_id(button), shorten(&button.label, 80));
    json!({ "type": BUTTON, "style": style, "custom_id": id, "label": label })
}

/// A long menu becomes several of about equal length, each saying which choices it holds.
fn menu_rows(menu: &Menu) -> Vec<Value> {
    let choices = usable(&menu.choices);
    let selects = choices.len().div_ceil(CHOICES_IN_A_MENU).max(1);
    let select = |(index, choices): (usize, &[&Button])| {
        let prompt = match choices {
            [first, .., last] if selects > 1 => {
                format!("{} ({} … {})", menu.prompt, first.label, last.label)
            }
            _ => menu.prompt.clone(),
        };
        let option = |it: &&Button| json!({ "label": shorten(&it.label, 100), "value": it.id });
        row(vec![json!({
            "type": SELECT,
            // No command begins with `#`, so no button has this id.
            "custom_id": format!("#{index}"),
            "placeholder": shorten(&prompt, 150),
            "options": Vec::from_iter(choices.iter().map(option)),
        })])
    };
    let length = choices.len().div_ceil(selects).max(1);
    choices.chunks(length).enumerate().map(select).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn buttons(count: usize) -> Vec<Button> {
        (0..count)
            .map(|n| Button::new("é".repeat(200), format!("go {n}")))
            .collect()
    }

    /// The buttons or choices in each row.
    fn sizes(buttons: Vec<Button>, choices: Vec<Button>) -> Vec<usize> {
        let menu = Menu {
            prompt: "Pick".into(),
            choices,
        };
        let size = |row: Value| {
            let items = row["components"][0]
                .get("options")
                .unwrap_or(&row["components"]);
            items.as_array().unwrap().len()
        };
        let rows = rows(&Message::default().buttons(buttons).menu(menu));
        rows.into_iter().map(size).collect()
    }

    #[test]
    fn a_long_menu_is_split_evenly_and_buttons_take_the_rows_left() {
        assert_eq!(sizes(buttons(6), buttons(25)), [25, 5, 1]);
        assert_eq!(sizes(buttons(40), buttons(27)), [14, 13, 5, 5, 5]);
    }

    #[test]
    fn a_button_that_discord_would_refuse_is_left_out() {
        let ids = ["go".into(), "go".into(), String::new(), "o".repeat(101)];
        let buttons = ids.map(|id| Button::new("Go", id));
        assert_eq!(sizes(buttons.into(), Vec::new()), [1]);
    }
}
