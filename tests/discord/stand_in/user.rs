//! Someone at a Discord client, who can do only what that client would let them.

use serde_json::{Value, json};

use super::interactions::Interaction;
use super::permission::MANAGE_SERVER;
use super::world::{World, id, list};
use super::{APPLICATION, CHANNEL, Message, Shared};

#[derive(Clone)]
pub struct User {
    locale: &'static str,
    pub id: u64,
    channel: u64,
    permissions: u64,
    /// The server has granted a role of theirs every command.
    is_granted: bool,
    world: Shared,
}

impl User {
    pub(super) fn join(world: Shared, name: &str) -> Self {
        let id = world.change(|world| {
            let id = world.new_id();
            world.users.insert(id, name.to_owned());
            id
        });
        Self {
            locale: "en-GB",
            id,
            channel: CHANNEL,
            permissions: 0,
            is_granted: false,
            world,
        }
    }

    /// The same person, typing in another channel or thread.
    pub fn at(&self, channel: u64) -> Self {
        Self {
            channel,
            ..self.clone()
        }
    }

    pub fn with_locale(&self, locale: &'static str) -> Self {
        Self {
            locale,
            ..self.clone()
        }
    }

    pub fn in_direct_chat(&self) -> Self {
        self.at(self.world.change(|world| world.direct_chat(self.id)))
    }

    pub fn managing_the_server(&self) -> Self {
        Self {
            permissions: MANAGE_SERVER,
            ..self.clone()
        }
    }

    pub fn with_a_granted_role(&self) -> Self {
        Self {
            is_granted: true,
            ..self.clone()
        }
    }

    /// Picks an entry from the menu of `other`.
    pub fn pick_from_menu_of(&self, other: &Self, label: &str) -> Sent {
        let data = self.world.look(|world| {
            let mut entries = world.other_commands.iter();
            let entry = entries.find(|it| it["type"] == 2 && it["name"] == label);
            self.assert_offered(world, entry.expect("an entry with that label"));
            let mut resolved = json!({});
            resolve(world, other.id, &mut resolved);
            json!({ "id": "902", "name": label, "type": 2, "target_id": other.id.to_string(), "resolved": resolved })
        });
        self.interact(2, data, None)
    }

    /// Waits for the modal that a press opens, types into it and sends it.
    pub async fn fill(&self, press: Sent, typed: &str) -> Sent {
        let (modal, pressed) = (self.world)
            .until("a modal", |world| {
                let interaction = world.interaction(press.id);
                interaction.modal.clone().zip(interaction.pressed.clone())
            })
            .await;
        let key = &modal["components"][0]["component"]["custom_id"];
        let input = json!({ "type": 4, "id": 2, "custom_id": key, "value": typed });
        let data = json!({ "custom_id": modal["custom_id"], "components": [{ "type": 18, "id": 1, "component": input }] });
        self.at(pressed.channel).interact(5, data, Some(pressed))
    }

    /// Uploads a file, and gives the value that attaches it to a command.
    pub fn upload(&self, name: &str, bytes: impl Into<Vec<u8>>) -> String {
        self.world.change(|world| {
            let id = world.new_id();
            world.uploads.insert(id, (name.into(), bytes.into()));
            id.to_string()
        })
    }

    /// Sends a registered command. A user or a role is given by name, and a yes or no as `true` or `false`.
    pub fn slash(&self, name: &str, options: &[(&str, &str)]) -> Sent {
        let data = self
            .world
            .look(|world| self.command(world, name, options, false));
        self.interact(2, data, None)
    }

    /// The label and the value of each suggestion for the last of these options.
    pub async fn autocomplete(&self, name: &str, options: &[(&str, &str)]) -> Vec<(String, Value)> {
        let data = self
            .world
            .look(|world| self.command(world, name, options, true));
        let sent = self.interact(4, data, None);
        sent.settled().await;
        let pair = |choice: &Value| {
            (
                choice["name"].as_str().unwrap().into(),
                choice["value"].clone(),
            )
        };
        self.world.look(|world| {
            world
                .interaction(sent.id)
                .suggestions
                .iter()
                .map(pair)
                .collect()
        })
    }

    /// Presses the newest button with this label that they can see.
    pub fn press(&self, label: &str) -> Sent {
        self.use_component(None, label, |own, data| {
            data["component_type"] == 2 && own == label
        })
    }

    pub fn press_on(&self, message: &Message, label: &str) -> Sent {
        self.use_component(Some(message), label, |own, _| own == label)
    }

