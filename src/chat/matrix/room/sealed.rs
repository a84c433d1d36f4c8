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

use super::{Arrival, Reader};
use crate::chat::matrix::bot::Bot;
use crate::chat::matrix::lanes::Utterance;
use crate::chat::matrix::reading::{Content, Event};
use crate::chat::matrix::{notes, voice};
use crate::protocol::{Memo, text};

/// How long a room stands still for a key, from when the event reached us. Clocks are running.
const WAIT: Duration = Duration::from_secs(3);
/// The same after an absence, when the keys may be several syncs behind.
const BACKLOG_WAIT: Duration = Duration::from_secs(10);
/// How long an event is held after that.
const HOLD: Duration = Duration::from_secs(90);
const MOST_HELD: usize = 32;

#[derive(Default)]
pub struct Sealed {
    held: Vec<Held>,
    /// The encryption sessions whose senders have been told. Once is enough, since what we cannot
    /// read may be mere talk.
    told: HashSet<String>,
}

struct Held {
    event: Event,
    json: String,
    until: Instant,
}

impl Held {
    fn new(json: String) -> Option<Self> {
        Some(Self {
            event: Event::read(&json)?,
            json,
            until: Instant::now() + HOLD,
        })
    }
}

impl Sealed {
    fn key(room: &RoomId) -> String {
        format!("sealed {room}")
    }

    pub async fn load(bot: &Bot, room: &RoomId) -> Result<Self> {
        let held: Option<Vec<String>> = bot.notes.get(Self::key(room)).await?;
        Ok(Self {
            held: held.into_iter().flatten().filter_map(Held::new).collect(),
            told: HashSet::new(),
        })
    }

    pub fn memo(&self, room: &RoomId) -> Memo {
        let held: Vec<_> = self.held.iter().map(|held| &held.json).collect();
        if held.is_empty() {
            notes::forget(Self::key(room))
        } else {
            notes::keep(Self::key(room), &held)
        }
    }

    /// Waits until a held event may have its key, or has run out of time.
    pub async fn worth_a_try(&self, keys: &mut watch::Receiver<()>) {
        match self.held.first() {
            Some(oldest) => drop(timeout_at(oldest.until, keys.changed()).await),
            None => std::future::pending().await,
        }
    }
}

impl Reader {
    /// `event` in the clear, or `None` if it has been put aside.
    pub(super) async fn decrypt(
        &mut self,
        room: &Room,
        event: Event,
        raw: &Raw<AnySyncTimelineEvent>,
        arrival: Arrival,
    ) -> Result<Option<Event>> {
        let Content::Sealed { session } = &event.content else {
            return Ok(Some(event));
        };
        let same_session = |held: &Held| held.event.content == event.content;
        let ours = event.sender == self.bot.id;
        let hopeless =
            ours || self.sealed.told.contains(session) || self.sealed.held.iter().any(same_session);
        let waited = self.bot.hub.now().since(arrival.received);
        let wait = match arrival.backlog {
            _ if hopeless => Duration::ZERO,
            true => BACKLOG_WAIT,
            false => WAIT,
        };
        let deadline = Instant::now() + wait.saturating_sub(waited);
        let (json, mut keys) = (raw.json().get(), self.bot.keys.subscribe());
        loop {
            if let Some(clear) = open(room, json).await {
                return Ok(Some(clear));
            }
            if timeout_at(deadline, keys.changed()).await.is_err() {
                break;
            }
        }
        if ours {
            return Ok(None);
        }
        if self.sealed.held.len() < MOST_HELD {
            self.sealed.held.extend(Held::new(json.to_owned()));
        } else {
            self.give_up(&event);
        }
        let memos = vec![self.tick_off(&event.id), self.sealed.memo(&self.id)];
        self.bot.notes.write(memos).await?;
        Ok(None)
    }

    /// Acts on the held events that can now be read, and gives up on those that are overdue.
    pub(super) async fn unseal(&mut self, room: &Room) -> Result<()> {
        let mut next = 0;
        while let Some(held) = self.sealed.held.get(next) {
            let (id, overdue) = (held.event.id.clone(), held.until <= Instant::now());
            if let Some(event) = open(room, &held.json).await {
                let arrival = Arrival {
                    received: self.bot.hub.now(),
                    backlog: true,
                };
                self.act(room, event, arrival).await?;
            } else if overdue {
                let event = held.event.clone();
                self.give_up(&event);
            } else {
                next += 1;
                continue;
            }
            self.sealed.held.retain(|held| held.event.id != id);
            let memo = self.sealed.memo(&self.id);
            self.bot.notes.write(vec![memo]).await?;
            next = 0;
        }
        Ok(())
    }

    /// Gives up on what the sender of `command` wrote before it, which must not be obeyed after it.
    pub(super) fn supersede(&mut self, command: &Event) -> Option<Memo> {
        let held = &mut self.sealed.held;
        let before = held.iter().position(|held| held.event.id == command.id);
        let before = before.unwrap_or(held.len());
        let theirs = held.extract_if(..before, |held| held.event.sender == command.sender);
        let theirs: Vec<_> = theirs.collect();
        theirs.iter().for_each(|held| self.give_up(&held.event));
        (!theirs.is_empty()).then(|| self.sealed.memo(&self.id))
    }

    fn give_up(&mut self, event: &Event) {
        let Content::Sealed { session } = &event.content else {
            return;
        };
        if self.sealed.told.insert(session.clone()) {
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
            voice::say(&self.bot, &self.id, Utterance::reply(advice, event));
        }
    }
}

async fn open(room: &Room, json: &str) -> Option<Event> {
    let raw = Raw::from_json_string(json.to_owned()).ok()?;
    let tried = room.decrypt_event(&raw, None).await.ok()?;
    // A missing key is no error: the event comes back as it was.
    let event = Event::read(tried.raw().json().get())?;
    (!matches!(event.content, Content::Sealed { .. })).then_some(event)
}
