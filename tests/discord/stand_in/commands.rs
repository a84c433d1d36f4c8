//! The application's settings and its registered commands.

use serde_json::{Value, json};

use super::http::{Answer, Refusal, ok};
use super::limits::{self, require};
use super::world::{World, id, list};
use super::{APPLICATION, schema};

const FIRST_ID: u64 = 1_300_000_000_000_000_000;

impl World {
    pub(super) fn application(&self) -> Value {
        let mut installs = json!({ "0": {} });
        if self.user_install {
            installs["1"] = json!({});
        }
        json!({ "id": APPLICATION.to_string(), "name": "Rookery", "integration_types_config": installs })
    }

    /// Makes the entry point that an application with Activities has.
    pub fn enable_activities(&mut self) {
        self.other_commands.push(json!({
            "id": "77", "application_id": APPLICATION.to_string(), "version": "78", "type": 4,
            "name": "launch", "name_localizations": { "fr": "lancer" }, "description": "Launch it",
            "handler": 2, "default_member_permissions": null,
        }));
    }

    pub(super) fn list_commands(&self, query: &str) -> Answer {
        let mut all = [&self.commands[..], &self.other_commands].concat();
        if query != "with_localizations=true" {
            (all.iter_mut()).for_each(|command| command["name_localizations"] = Value::Null);
        }
        ok(all.into())
    }

    pub(super) fn register(&mut self, commands: &Value) -> Answer {
        limits::commands(commands)?;
        let has_entry_point = |all: &[Value]| all.iter().any(|command| command["type"] == 4);
        if has_entry_point(&self.other_commands) && !has_entry_point(list(commands)) {
            return Err(Refusal::Error(400, 50240));
        }
        let mut registered = list(commands).to_vec();
        for (id, command) in (FIRST_ID..).zip(&mut registered) {
            schema::check("ApplicationCommandUpdateRequest", command)?;
            let has = |key, number: u8| list(&command[key]).contains(&number.into());
            require!(
                self.user_install || !has("integration_types", 1),
                "this application has no user install"
            );
            require!(
                has("integration_types", 1) || !has("contexts", 2),
                "other people's chats need a user install"
            );
            command["type"] = command["type"].as_u64().unwrap_or(1).into();
            command["id"] = id.to_string().into();
        }
        (self.commands, self.other_commands) =
            (registered.iter().cloned()).partition(|command| command["type"] == 1);
        ok(registered.into())
    }

    /// Each `</name:id>` must lead to a command that can be used as it stands.
    pub(super) fn check_command_mentions(&self, body: &Value) -> Result<(), String> {
        let content = body["content"].as_str().unwrap_or_default();
        for (line, number) in command_mentions(content) {
            let (name, verb) = line.split_once(' ').unwrap_or((line, ""));
            let command = (self.commands.iter())
                .find(|command| command["name"] == name && id(&command["id"]) == Some(number));
            let is_usable = command.is_some_and(|command| {
                let mut verbs = list(&command["options"])
                    .iter()
                    .filter(|it| it["type"] == 1);
                match verb {
                    "" => verbs.next().is_none(),
                    _ => verbs.any(|it| it["name"] == verb),
                }
            });
            require!(is_usable, "</{line}:{number}> is not a command");
        }
        Ok(())
    }
}

/// The name and the id in each `</name:id>` that is not escaped.
pub fn command_mentions(content: &str) -> impl Iterator<Item = (&str, u64)> {
    content.match_indices("</").filter_map(|(at, _)| {
        let (name, id) = content[at + 2..].split_once('>')?.0.split_once(':')?;
        Some((name, id.parse().ok()?)).filter(|_| !content[..at].ends_with('\\'))
    })
}
