//! All that the stand-in knows.

use std::collections::{HashMap, HashSet};
use std::net::SocketAddr;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use super::channels::Channel;
use super::gateway::Gateway;
use super::interactions::Interaction;
use super::roles::Role;
use super::servers::Server;
use super::{APPLICATION, CHANNEL, Endpoint, Fault, Message, SERVER};

const DISCORD_EPOCH: u64 = 1_420_070_400_000;

#[derive(Default)]
pub struct World {
    pub url: String,
    pub gateway: Gateway,
    /// The slash commands, as they were registered.
    pub commands: Vec<Value>,
    /// The entries in people's menus, and any entry point.
    pub other_commands: Vec<Value>,
    /// Whether people may add the application to their accounts, and those who have.
    pub user_install: bool,
    pub installed_by: HashSet<u64>,
    pub servers_without_bot: HashSet<u64>,
    /// Every file is refused with error 400001.
    pub uploads_limited: bool,
    /// A channel takes posts at any rate.
    pub has_no_post_limit: bool,
    /// The fields that interactions go without.
    pub omitted: Vec<&'static str>,
    /// By user, in every server.
    pub nicknames: HashMap<u64, String>,
    pub(super) servers: Vec<Server>,
    pub channels: Vec<Channel>,
    pub(super) roles: Vec<Role>,
    /// Those that have not been deleted, oldest first.
    pub messages: Vec<Message>,
    /// Each call that has been answered, with its status.
    pub calls: Vec<(Endpoint, u16)>,
    /// Discord has reset the bot's token.
    pub token_reset: bool,
    pub(super) users: HashMap<u64, String>,
    /// The name and the bytes of each file that a user has attached.
    pub(super) uploads: HashMap<u64, (String, Vec<u8>)>,
    pub(super) interactions: Vec<Interaction>,
    pub(super) faults: Vec<(Endpoint, Fault)>,
    /// Until when a path was told to wait.
    pub(super) waits: HashMap<String, Instant>,
    /// When each call that counts towards the global rate came.
    pub(super) arrivals: Vec<Instant>,
    pub(super) violations: Vec<String>,
    last_id: u64,
}

impl World {
    pub(super) fn new(address: SocketAddr) -> Self {
        Self {
            url: format!("http://{address}"),
            gateway: Gateway::at(address),
            servers: vec![Server {
                id: SERVER,
                joined_at: "2020-01-01T00:00:00.000000+00:00".into(),
                system_channel: Some(CHANNEL),
            }],
            channels: vec![Channel::text(CHANNEL, SERVER)],
            ..Self::default()
        }
    }

    /// A snowflake, which begins with the time of its making.
    pub(super) fn new_id(&mut self) -> u64 {
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap()
            .as_millis() as u64;
        self.last_id = (self.last_id + 1).max((now - DISCORD_EPOCH) << 22);
        self.last_id
    }

    /// Adds a text channel to `server`.
    pub fn add_channel(&mut self, server: u64) -> u64 {
        let id = self.new_id();
        self.channels.push(Channel::text(id, server));
        id
    }

    pub fn channel(&self, id: u64) -> Option<&Channel> {
        self.channels.iter().find(|channel| channel.id == id)
    }

    pub fn channel_mut(&mut self, id: u64) -> &mut Channel {
        self.channels
            .iter_mut()
            .find(|channel| channel.id == id)
            .unwrap()
    }

    pub fn threads(&self) -> impl Iterator<Item = &Channel> {
        self.channels
            .iter()
            .filter(|channel| channel.parent.is_some())
    }

    pub fn posts(&self) -> impl Iterator<Item = &Message> {
        self.messages
            .iter()
            .filter(|message| message.viewer.is_none())
    }

    pub fn statuses(&self, endpoint: Endpoint) -> Vec<u16> {
        let calls = self.calls.iter().filter(|(called, _)| *called == endpoint);
        calls.map(|(_, status)| *status).collect()
    }

    /// The secrets that the bot has been given, apart from its own token.
    pub fn interaction_tokens(&self) -> Vec<String> {
        self.interactions
            .iter()
            .map(|interaction| interaction.token.clone())
            .collect()
    }

    pub(super) fn user_json(&self, id: u64) -> Value {
        let username = if id == APPLICATION {
            "Rookery".into()
        } else {
            format!("user{id}")
        };
        json!({
            "id": id.to_string(), "username": username, "discriminator": "0", "avatar": null,
            "global_name": self.users.get(&id), "bot": id == APPLICATION,
            "avatar_decoration_data": { "asset": "a_1", "sku_id": null },
            "collectibles": { "nameplate": { "asset": "n", "label": "", "palette": "sky", "sku_id": null } },
        })
    }

    pub(super) fn assert_no_violations(&self) {
        assert!(
            self.violations.is_empty(),
            "Discord's rules were broken: {:#?}",
            self.violations
        );
    }

    pub(super) fn transcript(&self) -> String {
        let line = |message: &Message| {
            let Message {
                channel,
                viewer,
                content,
                ..
            } = message;
            format!(
                "#{channel} to {viewer:?}: {content} {:?}\n",
                message.labels()
            )
        };
        let lines: String = self.messages.iter().map(line).collect();
        format!("{lines}calls: {:?}", self.calls)
    }
}

/// The elements of a JSON array that may be absent.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A snowflake, as a string or as a number.
pub fn id(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}