    /// Picks the first choice that has these words from the newest menu that has one.
    pub fn choose(&self, words: &str) -> Sent {
        self.use_component(None, words, |own, data| {
            data["component_type"] == 3 && own.contains(words)
        })
    }

    /// The ephemeral messages on their screen.
    pub fn answers(&self) -> Vec<Message> {
        let is_theirs = |message: &&Message| message.viewer == Some(self.id);
        self.world
            .look(|world| world.messages.iter().filter(is_theirs).cloned().collect())
    }

    fn use_component(
        &self,
        only: Option<&Message>,
        label: &str,
        fits: impl Fn(&str, &Value) -> bool,
    ) -> Sent {
        let (message, data) = self.world.look(|world| {
            let is_visible = |message: &&Message| {
                let reader = message.viewer.or(world
                    .channel(message.channel)
                    .and_then(|channel| channel.recipient));
                reader.is_none_or(|reader| reader == self.id)
                    && only.is_none_or(|only| only.id == message.id)
            };
            let found = world
                .messages
                .iter()
                .rev()
                .filter(is_visible)
                .find_map(|message| {
                    let (_, data) = message.controls().find(|(own, data)| fits(own, data))?;
                    Some((message.clone(), data))
                });
            found.unwrap_or_else(|| {
                panic!("there is no {label:?} to press:\n{}", world.transcript())
            })
        });
        self.at(message.channel).interact(3, data, Some(message))
    }

    /// A command with these texts and no subcommand, from a client that has an older list of them.
    pub fn slash_flat(&self, name: &str, given: &[(&str, &str)]) -> Sent {
        let option =
            |(key, typed): &(&str, &str)| json!({ "name": key, "type": 3, "value": typed });
        let options = Vec::from_iter(given.iter().map(option));
        self.interact(
            2,
            json!({ "id": "901", "name": name, "type": 1, "options": options }),
            None,
        )
    }

    /// Discord's number for the kind of place that they are in, and whether the bot is there too.
    fn context(&self, world: &World) -> (u8, bool) {
        let channel = world.channel(self.channel).unwrap();
        match channel.server {
            Some(server) => (0, !world.servers_without_bot.contains(&server)),
            None if channel.members.is_empty() => (1, true),
            None => (2, false),
        }
    }

    fn assert_offered(&self, world: &World, command: &Value) {
        let (name, (context, has_bot)) = (&command["name"], self.context(world));
        let is_installed = world.installed_by.contains(&self.id)
            && list(&command["integration_types"]).contains(&1.into());
        assert!(
            list(&command["contexts"]).contains(&context.into()) && (has_bot || is_installed),
            "{name} is not offered here"
        );
        let needed = id(&command["default_member_permissions"]).unwrap_or(0);
        assert!(
            self.is_granted || needed & !self.permissions == 0,
            "{name} is not offered to them"
        );
    }

    fn command(&self, world: &World, line: &str, given: &[(&str, &str)], is_typing: bool) -> Value {
        let (name, verb) = line.split_once(' ').unwrap_or((line, ""));
        let command = world
            .commands
            .iter()
            .find(|command| command["name"] == name);
        let command = command.unwrap_or_else(|| panic!("/{name} is not registered"));
        self.assert_offered(world, command);
        let mut declared = list(&command["options"]);
        if !verb.is_empty() || declared.iter().any(|option| option["type"] == 1) {
            let subcommand = declared
                .iter()
                .find(|it| it["name"] == verb && it["type"] == 1);
            let subcommand = subcommand.unwrap_or_else(|| panic!("/{line} is not registered"));
            declared = list(&subcommand["options"]);
        }
        for option in declared
            .iter()
            .filter(|option| option["required"] == true && !is_typing)
        {
            assert!(
                given.iter().any(|(key, _)| option["name"] == *key),
                "/{name} needs {}",
                option["name"]
            );
        }

        let (mut options, mut resolved) = (Vec::new(), json!({}));
        for (index, &(key, typed)) in given.iter().enumerate() {
            let option = declared.iter().find(|option| option["name"] == key);
            let option = option.unwrap_or_else(|| panic!("/{name} has no option {key}"));
            options.push(if is_typing && index + 1 == given.len() {
                assert_eq!(option["autocomplete"], true, "{key} has no suggestions");
                json!({ "name": key, "type": option["type"], "value": typed, "focused": true })
            } else {
                json!({ "name": key, "type": option["type"], "value": value(world, option, typed, &mut resolved) })
            });
        }
        if !verb.is_empty() {
            options = vec![json!({ "name": verb, "type": 1, "options": options })];
        }
        json!({ "id": "901", "name": name, "type": 1, "options": options, "resolved": resolved })
    }

