//! Slash commands, made from the declarations that every platform shares.

use serde_json::{Value, json};

use super::kinds::{self, context, install};
use super::markdown::shorten;
use super::permissions::Permissions;
use crate::protocol::{Access, Kind, OptSpec};
use crate::runtime::{Command, Suggestion};

const LONGEST_TEXT: usize = 100;
const MOST_CHOICES: usize = 25;

/// A command, and its entry in a person's menu if it has one. With `user_install` they are also
/// offered wherever somebody goes who has added the app to their account.
pub fn declare_all(spec: &Command, user_install: bool) -> Vec<Value> {
    let (installs, contexts): (&[u64], &[u64]) = match spec.access {
        Access::Admin => (&[install::SERVER], &[context::SERVER]),
        _ if user_install => (
            &[install::SERVER, install::USER],
            &[
                context::SERVER,
                context::OUR_CHAT,
                context::OTHER_PEOPLES_CHAT,
            ],
        ),
        _ => (&[install::SERVER], &[context::SERVER, context::OUR_CHAT]),
    };
    let entry = |label| json!({ "type": kinds::command::PERSON_MENU, "name": label });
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
    let mut command = described(kinds::command::SLASH, spec.name, spec.summary);
    command["options"] = match spec.is_group() {
        true => spec.listed().map(declare_subcommand).collect(),
        false => declare_options(spec),
    };
    command
}

fn declare_subcommand(spec: &Command) -> Value {
    let mut subcommand = described(kinds::option::SUBCOMMAND, spec.verb(), spec.summary);
    subcommand["options"] = declare_options(spec);
    subcommand
}

fn declare_options(spec: &Command) -> Value {
    let mut options: Vec<_> = spec.public_options().collect();
    // Discord puts whatever is typed into the first option. A subcommand's main argument is the
    // least likely to be wanted, so it goes where it is listed among the options, or else last.
    let listed_at = |key| (spec.options.iter()).position(|it| it.key == key && !it.hidden);
    if spec.name != spec.verb() {
        options.sort_by_key(|option| listed_at(option.key).unwrap_or(usize::MAX));
    }
    options.sort_by_key(|option| !option.required);
    options.into_iter().map(declare_option).collect()
}

fn declare_option(option: &OptSpec) -> Value {
    let kind = match option.kind {
        Kind::Text | Kind::Choice(_) => kinds::option::STRING,
        Kind::Number => kinds::option::INTEGER,
        Kind::YesNo => kinds::option::BOOLEAN,
        Kind::Person => kinds::option::USER,
        Kind::File => kinds::option::ATTACHMENT,
        Kind::Role => kinds::option::ROLE,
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
    if kind == kinds::option::INTEGER {
        declared["min_value"] = 0.into();
    }
    declared
}

fn described(kind: u64, name: &str, summary: &str) -> Value {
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
