//! Channels, threads and direct chats, and what the bot may do in each.

use std::time::{Duration, Instant};

use axum::Json;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use self::permission::*;
use super::http::{Answer, Body, Refusal, ok};
use super::limits::{self, require};
use super::world::{World, id};
use super::{Message, schema};

pub mod permission {
    pub const MANAGE_SERVER: u64 = 1 << 5;
    pub const VIEW_CHANNEL: u64 = 1 << 10;
    pub const SEND_MESSAGES: u64 = 1 << 11;
    pub const EMBED_LINKS: u64 = 1 << 14;
    pub const ATTACH_FILES: u64 = 1 << 15;
    pub const MANAGE_ROLES: u64 = 1 << 28;
    pub const CREATE_THREADS: u64 = 1 << 35;
    pub const SEND_IN_THREADS: u64 = 1 << 38;
    /// What the invite link should grant.
    pub const INVITED: u64 = VIEW_CHANNEL
        | SEND_MESSAGES
        | EMBED_LINKS
        | ATTACH_FILES
        | CREATE_THREADS
        | SEND_IN_THREADS;
}

/// Discord's window for a channel's messages is longer, which would only make the tests slow.
const WINDOW: Duration = Duration::from_millis(500);
const POSTS_IN_A_WINDOW: u32 = 5;

#[derive(Clone, Debug, Default)]
pub struct Channel {
    pub id: u64,
    pub server: Option<u64>,
    /// A thread's parent channel, whose permissions it has.
    pub parent: Option<u64>,
    /// The user whose direct chat it is.
    pub recipient: Option<u64>,
    /// The users in a direct or group chat that the bot is not in.
    pub members: Vec<u64>,
    /// A private thread, and whether the bot has been added to it.
    pub private: bool,
    pub has_bot: bool,
    pub name: String,
    /// The bot's own.
    pub permissions: u64,
    /// What roles and members are allowed or denied here.
    pub overwrites: Vec<Value>,
    pub archived: bool,
    pub locked: bool,
    /// When the rate limit's window ends, and the posts in it.
    window: Option<(Instant, u32)>,
}

impl Channel {
    pub(super) fn text(id: u64, server: u64) -> Self {
        Self {
            id,
            server: Some(server),
            name: "chess".into(),
            permissions: INVITED,
            ..Self::default()
        }
    }

    pub(super) fn json(&self) -> Value {
        // A text channel's parent is its category.
        let (kind, parent) = match (self.server, self.parent) {
            (None, _) if self.members.len() > 2 => (3, None),
            (None, _) => (1, None),
            (_, parent) if self.private => (12, parent),
            (_, None) => (0, Some(300)),
            (_, parent) => (11, parent),
        };
        json!({
            "id": self.id.to_string(), "type": kind, "name": self.name,
            "guild_id": self.server.map(|id| id.to_string()),
            "parent_id": parent.map(|id| id.to_string()), "permission_overwrites": self.overwrites,
        })
    }

    /// Counts a post. Gives how many more may follow, and when the count starts again.
    fn count_post(&mut self) -> Result<(u32, Duration), Refusal> {
        let now = Instant::now();
        let (ends, posts) = self
            .window
            .filter(|&(ends, _)| ends > now)
            .unwrap_or((now + WINDOW, 0));
        self.window = Some((ends, posts + 1));
        let left = POSTS_IN_A_WINDOW.checked_sub(posts + 1);
        Ok((left.ok_or(Refusal::RateLimit(ends - now))?, ends - now))
    }
}

impl World {
    pub(super) fn permissions(&self, channel: &Channel) -> u64 {
        channel
            .parent
            .and_then(|parent| self.channel(parent))
            .unwrap_or(channel)
            .permissions
    }

    fn permitted(
        &self,
        channel: u64,
        needed: impl Fn(&Channel) -> u64,
    ) -> Result<&Channel, Refusal> {
        let channel = self.channel(channel).ok_or(Refusal::Error(404, 10003))?;
        let granted = self.permissions(channel);
        require!(
            channel.members.is_empty(),
            "other people's chats are reached only through interactions"
        );
        let is_outside = channel.private && !channel.has_bot
            || (channel.server).is_some_and(|it| self.servers_without_bot.contains(&it));
        if is_outside || granted & VIEW_CHANNEL == 0 {
            Err(Refusal::Error(403, 50001))
        } else if needed(channel) & !granted != 0 {
            Err(Refusal::Error(
                403,
                if channel.server.is_some() {
                    50013
                } else {
                    50007
                },
            ))
        } else if channel.locked {
            Err(Refusal::Error(403, 160_005))
        } else {
            Ok(channel)
        }
    }

    pub(super) fn get_channel(&self, channel: u64) -> Answer {
        ok(self.permitted(channel, |_| 0)?.json())
    }

