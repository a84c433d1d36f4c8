//! Slash commands, made from the declarations that every platform shares.

use serde_json::{Value, json};

use super::markdown::shorten;
use super::permissions::Permissions;
use crate::protocol::{Access, Kind, OptSpec};
use crate::runtime::{Command, Suggestion};

const LONGEST_TEXT: usize = 100;
const MOST_CHOICES: usize = 25;

/// Discord's numbers for the kinds of command and option, and for where a command is offered.
mod kind {
    pub const SLASH_COMMAND: u8 = 1;
    pub const PERSON_MENU: u8 = 2;

    pub const SUBCOMMAND: u8 = 1;
    pub const STRING: u8 = 3;
    pub const INTEGER: u8 = 4;
    pub const BOOLEAN: u8 = 5;
    pub const USER: u8 = 6;
    pub const ROLE: u8 = 8;
    pub const ATTACHMENT: u8 = 11;

    pub const SERVER_INSTALL: u8 = 0;
    pub const USER_INSTALL: u8 = 1;

    pub const SERVER: u8 = 0;
    pub const OUR_CHAT: u8 = 1;
    pub const OTHER_PEOPLES_CHAT: u8 = 2;
}

/// A command, and its entry in a person's menu if it has one. With `user_install` they are also
/// offered wherever somebody goes who has added the app to their account.
pub fn declare_all(spec: &Command, user_install: bool) -> Vec<Value> {
    use kind::{OTHER_PEOPLES_CHAT, OUR_CHAT, SERVER, SERVER_INSTALL, USER_INSTALL};
    let (installs, contexts): (&[u8], &[u8]) = match spec.access {
        Access::Admin => (&[SERVER_INSTALL], &[SERVER]),
        _ if user_install => (
            &[SERVER_INSTALL, USER_INSTALL],
            &[SERVER, OUR_CHAT, OTHER_PEOPLES_CHAT],
        ),
        _ => (&[SERVER_INSTALL], &[SERVER, OUR_CHAT]),
    };
    let entry = |label| json!({ "type": kind::PERSON_MENU, "name": label });
    let mut commands = vec![declare(spec)];
    commands.extend(spec.person_menu.map(entry));
    for command in &mut commands {
        (command["integration_types"], command["contexts"]) = (installs.into(), contexts.into());
        if spec.access == Access::Admin {
            command["default_member_permissions"] =
                Permissions::MANAGE_GUILD.bits().to_string().into();
        }
    }
    commands
}

/// A group gets real subcommands. Discord would not let any other command be used without one, so
/// those stay flat, and take their subcommand in their main argument.
fn declare(spec: &Command) -> Value {
    let mut command = described(kind::SLASH_COMMAND, spec.name, spec.summary);
    command["options"] = match spec.is_group() {
        true => spec.listed().map(declare_subcommand).collect(),
        false => declare_options(spec),
    };
    command
}

fn declare_subcommand(spec: &Command) -> Value {
    let mut subcommand = described(kind::SUBCOMMAND, spec.verb(), spec.summary);
    subcommand["options"] = declare_options(spec);
    subcommand
}

fn declare_options(spec: &Command) -> Value {
    let mut options: Vec<_> = spec.public_options().collect();
    // Discord offers the first for whatever is typed. A subcommand's main argument is the least
    // likely, so it stands where it is listed among the options, or else last.
    let listed_at = |key| (spec.options.iter()).position(|it| it.key == key && !it.hidden);
    if spec.name != spec.verb() {
        options.sort_by_key(|option| listed_at(option.key).unwrap_or(usize::MAX));
    }
    options.sort_by_key(|option| !option.required);
    options.into_iter().map(declare_option).collect()
}

fn declare_option(option: &OptSpec) -> Value {
    let kind = match option.kind {
        Kind::Text | Kind::Choice(_) => kind::STRING,
        Kind::Number => kind::INTEGER,
        Kind::YesNo => kind::BOOLEAN,
        Kind::Person => kind::USER,
        Kind::File => kind::ATTACHMENT,
        Kind::Role => kind::ROLE,
    };
    let mut declared = described(kind, option.key, option.summary);
    declared["required"] = option.required.into();
    match option.kind {
        Kind::Choice(choices) if choices.len() <= MOST_CHOICES => {
            let choice = |choice| json!({ "name": choice, "value": choice });
            declared["choices"] = choices.iter().map(choice).collect();
        }
        Kind::Text | Kind::Choice(_) | Kind::Number => {
            declared["autocomplete"] = option.suggested.into();
        }
        Kind::YesNo | Kind::Person | Kind::File | Kind::Role => {}
    }
    if kind == kind::INTEGER {
        declared["min_value"] = 0.into();
    }
    declared
}

fn described(kind: u8, name: &str, summary: &str) -> Value {
    json!({ "type": kind, "name": name, "description": shorten(summary, LONGEST_TEXT) })
}

/// The autocomplete choices for an option, leaving out values that it cannot take.
pub fn choices(suggestions: Vec<Suggestion>, is_number: bool) -> Vec<Value> {
    let choice = |Suggestion { label, value }| {
        let value = match is_number {
            true => json!(value.parse::<i64>().ok()?),
            false if value.len() <= LONGEST_TEXT => json!(value),
            false => return None,
        };
        Some(json!({ "name": shorten(&label, LONGEST_TEXT), "value": value }))
    };
    suggestions
        .into_iter()
        .filter_map(choice)
        .take(MOST_CHOICES)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Opt, Outcome};

    #[test]
    fn required_options_come_first_and_hidden_ones_not_at_all() {
        const OPTIONS: &[OptSpec] = &[
            Opt::number("revision", "").hidden().spec,
            Opt::number("game", "Which").spec,
            Opt::file("file", "What").required().spec,
        ];
        let spec = Command::new("try", "Try", |_, _| Ok(Outcome::default()));
        let spec = spec.main(Opt::person("who", "Who").spec);
        let declared = declare(&spec.options(OPTIONS));
        let options = declared["options"].as_array().unwrap();
        let names: Vec<_> = options.iter().map(|option| &option["name"]).collect();
        assert_eq!(names, ["file", "who", "game"]);
    }
}
