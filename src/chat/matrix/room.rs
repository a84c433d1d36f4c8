//! The task that reads one room: every event once and in order, from a cursor of our own.
//!
//! The SDK stores its sync token before we have acted on the events, so that token cannot say what
//! is done. The cursor is committed together with each command.

mod membership;
mod pending;
mod requests;
mod undecrypted;

use std::sync::Arc;

use anyhow::Result;
use matrix_sdk::Room;
use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::room::MessagesOptions;
use matrix_sdk::ruma::{OwnedEventId, OwnedRoomId, RoomId};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedReceiver;
use undecrypted::Undecrypted;

use super::bot::Bot;
use super::errors::{self, BACKOFF};
use super::event::{Content, Event};
use super::memos;
use super::queues::{Batch, RoomUpdate};
use crate::protocol::{Audience, Memo, Platform};
use crate::time::Moment;

/// More than a sync returns, so that a page that is read again holds every event in `done`.
const PAGE_SIZE: u32 = 100;

/// How a command reached us.
#[derive(Clone, Copy)]
struct Arrival {
    received: Moment,
    backlog: bool,
}

/// How far a room has been read.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Cursor {
    /// Everything before this has been handled.
    token: String,
    /// The events after `token` that have been handled too.
    done: Vec<OwnedEventId>,
    /// We were not in the room at this point, so its messages are ignored.
    outside: bool,
    /// We have joined and not yet sent the greeting.
    newcomer: bool,
}

impl Cursor {
    fn key(room: &RoomId) -> String {
        format!("cursor {room}")
    }
}

pub fn queue(bot: &Arc<Bot>, updates: impl IntoIterator<Item = (OwnedRoomId, RoomUpdate)>) {
    bot.incoming.push(updates, |id, updates| {
        let reader = RoomReader {
            bot: Arc::clone(bot),
            id,
            cursor: Cursor::default(),
            behind: true,
            undecrypted: Undecrypted::default(),
        };
        // Boxed to break the recursive type: a room's task calls this function too.
        Box::pin(reader.run(updates)) as futures_util::future::BoxFuture<'static, ()>
    });
}

fn audience_of(room: &Room) -> Audience {
    match room.is_public() == Some(true) && !room.encryption_state().is_encrypted() {
        true => Audience::Community,
        false => Audience::ClosedCommunity,
    }
}

struct RoomReader {
    bot: Arc<Bot>,
    id: OwnedRoomId,
    cursor: Cursor,
    /// There may be a gap between the cursor and the next batch.
    behind: bool,
    undecrypted: Undecrypted,
}

impl RoomReader {
    async fn run(mut self, mut updates: UnboundedReceiver<RoomUpdate>) {
        let mut keys = self.bot.keys.subscribe();
        while !self.bot.stop.is_requested() {
            let update = tokio::select! {
                update = updates.recv() => match update {
                    Some(update) => Some(update),
                    None => return,
                },
                () = self.undecrypted.retry_due(&mut keys) => None,
            };
            let mut backoff = BACKOFF;
            while let Err(error) = self.apply(update.as_ref()).await {
                if self.bot.stop.is_requested() {
                    return;
                }
                tracing::warn!(room = %self.id, "cannot keep up with a room, and will try again: {error:#}");
                self.behind = true;
                backoff.wait().await;
            }
            if matches!(update, Some(RoomUpdate::Timeline(_))) {
                self.bot.backlog_order.leave(&self.id);
            }
        }
    }

    /// Safe to repeat after a failure. With no update, retries what could not be decrypted.
    async fn apply(&mut self, update: Option<&RoomUpdate>) -> Result<()> {
        let room = self.bot.joined(&self.id);
        let audience = room.as_ref().map_or(Audience::Private, audience_of);
        let (web, name) = (self.bot.hub.web(), room.as_ref().and_then(|it| it.name()));
        web.set_audience(Platform::Matrix, self.id.as_str(), audience);
        web.set_name(
            Platform::Matrix,
            self.id.as_str(),
            &name.unwrap_or_default(),
        );
        match (update, room) {
            (Some(RoomUpdate::Timeline(batch)), Some(room)) => self.read(&room, batch).await?,
            (Some(RoomUpdate::Timeline(_)), None) => self.behind = true,
            (Some(RoomUpdate::Invited(token)), _) => self.answer_invitation(token).await?,
            (Some(RoomUpdate::Upgraded { via, token }), _) => {
                self.join_successor(via, token).await?
            }
            (Some(RoomUpdate::Left), _) => self.forget_room().await?,
            (Some(RoomUpdate::Flush(done)), _) => drop(done.send(())),
            (None, Some(room)) => self.retry_held(&room).await?,
            (None, None) => self.undecrypted = Undecrypted::default(),
        }
        Ok(())
    }