    fn interact(&self, kind: u8, data: Value, pressed: Option<Message>) -> Sent {
        let id = self.world.change(|world| {
            let id = world.new_id();
            let (token, channel) = (format!("interaction-secret-{id}"), world.channel(self.channel).unwrap());
            let mut event = json!({
                "id": id.to_string(), "application_id": APPLICATION.to_string(), "type": kind, "data": data,
                "token": token, "version": 1, "locale": self.locale, "entitlements": [], "attachment_size_limit": 10 << 20,
                "channel_id": channel.id.to_string(), "channel": channel.json(),
                "app_permissions": world.permissions(channel).to_string(),
            });
            let (context, has_bot) = self.context(world);
            event["context"] = context.into();
            event["authorizing_integration_owners"] = match has_bot {
                true => json!({ "0": channel.server.unwrap_or(0).to_string() }),
                false => json!({ "1": world.installed_by.iter().next().map(u64::to_string) }),
            };
            if let Some(server) = channel.server {
                event["guild_id"] = server.to_string().into();
                event["member"] = json!({
                    "user": world.user_json(self.id), "roles": world.role_ids(self.id), "deaf": false, "mute": false, "flags": 0,
                    "permissions": self.permissions.to_string(), "nick": world.nicknames.get(&self.id),
                });
            } else {
                event["user"] = world.user_json(self.id);
            }
            if let Some(message) = &pressed {
                event["message"] = message.json(world);
            }
            event.as_object_mut().unwrap().retain(|key, _| !world.omitted.contains(&key.as_str()));
            world.gateway.dispatch(&event);
            let (user, channel) = (self.id, self.channel);
            world.interactions.push(Interaction { id, token, user, channel, event, pressed, ..Interaction::default() });
            id
        });
        Sent {
            id,
            world: self.world.clone(),
        }
    }
}

fn resolve(world: &World, user: u64, resolved: &mut Value) {
    resolved["users"][user.to_string()] = world.user_json(user);
    resolved["members"][user.to_string()] = json!({ "nick": world.nicknames.get(&user) });
}

/// What the client makes of the text typed for an option.
fn value(world: &World, option: &Value, typed: &str, resolved: &mut Value) -> Value {
    match option["type"].as_u64().unwrap() {
        4 | 5 => serde_json::from_str(typed).unwrap(),
        6 => {
            let (&id, _) = world
                .users
                .iter()
                .find(|(_, name)| *name == typed)
                .expect("a user's name");
            resolve(world, id, resolved);
            id.to_string().into()
        }
        8 => {
            let role = world.role(typed);
            resolved["roles"][role.id.to_string()] = role.json();
            role.id.to_string().into()
        }
        11 => {
            let (name, bytes) = &world.uploads[&typed.parse().unwrap()];
            let url = format!("{}/attachments/{typed}", world.url);
            resolved["attachments"][typed] = json!({ "id": typed, "filename": name, "size": bytes.len(), "url": url, "proxy_url": url });
            typed.into()
        }
        _ => {
            let choices = list(&option["choices"]);
            assert!(
                choices.is_empty() || choices.iter().any(|choice| choice["value"] == typed),
                "{typed} is not a choice"
            );
            typed.into()
        }
    }
}

/// An interaction that is on its way to the bot.
#[must_use = "wait for its answer or for its silence"]
pub struct Sent {
    pub(super) id: u64,
    world: Shared,
}

impl Sent {
    /// Waits for the ephemeral answer, or for its first page.
    pub async fn answer(&self) -> Message {
        self.world
            .until("an answer", |world| {
                world.interaction(self.id).answers.first().cloned()
            })
            .await
    }

    /// Waits until the user's client has stopped waiting, and gives the answer if there is one yet.
    pub async fn settled(&self) -> Option<Message> {
        let settled = |world: &World| {
            let Interaction {
                response,
                deferred,
                answers,
                ..
            } = world.interaction(self.id);
            (response.is_some() && !deferred).then(|| answers.first().cloned())
        };
        self.world.until("a response", settled).await
    }

    /// Waits until it has been acknowledged, and checks that no answer was left.
    pub async fn silence(&self) {
        assert_eq!(self.settled().await.map(|answer| answer.content), None);
    }

    /// Has the gateway send the same event again.
    pub fn repeat(&self) {
        self.world.change(|world| {
            let event = world.interaction(self.id).event.clone();
            world.gateway.dispatch(&event);
        });
    }
}
