//! The adapter's own state in the database, as JSON under a key.

use std::time::Duration;

use anyhow::Result;
use matrix_sdk::ruma::{EventId, OwnedEventId, OwnedUserId, RoomId, UserId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::protocol::{GameId, Memo, Message, Platform, RefusedMove, Style};
use crate::runtime::Hub;
use crate::time::{DAY, Moment};

/// How long a message of ours can be replied to.
const LIFETIME: Duration = DAY.saturating_mul(2 * 365);
/// How long a refused move can be corrected by an edit, if its turn lasts that long.
const CORRECTION_TIME: Duration = DAY.saturating_mul(30);

pub struct Memos(pub Hub);

impl Memos {
    pub async fn get<T: DeserializeOwned>(&self, key: String) -> Result<Option<T>> {
        let json = self.0.recall(Platform::Matrix, key).await?;
        Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
    }

    pub async fn all<T: DeserializeOwned>(&self, prefix: String) -> Result<Vec<T>> {
        let all = self.0.recall_all(Platform::Matrix, prefix).await?;
        let read = |(_, json): (String, String)| serde_json::from_str(&json).ok();
        Ok(all.into_iter().filter_map(read).collect())
    }

    pub async fn write(&self, memos: Vec<Memo>) -> Result<()> {
        self.0.remember(Platform::Matrix, memos).await
    }

    /// What `event` was about, if it is a message of ours.
    pub async fn message_meta(&self, event: &EventId) -> Result<Option<MessageMeta>> {
        self.get(format!("ours {event}")).await
    }

    /// Finds `event` only if it is a move that `sender` made in `room`, and that we refused.
    pub async fn correctable(
        &self,
        room: &RoomId,
        sender: &UserId,
        event: &EventId,
    ) -> Result<Option<Correctable>> {
        self.get(Correctable::key(room, sender, event)).await
    }

    pub async fn is_game_thread(&self, root: &EventId) -> Result<bool> {
        Ok(self.get(format!("thread {root}")).await? == Some(true))
    }
}

pub fn set(key: String, value: &impl Serialize) -> Memo {
    Memo {
        value: serde_json::to_string(value).ok(),
        ..delete(key)
    }
}

pub fn delete(key: String) -> Memo {
    Memo {
        key,
        value: None,
        expires: None,
    }
}

/// Marks a thread as one that a game is played in.
pub fn game_thread(root: &EventId, now: Moment) -> Memo {
    Memo {
        expires: Some(now + LIFETIME),
        ..set(format!("thread {root}"), &true)
    }
}

/// What an edit of a refused move needs to know.
#[derive(Serialize, Deserialize)]
pub struct Correctable {
    pub refused: RefusedMove,
    /// An edit does not say which thread it is in.
    pub thread: Option<OwnedEventId>,
}

impl Correctable {
    fn key(room: &RoomId, sender: &UserId, event: &EventId) -> String {
        format!("refused {room} {sender} {event}")
    }

    pub fn memo(&self, room: &RoomId, sender: &UserId, event: &EventId, now: Moment) -> Memo {
        Memo {
            expires: Some(now + CORRECTION_TIME),
            ..set(Self::key(room, sender, event), self)
        }
    }
}

/// What a reply or a reaction to one of our messages needs to know.
///
/// It is also sent inside the message, in case we are killed between sending and storing it. Our
/// own events reach us before any reply to them, so it is then stored in time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MessageMeta {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread: Option<OwnedEventId>,
    /// The id of the button that ✅ presses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yes: Option<String>,
    /// The id of the button that ❌ presses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no: Option<String>,
    /// The only user who may press them. Everyone in a room sees an answer, and an opponent who
    /// ticks "Do you resign?" must not resign by doing so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asked: Option<OwnedUserId>,
}

impl MessageMeta {
    /// Its key in an event's content.
    pub const FIELD: &str = "rookery.gist";

    pub fn of(message: &Message, thread: Option<OwnedEventId>, asked: Option<OwnedUserId>) -> Self {
        let button = |style| {
            let found = message.buttons.iter().find(|button| button.style == style);
            found.map(|button| button.id.clone())
        };
        let (yes, no) = (button(Style::Yes), button(Style::No));
        Self {
            game: message.game,
            thread,
            asked: asked.filter(|_| yes.is_some() || no.is_some()),
            yes,
            no,
        }
    }

    pub fn memo(&self, event: &EventId, now: Moment) -> Memo {
        Memo {
            expires: Some(now + LIFETIME),
            ..set(format!("ours {event}"), self)
        }
    }
}