    pub(super) fn post(&mut self, channel: u64, body: &Body) -> Answer {
        limits::message(body)?;
        schema::check("MessageCreateRequest", &body.json)?;
        let nonce = body.json["nonce"].as_str().map(str::to_owned);
        require!(
            nonce.is_some() && body.json["enforce_nonce"] == true,
            "a post needs an enforced nonce"
        );
        self.permitted(channel, |channel| {
            let to_send = channel.parent.map_or(SEND_MESSAGES, |_| SEND_IN_THREADS);
            to_send
                | if body.files.is_empty() {
                    0
                } else {
                    ATTACH_FILES
                }
        })?;
        let (left, reset) = match self.has_no_post_limit {
            true => (POSTS_IN_A_WINDOW, WINDOW),
            false => self.channel_mut(channel).count_post()?,
        };
        self.channel_mut(channel).archived = false;

        let earlier = self
            .messages
            .iter()
            .find(|message| message.nonce == nonce)
            .cloned();
        let message = earlier.unwrap_or_else(|| {
            let mut message = Message {
                id: self.new_id(),
                channel,
                nonce,
                ..Message::default()
            };
            message.edit(body);
            message.notify(body);
            self.messages.push(message.clone());
            message
        });
        let headers = [
            ("x-ratelimit-remaining", left.to_string()),
            ("x-ratelimit-reset-after", reset.as_secs_f64().to_string()),
        ];
        Ok((headers, Json(message.json(self))).into_response())
    }

    pub(super) fn edit_post(&mut self, channel: u64, message: &str, body: &Body) -> Answer {
        // A field that is left out stays as it is, and counts towards the limits as it is.
        let mut edited = Body {
            json: body.json.clone(),
            files: body.files.clone(),
        };
        if body.json.get("content").is_none() {
            let post = self.posts().find(|post| post.id.to_string() == message);
            edited.json["content"] = post
                .ok_or(Refusal::Error(404, 10008))?
                .content
                .clone()
                .into();
        }
        limits::message(&edited)?;
        schema::check("MessageEditRequestPartial", &body.json)?;
        if self.permitted(channel, |_| 0)?.archived {
            return Err(Refusal::Error(400, 50083));
        }
        let post = self.messages.iter_mut().find(|post| {
            post.viewer.is_none() && post.channel == channel && post.id.to_string() == message
        });
        let post = post.ok_or(Refusal::Error(404, 10008))?;
        post.edit(body);
        ok(post.clone().json(self))
    }

    pub(super) fn start_thread(&mut self, channel: u64, message: &str, body: &Value) -> Answer {
        limits::text(body, "name", 100)?;
        schema::check("CreateTextThreadWithMessageRequest", body)?;
        let parent = self.permitted(channel, |_| CREATE_THREADS)?;
        require!(
            parent.server.is_some() && parent.parent.is_none(),
            "only a server's channel has threads"
        );
        let message = self
            .posts()
            .find(|post| post.channel == channel && post.id.to_string() == message);
        let id = message.ok_or(Refusal::Error(404, 10008))?.id;
        if self.channel(id).is_some() {
            return Err(Refusal::Error(400, 160_004));
        }
        let name = body["name"].as_str().unwrap().to_owned();
        let thread = Channel {
            id,
            server: parent.server,
            parent: Some(channel),
            name,
            ..Channel::default()
        };
        self.channels.push(thread.clone());
        ok(thread.json())
    }

    pub(super) fn edit_thread(&mut self, thread: u64, body: &Value) -> Answer {
        schema::check("UpdateThreadRequestPartial", body)?;
        require!(
            self.permitted(thread, |_| SEND_IN_THREADS)?
                .parent
                .is_some(),
            "only a thread may be edited"
        );
        let thread = self.channel_mut(thread);
        thread.archived = body["archived"].as_bool().unwrap_or(thread.archived);
        ok(thread.json())
    }

    pub(super) fn open_direct_chat(&mut self, body: &Value) -> Answer {
        schema::check("CreatePrivateChannelRequest", body)?;
        let user = id(&body["recipient_id"]).filter(|user| self.users.contains_key(user));
        let chat = self.direct_chat(user.ok_or(Refusal::Error(400, 50033))?);
        ok(self.channel_mut(chat).json())
    }

    /// The id of the bot's direct chat with `user`.
    pub fn direct_chat(&mut self, user: u64) -> u64 {
        let known = self
            .channels
            .iter()
            .find(|chat| chat.recipient == Some(user));
        known.map(|chat| chat.id).unwrap_or_else(|| {
            let id = self.new_id();
            let permissions = VIEW_CHANNEL | SEND_MESSAGES | ATTACH_FILES;
            self.channels.push(Channel {
                id,
                recipient: Some(user),
                permissions,
                ..Channel::default()
            });
            id
        })
    }
}
