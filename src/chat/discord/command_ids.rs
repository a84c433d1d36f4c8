//! The ids that Discord gave our commands, with which their names can be clicked.

use std::collections::HashMap;

use serde_json::Value;

use super::json::{list, parse};
use super::kinds;

/// By the full name, such as `move` or `tournament join`. A group alone cannot be clicked.
#[derive(Default)]
pub struct CommandIds(HashMap<String, u64>);

impl CommandIds {
    /// Reads Discord's answer to the registration.
    pub fn new(registered: &[Value]) -> Self {
        let mut ids = HashMap::new();
        for command in registered
            .iter()
            .filter(|it| it["type"] == kinds::command::SLASH)
        {
            let id = parse::<u64>(&command["id"]);
            let Some((name, id)) = command["name"].as_str().zip(id) else {
                continue;
            };
            let options = list(&command["options"]).iter();
            let subcommands = options.filter(|option| option["type"] == kinds::option::SUBCOMMAND);
            let verbs = Vec::from_iter(subcommands.filter_map(|it| it["name"].as_str()));
            if verbs.is_empty() {
                ids.insert(name.to_owned(), id);
            }
            ids.extend(verbs.iter().map(|verb| (format!("{name} {verb}"), id)));
        }
        Self(ids)
    }

    /// The mention of the command that `line` begins with, and the rest of the line.
    pub fn mention<'a>(&self, line: &'a str) -> Option<(String, &'a str)> {
        let ends = line
            .match_indices(' ')
            .map(|(at, _)| at)
            .chain([line.len()]);
        ends.take(2).find_map(|end| {
            let (name, rest) = line.split_at(end);
            Some((format!("</{name}:{}>", self.0.get(name)?), rest.trim()))
        })
    }
}
