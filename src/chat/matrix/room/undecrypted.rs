//! Events whose keys have not arrived. The room waits a little for each, to keep the order of
//! play; then it goes on, and the event is held for a while longer before its sender is told.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use matrix_sdk::Room;
use matrix_sdk::ruma::RoomId;
use matrix_sdk::ruma::events::AnySyncTimelineEvent;
use matrix_sdk::ruma::serde::Raw;
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use super::{Arrival, RoomReader};
use crate::chat::matrix::bot::Bot;
use crate::chat::matrix::event::{Content, Event};
use crate::chat::matrix::queues::{Asker, Outgoing};
use crate::chat::matrix::{answers, memos};
use crate::protocol::{Memo, Message, text};

/// How long a room waits for a key, from when the event reached us. Clocks are running.
const KEY_WAIT: Duration = Duration::from_secs(3);
/// The same for a backlog, when the keys may be several syncs behind.
const BACKLOG_KEY_WAIT: Duration = Duration::from_secs(10);
/// How long an event is held after that.
const HOLD_TIME: Duration = Duration::from_secs(90);
const MAX_HELD: usize = 32;

#[derive(Default)]
pub struct Undecrypted {
    held: Vec<Held>,
    /// The encryption sessions whose senders have been told. Once is enough, since what we cannot
    /// read may not be meant for us.
    reported: HashSet<String>,
}

struct Held {
    event: Event,
    json: String,
    until: Instant,
}

impl Held {
    fn new(json: String) -> Option<Self> {
        Some(Self {
            event: Event::parse(&json)?,
            json,
            until: Instant::now() + HOLD_TIME,
        })
    }
}

impl Undecrypted {
    fn key(room: &RoomId) -> String {
        format!("sealed {room}")
    }

    pub async fn load(bot: &Bot, room: &RoomId) -> Result<Self> {
        let held: Option<Vec<String>> = bot.memos.get(Self::key(room)).await?;
        Ok(Self {
            held: held.into_iter().flatten().filter_map(Held::new).collect(),
            reported: HashSet::new(),
        })
    }

    pub fn memo(&self, room: &RoomId) -> Memo {
        let held: Vec<_> = self.held.iter().map(|held| &held.json).collect();
        if held.is_empty() {
            memos::delete(Self::key(room))
        } else {
            memos::set(Self::key(room), &held)
        }
    }

    /// Waits until a held event may have its key, or has run out of time.
    pub async fn retry_due(&self, keys: &mut watch::Receiver<()>) {
        match self.held.first() {
            Some(oldest) => drop(timeout_at(oldest.until, keys.changed()).await),
            None => std::future::pending().await,
        }
    }
}

impl RoomReader {
    /// `event` decrypted, or `None` if its key has not arrived.
    pub(super) async fn decrypt(
        &mut self,
        room: &Room,
        event: Event,
        raw: &Raw<AnySyncTimelineEvent>,
        arrival: Arrival,
    ) -> Result<Option<Event>> {
        let Content::Encrypted { session } = &event.content else {
            return Ok(Some(event));
        };
        let same_session = |held: &Held| held.event.content == event.content;
        let ours = event.sender == self.bot.id;
        let skip_wait = ours
            || self.undecrypted.reported.contains(session)
            || self.undecrypted.held.iter().any(same_session);
        let waited = self.bot.hub.now().since(arrival.received);
        let wait = match arrival.backlog {
            _ if skip_wait => Duration::ZERO,
            true => BACKLOG_KEY_WAIT,
            false => KEY_WAIT,
        };
        let deadline = Instant::now() + wait.saturating_sub(waited);
        let (json, mut keys) = (raw.json().get(), self.bot.keys.subscribe());
        loop {
            if let Some(decrypted) = try_decrypt(room, json).await {
                return Ok(Some(decrypted));
            }
            if timeout_at(deadline, keys.changed()).await.is_err() {
                break;
            }
        }
        if ours {
            return Ok(None);
        }
        if self.undecrypted.held.len() < MAX_HELD {
            self.undecrypted.held.extend(Held::new(json.to_owned()));
        } else {
            self.give_up(&event);
        }
        let memos = vec![self.mark_done(&event.id), self.undecrypted.memo(&self.id)];
        self.bot.memos.write(memos).await?;
        Ok(None)
    }

    /// Handles the held events that can now be read, and gives up on those that are overdue.
    pub(super) async fn retry_held(&mut self, room: &Room) -> Result<()> {
        let mut next = 0;
        while let Some(held) = self.undecrypted.held.get(next) {
            let (id, overdue) = (held.event.id.clone(), held.until <= Instant::now());
            if let Some(event) = try_decrypt(room, &held.json).await {
                let arrival = Arrival {
                    received: self.bot.hub.now(),
                    backlog: true,
                };
                self.handle_event(room, event, arrival).await?;
            } else if overdue {
                let event = held.event.clone();
                self.give_up(&event);
            } else {
                next += 1;
                continue;
            }
            self.undecrypted.held.retain(|held| held.event.id != id);
            let memo = self.undecrypted.memo(&self.id);
            self.bot.memos.write(vec![memo]).await?;
            next = 0;
        }
        Ok(())
    }

    /// Gives up on the sender's held events from before `command`, so that none runs after it.
    pub(super) fn drop_earlier(&mut self, command: &Event) -> Option<Memo> {
        let held = &mut self.undecrypted.held;
        let before = held.iter().position(|held| held.event.id == command.id);
        let before = before.unwrap_or(held.len());
        let theirs = held.extract_if(..before, |held| held.event.sender == command.sender);
        let theirs: Vec<_> = theirs.collect();
        theirs.iter().for_each(|held| self.give_up(&held.event));
        (!theirs.is_empty()).then(|| self.undecrypted.memo(&self.id))
    }

    fn give_up(&mut self, event: &Event) {
        let Content::Encrypted { session } = &event.content else {
            return;
        };
        if self.undecrypted.reported.insert(session.clone()) {
            tracing::warn!(
                room = %self.id,
                "{} never sent the key to a message. If that happens to everyone, check that our \
                 device is cross-signed",
                event.sender
            );
            let advice = text!(
                "I couldn't decrypt this message, so if it was for me, I did nothing. Send it \
                 again. If that fails too, type `{}` in Element, and check that your client may \
                 send keys to sessions that you haven't verified.",
                "/discardsession"
            );
            let asker = Asker {
                user: event.sender.clone(),
                event: event.id.clone(),
                thread: event.thread.clone(),
            };
            let key = format!("re{}", event.id);
            let reply = Outgoing::message(Message::from(advice), Some(asker), key);
            answers::queue(&self.bot, &self.id, reply);
        }
    }
}

async fn try_decrypt(room: &Room, json: &str) -> Option<Event> {
    let raw = Raw::from_json_string(json.to_owned()).ok()?;
    let tried = room.decrypt_event(&raw, None).await.ok()?;
    // A missing key is no error: the event comes back as it was.
    let event = Event::of(&tried)?;
    (!matches!(event.content, Content::Encrypted { .. })).then_some(event)
}
