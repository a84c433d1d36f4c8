//! Slash commands, made from the declarations that every platform shares.

use serde_json::{Value, json};
use serenity::builder::{CreateCommand, CreateCommandOption};
use serenity::model::application::{
    CommandOptionType, CommandType, InstallationContext, InteractionContext,
};
use serenity::model::permissions::Permissions;

use super::markdown::shorten;
use crate::protocol::{Access, Kind, OptSpec};
use crate::runtime::{Command, Suggestion};

const LONGEST_TEXT: usize = 100;
const MOST_CHOICES: usize = 25;

/// A command, and its entry in a person's menu if it has one. With `user_install` they are also
/// offered wherever somebody goes who has added the app to their account.
pub fn declare_all(
    spec: &Command,
    user_install: bool,
) -> impl Iterator<Item = CreateCommand> + use<> {
    let entry = spec
        .person_menu
        .map(|label| CreateCommand::new(label).kind(CommandType::User));
    let access = spec.access;
    [declare(spec)]
        .into_iter()
        .chain(entry)
        .map(move |command| {
            let command = command
                .integration_types(vec![InstallationContext::Guild])
                .add_context(InteractionContext::Guild);
            match access {
                Access::Admin => command.default_member_permissions(Permissions::MANAGE_GUILD),
                _ if user_install => command
                    .add_integration_type(InstallationContext::User)
                    .add_context(InteractionContext::BotDm)
                    .add_context(InteractionContext::PrivateChannel),
                _ => command.add_context(InteractionContext::BotDm),
            }
        })
}

/// A group gets real subcommands. Discord would not let any other command be used without one, so
/// those stay flat, and take their subcommand in their main argument.
fn declare(spec: &Command) -> CreateCommand {
    let options = match spec.is_group() {
        true => spec.listed().map(declare_subcommand).collect(),
        false => declare_options(spec),
    };
    CreateCommand::new(spec.name)
        .description(shorten(spec.summary, LONGEST_TEXT))
        .set_options(options)
}

fn declare_subcommand(spec: &Command) -> CreateCommandOption {
    let summary = shorten(spec.summary, LONGEST_TEXT);
    CreateCommandOption::new(CommandOptionType::SubCommand, spec.verb(), summary)
        .set_sub_options(declare_options(spec))
}

fn declare_options(spec: &Command) -> Vec<CreateCommandOption> {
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

fn declare_option(option: &OptSpec) -> CreateCommandOption {
    let new = |kind| {
        CreateCommandOption::new(kind, option.key, shorten(option.summary, LONGEST_TEXT))
            .required(option.required)
    };
    match option.kind {
        Kind::Choice(choices) if choices.len() <= MOST_CHOICES => (choices.iter())
            .fold(new(CommandOptionType::String), |all, &choice| {
                all.add_string_choice(choice, choice)
            }),
        Kind::Text | Kind::Choice(_) => {
            new(CommandOptionType::String).set_autocomplete(option.suggested)
        }
        Kind::Number => new(CommandOptionType::Integer)
            .min_int_value(0)
            .set_autocomplete(option.suggested),
        Kind::YesNo => new(CommandOptionType::Boolean),
        Kind::Person => new(CommandOptionType::User),
        Kind::File => new(CommandOptionType::Attachment),
    }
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
        let declared = json!(declare(&spec.options(OPTIONS)));
        let options = declared["options"].as_array().unwrap();
        let names: Vec<_> = options.iter().map(|option| &option["name"]).collect();
        assert_eq!(names, ["file", "who", "game"]);
    }
}
