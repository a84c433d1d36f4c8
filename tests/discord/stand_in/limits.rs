//! The rules for what a request may hold, including those that Discord's schema leaves out.

use std::collections::HashSet;

use serde_json::Value;

use super::http::Body;
use super::world::{id, list};

/// The rule that was broken, if any.
pub type Checked = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($rule:tt)+) => {
        if !$holds {
            return Err(format!($($rule)+).into());
        }
    };
}
pub(super) use require;

fn length(value: &Value) -> usize {
    value.as_str().map_or(0, |text| text.chars().count())
}

/// A string that must be there and not be blank.
pub fn text(object: &Value, key: &str, longest: usize) -> Checked {
    let value = &object[key];
    let is_blank = value.as_str().is_none_or(|text| text.trim().is_empty());
    require!(
        !is_blank && length(value) <= longest,
        "`{key}` takes 1 to {longest} characters: {value}"
    );
    Ok(())
}

fn optional_text(object: &Value, key: &str, longest: usize) -> Checked {
    require!(
        length(&object[key]) <= longest,
        "`{key}` takes at most {longest} characters"
    );
    Ok(())
}

fn distinct<'a>(items: impl IntoIterator<Item = &'a Value>, key: &str) -> Checked {
    let mut seen = HashSet::new();
    for item in items {
        require!(
            seen.insert(item[key].to_string()),
            "`{key}` is repeated: {}",
            item[key]
        );
    }
    Ok(())
}

pub fn commands(commands: &Value) -> Checked {
    require!(
        commands.is_array() && list(commands).len() <= 100,
        "at most 100 commands"
    );
    distinct(list(commands), "name")?;
    for command in list(commands) {
        if command["type"] == 2 {
            text(command, "name", 32)?;
            require!(
                length(&command["description"]) == 0 && list(&command["options"]).is_empty(),
                "a user command has no description or options"
            );
        } else {
            named(command)?;
        }
        require!(
            characters(command) <= 8000,
            "a command has at most 8,000 characters"
        );
        options_of(command)?;
    }
    Ok(())
}

/// Those of a command or of a subcommand.
fn options_of(parent: &Value) -> Checked {
    let options = list(&parent["options"]);
    require!(options.len() <= 25, "at most 25 options");
    require!(
        options.is_sorted_by_key(|option| option["required"] != true),
        "required options come first"
    );
    distinct(options, "name")?;
    let subcommands = options.iter().filter(|option| option["type"] == 1).count();
    require!(
        [0, options.len()].contains(&subcommands),
        "subcommands cannot stand beside other options"
    );
    for option in options {
        named(option)?;
        options_of(option)?;
        choices(&option["choices"], &option["type"])?;
        let may_suggest = matches!(option["type"].as_u64(), Some(3 | 4 | 10))
            && list(&option["choices"]).is_empty();
        require!(
            may_suggest || option["autocomplete"] != true,
            "this option cannot autocomplete: {option}"
        );
    }
    Ok(())
}

fn named(object: &Value) -> Checked {
    text(object, "name", 32)?;
    let name = object["name"].as_str().unwrap();
    let is_allowed = |c: char| c.is_alphanumeric() && !c.is_uppercase() || "-_".contains(c);
    require!(
        name.chars().all(is_allowed),
        "a name is one word in lower case: {name}"
    );
    text(object, "description", 100)
}

fn characters(object: &Value) -> usize {
    let own: usize = ["name", "description", "value"]
        .map(|key| length(&object[key]))
        .iter()
        .sum();
    let inner = list(&object["options"])
        .iter()
        .chain(list(&object["choices"]));
    own + inner.map(characters).sum::<usize>()
}

/// Fixed or suggested choices for an option of this `kind`.
pub fn choices(choices: &Value, kind: &Value) -> Checked {
    require!(list(choices).len() <= 25, "at most 25 choices");
    for choice in list(choices) {
        text(choice, "name", 100)?;
        if kind == 3 {
            text(choice, "value", 100)?;
        } else {
            require!(
                choice["value"].is_number(),
                "a number's choices are numbers: {choice}"
            );
        }
    }
    Ok(())
}

