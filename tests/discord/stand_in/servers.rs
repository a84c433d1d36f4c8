//! The servers that the bot is in, and the events that tell it of changes there.

use serde_json::{Value, json};

use super::channels::Channel;
use super::channels::permission::INVITED;
use super::world::World;

pub struct Server {
    pub id: u64,
    pub joined_at: String,
    pub system_channel: Option<u64>,
}

impl World {
    /// Adds the bot to a server, as its invite link does.
    pub fn add_bot(&mut self, id: u64, system_channel: Option<u64>) {
        self.servers_without_bot.remove(&id);
        let server = Server {
            id,
            joined_at: jiff::Timestamp::now().to_string(),
            system_channel,
        };
        let event = self.server_json(&server);
        self.servers.push(server);
        self.gateway.announce(id, "GUILD_CREATE", &event);
    }

    pub fn remove_bot(&mut self, id: u64) {
        self.servers.retain(|server| server.id != id);
        self.servers_without_bot.insert(id);
        let event = json!({ "id": id.to_string() });
        self.gateway.announce(id, "GUILD_DELETE", &event);
    }

    /// Says that a server is out of service for now, which is no removal.
    pub fn report_outage(&mut self, id: u64) {
        let event = json!({ "id": id.to_string(), "unavailable": true });
        self.gateway.announce(id, "GUILD_DELETE", &event);
    }

    /// Deletes a thread, or a channel with its threads.
    pub fn delete_channel(&mut self, id: u64) {
        let channel = self.channel(id).unwrap().clone();
        (self.channels).retain(|other| other.id != id && other.parent != Some(id));
        let name = channel.parent.map_or("CHANNEL_DELETE", |_| "THREAD_DELETE");
        (self.gateway).announce(channel.server.unwrap(), name, &channel.json());
    }

    /// Sets who is allowed or denied what in a channel.
    pub fn overwrite(&mut self, id: u64, overwrites: Value) {
        self.channel_mut(id).overwrites = serde_json::from_value(overwrites).unwrap();
        let channel = self.channel(id).unwrap().clone();
        (self.gateway).announce(channel.server.unwrap(), "CHANNEL_UPDATE", &channel.json());
    }

    /// Says that the @everyone role of a server has these permissions now.
    pub fn grant_everyone(&mut self, id: u64, permissions: u64) {
        let event = json!({ "guild_id": id.to_string(), "role": everyone(id, permissions) });
        self.gateway.announce(id, "GUILD_ROLE_UPDATE", &event);
    }

    /// A private thread to which nobody has added the bot.
    pub fn add_private_thread(&mut self, parent: u64) -> u64 {
        let (id, mut thread) = (self.new_id(), Channel::default());
        (thread.id, thread.parent) = (id, Some(parent));
        (thread.server, thread.private) = (self.channel_mut(parent).server, true);
        self.channels.push(thread);
        id
    }

    /// A direct or group chat of these users, which the bot is not in.
    pub fn add_private_chat(&mut self, members: &[u64]) -> u64 {
        let (id, mut chat) = (self.new_id(), Channel::default());
        (chat.id, chat.members) = (id, members.into());
        self.channels.push(chat);
        id
    }

    pub(super) fn server_json(&self, server: &Server) -> Value {
        let is_its_own = |it: &&Channel| it.server == Some(server.id) && it.parent.is_none();
        let channel = |(position, channel): (usize, &Channel)| {
            let mut json = channel.json();
            json["position"] = position.into();
            json
        };
        let channels = self.channels.iter().filter(is_its_own).enumerate();
        json!({
            "id": server.id.to_string(), "name": "Club", "joined_at": server.joined_at,
            "system_channel_id": server.system_channel.map(|id| id.to_string()),
            "channels": Vec::from_iter(channels.map(channel)),
            "roles": [everyone(server.id, INVITED)],
        })
    }
}

fn everyone(server: u64, permissions: u64) -> Value {
    json!({ "id": server.to_string(), "name": "@everyone", "permissions": permissions.to_string() })
}