    async fn read(&mut self, room: &Room, batch: &Batch) -> Result<()> {
        if self.behind {
            self.load(batch).await?;
            self.retry_held(room).await?;
        }
        if self.cursor.newcomer {
            self.greet_or_take_over(room).await?;
        }
        let mut arrival = Arrival {
            received: batch.received,
            backlog: batch.backlog,
        };
        let mut members_changed = true;
        match &batch.events {
            Some(events) if !self.behind => {
                members_changed = self.handle_all(room, events, arrival).await?
            }
            events => {
                arrival.backlog |= events.is_none();
                self.fill_gap(room, &batch.until, arrival).await?;
            }
        }
        self.cursor.outside = false;
        self.advance(batch.until.clone()).await?;
        self.behind = false;
        if room.is_tombstoned() {
            self.follow_upgrade(room, &batch.until).await
        } else if members_changed {
            self.leave_if_empty(room).await
        } else {
            Ok(())
        }
    }

    async fn load(&mut self, batch: &Batch) -> Result<()> {
        // With no cursor, the room was joined by other means, perhaps long ago. Skip its history.
        let stored = self.bot.memos.get(Cursor::key(&self.id)).await?;
        let is_stored = stored.is_some();
        self.cursor = stored.unwrap_or_else(|| Cursor {
            token: batch.since.as_ref().unwrap_or(&batch.until).clone(),
            outside: true,
            ..Cursor::default()
        });
        self.undecrypted = Undecrypted::load(&self.bot, &self.id).await?;
        if is_stored { Ok(()) } else { self.save().await }
    }

    async fn fill_gap(&mut self, room: &Room, until: &str, arrival: Arrival) -> Result<()> {
        while self.cursor.token != until {
            let mut options = MessagesOptions::forward().from(self.cursor.token.as_str());
            (options.to, options.limit) = (Some(until.to_owned()), PAGE_SIZE.into());
            let permit = self.bot.fetches.acquire().await?;
            let page = room.messages(options).await;
            drop(permit);
            let page = match page {
                Err(error) if errors::is_permanent(&error) => {
                    tracing::warn!(
                        room = %self.id,
                        "the homeserver will not show what we missed in a room, so commands sent \
                         meanwhile must be sent again: {}",
                        errors::cause(&error)
                    );
                    return Ok(());
                }
                page => page?,
            };
            self.handle_all(room, &page.chunk, arrival).await?;
            // An empty page is not the end: its events may only be hidden from us.
            match page.end.filter(|end| *end != self.cursor.token) {
                Some(end) => self.advance(end).await?,
                None => break,
            }
        }
        Ok(())
    }

    /// Returns whether any of `events` changed a membership.
    async fn handle_all(
        &mut self,
        room: &Room,
        events: &[TimelineEvent],
        arrival: Arrival,
    ) -> Result<bool> {
        let mut members_changed = false;
        for source in events {
            anyhow::ensure!(!self.bot.stop.is_requested(), "we are stopping");
            let Some(event) = Event::of(source) else {
                continue;
            };
            if let Content::Member { user, joined } = &event.content {
                members_changed = true;
                if *user == self.bot.id {
                    self.cursor.outside = !joined;
                }
            } else if !self.cursor.outside && !self.cursor.done.contains(&event.id) {
                self.retry_held(room).await?;
                if let Some(event) = self.decrypt(room, event, source.raw(), arrival).await? {
                    self.handle_event(room, event, arrival).await?;
                }
            }
        }
        Ok(members_changed)
    }

    async fn advance(&mut self, token: String) -> Result<()> {
        self.cursor.token = token;
        self.cursor.done.clear();
        self.save().await
    }

    /// Returns the new cursor, to be committed together with the event's effects.
    fn mark_done(&mut self, event: &OwnedEventId) -> Memo {
        self.cursor.done.push(event.clone());
        self.cursor_memo()
    }

    fn cursor_memo(&self) -> Memo {
        memos::set(Cursor::key(&self.id), &self.cursor)
    }

    async fn save(&self) -> Result<()> {
        self.bot.memos.write(vec![self.cursor_memo()]).await
    }
}