pub fn message(body: &Body) -> Checked {
    let json = &body.json;
    let content = json["content"].as_str().unwrap_or_default();
    optional_text(json, "content", 2000)?;
    optional_text(json, "nonce", 25)?;
    let has = |key| !list(&json[key]).is_empty();
    require!(
        !content.trim().is_empty() || ["attachments", "components", "embeds"].into_iter().any(has),
        "a message cannot be empty"
    );
    require!(
        list(&json["embeds"]).iter().map(all_text).sum::<usize>() <= 6000,
        "embeds have at most 6,000 characters"
    );

    let allowed = &json["allowed_mentions"];
    require!(
        allowed["parse"].as_array().is_some_and(Vec::is_empty)
            && list(&allowed["roles"]).is_empty(),
        "`allowed_mentions` must be there, with an empty `parse` and no roles"
    );
    let is_mentioned = |user| id(user).is_some_and(|user| mentions(content, user));
    require!(
        list(&allowed["users"]).iter().all(is_mentioned),
        "`allowed_mentions` has a user who is not mentioned"
    );

    attachments(body)?;
    rows(list(&json["components"]))
}

pub fn modal(modal: &Value) -> Checked {
    text(modal, "custom_id", 100)?;
    text(modal, "title", 45)?;
    let labels = list(&modal["components"]);
    require!(
        (1..=5).contains(&labels.len()),
        "a modal has 1 to 5 components"
    );
    for label in labels {
        let input = &label["component"];
        require!(
            label["type"] == 18 && input["type"] == 4 && input["label"].is_null(),
            "a text input stands in a label, and has none of its own"
        );
        text(label, "label", 45)?;
        optional_text(label, "description", 100)?;
        text(input, "custom_id", 100)?;
    }
    Ok(())
}

pub fn mentions(content: &str, user: u64) -> bool {
    content.contains(&format!("<@{user}>"))
}

fn all_text(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(all_text).sum(),
        Value::Object(fields) => fields.values().map(all_text).sum(),
        other => length(other),
    }
}

fn attachments(Body { json, files }: &Body) -> Checked {
    let attachments = list(&json["attachments"]);
    require!(
        attachments.len() == files.len() && files.len() <= 10,
        "each of at most 10 files is an attachment"
    );
    distinct(attachments, "id")?;
    for attachment in attachments {
        let file = id(&attachment["id"]).and_then(|id| files.get(&id));
        require!(
            file.is_some_and(|(_, bytes)| bytes.len() <= 10 << 20),
            "an attachment needs a file of at most 10 MB"
        );
        optional_text(attachment, "description", 1024)?;
    }
    Ok(())
}

fn rows(rows: &[Value]) -> Checked {
    require!(rows.len() <= 5, "at most 5 rows");
    distinct(
        rows.iter().flat_map(|row| list(&row["components"])),
        "custom_id",
    )?;
    for row in rows {
        let components = list(&row["components"]);
        require!(
            row["type"] == 1 && (1..=5).contains(&components.len()),
            "a row has 1 to 5 buttons"
        );
        for component in components {
            text(component, "custom_id", 100)?;
            if component["type"] == 2 {
                text(component, "label", 80)?;
            } else {
                require!(
                    component["type"] == 3 && components.len() == 1,
                    "a menu has a row to itself"
                );
                menu(component)?;
            }
        }
    }
    Ok(())
}

fn menu(menu: &Value) -> Checked {
    optional_text(menu, "placeholder", 150)?;
    let options = list(&menu["options"]);
    require!(
        (1..=25).contains(&options.len()),
        "a menu has 1 to 25 options"
    );
    distinct(options, "value")?;
    options
        .iter()
        .try_for_each(|option| text(option, "label", 100).and(text(option, "value", 100)))
}
