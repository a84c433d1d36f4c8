//! The task that reads one room: every event once and in order, from a cursor of our own.
//!
//! The SDK stores its sync token before we have acted on the events, so that token cannot say what
//! is done. The cursor is committed together with each command.

mod membership;
mod requests;
mod sealed;

use std::sync::Arc;

use anyhow::Result;
use matrix_sdk::Room;
use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::room::MessagesOptions;
use matrix_sdk::ruma::{OwnedEventId, OwnedRoomId, RoomId};
use sealed::Sealed;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedReceiver;

use super::bot::Bot;
use super::lanes::{Batch, Order};
use super::notes;
use super::reading::{Content, Event};
use super::trouble::{self, BACKOFF};
use crate::protocol::Memo;
use crate::time::Moment;

/// More than a sync gives, so that a page which is read again holds all that is `done`.
const PAGE: u32 = 100;

/// How a command reached us.
#[derive(Clone, Copy)]
struct Arrival {
    received: Moment,
    backlog: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Cursor {
    /// Everything before this has been dealt with.
    token: String,
    /// So have these, which come after it.
    done: Vec<OwnedEventId>,
    /// We were not in the room at this point, so what is said is not for us.
    outside: bool,
    /// We have joined and not yet said hello.
    newcomer: bool,
}

impl Cursor {
    fn key(room: &RoomId) -> String {
        format!("cursor {room}")
    }
}

pub fn order(bot: &Arc<Bot>, orders: impl IntoIterator<Item = (OwnedRoomId, Order)>) {
    bot.rooms.push(orders, |id, orders| {
        let reader = Reader {
            bot: Arc::clone(bot),
            id,
            cursor: Cursor::default(),
            behind: true,
            sealed: Sealed::default(),
        };
        // Boxed, since a room's task gives orders in its turn.
        Box::pin(reader.run(orders)) as futures_util::future::BoxFuture<'static, ()>
    });
}

struct Reader {
    bot: Arc<Bot>,
    id: OwnedRoomId,
    cursor: Cursor,
    /// The cursor may be short of where the next batch begins.
    behind: bool,
    sealed: Sealed,
}

impl Reader {
    async fn run(mut self, mut orders: UnboundedReceiver<Order>) {
        let mut keys = self.bot.keys.subscribe();
        while !self.bot.stop.is_requested() {
            let order = tokio::select! {
                order = orders.recv() => match order {
                    Some(order) => Some(order),
                    None => return,
                },
                () = self.sealed.worth_a_try(&mut keys) => None,
            };
            let mut backoff = BACKOFF;
            while let Err(error) = self.obey(order.as_ref()).await {
                if self.bot.stop.is_requested() {
                    return;
                }
                tracing::warn!(room = %self.id, "cannot keep up with a room, and will try again: {error:#}");
                self.behind = true;
                backoff.wait().await;
            }
            if matches!(order, Some(Order::Read(_))) {
                self.bot.turnstile.leave(&self.id);
            }
        }
    }

    /// Safe to repeat after a failure. With no order, looks at what could not be decrypted.
    async fn obey(&mut self, order: Option<&Order>) -> Result<()> {
        match (order, self.bot.joined(&self.id)) {
            (Some(Order::Read(batch)), Some(room)) => self.read(&room, batch).await?,
            (Some(Order::Read(_)), None) => self.behind = true,
            (Some(Order::Invited(token)), _) => self.answer_invitation(token).await?,
            (Some(Order::Follow { via, token }), _) => self.follow(via, token).await?,
            (Some(Order::Left), _) => self.note_removal().await?,
            (Some(Order::Mark(done)), _) => drop(done.send(())),
            (None, Some(room)) => self.unseal(&room).await?,
            (None, None) => self.sealed = Sealed::default(),
        }
        Ok(())
    }

    async fn read(&mut self, room: &Room, batch: &Batch) -> Result<()> {
        if self.behind {
            self.load(batch).await?;
            self.unseal(room).await?;
        }
        if self.cursor.newcomer {
            self.settle_in(room).await?;
        }
        let mut arrival = Arrival {
            received: batch.received,
            backlog: batch.backlog,
        };
        let mut people_moved = true;
        match &batch.events {
            Some(events) if !self.behind => people_moved = self.take(room, events, arrival).await?,
            whole => {
                arrival.backlog |= whole.is_none();
                self.fill_gap(room, &batch.until, arrival).await?;
            }
        }
        self.cursor.outside = false;
        self.advance(batch.until.clone()).await?;
        self.behind = false;
        if room.is_tombstoned() {
            self.move_on(room, &batch.until).await
        } else if people_moved {
            self.leave_if_empty(room).await
        } else {
            Ok(())
        }
    }

    async fn load(&mut self, batch: &Batch) -> Result<()> {
        // A room with no cursor is one that we were put in, perhaps long ago: the past is left be.
        let stored = self.bot.notes.get(Cursor::key(&self.id)).await?;
        let is_stored = stored.is_some();
        self.cursor = stored.unwrap_or_else(|| Cursor {
            token: batch.since.as_ref().unwrap_or(&batch.until).clone(),
            outside: true,
            ..Cursor::default()
        });
        self.sealed = Sealed::load(&self.bot, &self.id).await?;
        if is_stored { Ok(()) } else { self.save().await }
    }

    async fn fill_gap(&mut self, room: &Room, until: &str, arrival: Arrival) -> Result<()> {
        while self.cursor.token != until {
            let mut options = MessagesOptions::forward().from(self.cursor.token.as_str());
            (options.to, options.limit) = (Some(until.to_owned()), PAGE.into());
            let turn = self.bot.fetches.acquire().await?;
            let page = room.messages(options).await;
            drop(turn);
            let page = match page {
                Err(error) if trouble::is_final(&error) => {
                    tracing::warn!(
                        room = %self.id,
                        "the homeserver will not show what we missed in a room, so commands sent \
                         meanwhile must be sent again: {}",
                        trouble::cause(&error)
                    );
                    return Ok(());
                }
                page => page?,
            };
            self.take(room, &page.chunk, arrival).await?;
            // An empty page is not the end: its events may only be hidden from us.
            match page.end.filter(|end| *end != self.cursor.token) {
                Some(end) => self.advance(end).await?,
                None => break,
            }
        }
        Ok(())
    }

    /// Deals with `events`, and says whether anyone came or went.
    async fn take(
        &mut self,
        room: &Room,
        events: &[TimelineEvent],
        arrival: Arrival,
    ) -> Result<bool> {
        let mut people_moved = false;
        for raw in events.iter().map(TimelineEvent::raw) {
            anyhow::ensure!(!self.bot.stop.is_requested(), "we are stopping");
            let Some(event) = Event::read(raw.json().get()) else {
                continue;
            };
            if let Content::Member { user, joined } = &event.content {
                people_moved = true;
                if *user == self.bot.id {
                    self.cursor.outside = !joined;
                }
            } else if !self.cursor.outside && !self.cursor.done.contains(&event.id) {
                self.unseal(room).await?;
                if let Some(event) = self.decrypt(room, event, raw, arrival).await? {
                    self.act(room, event, arrival).await?;
                }
            }
        }
        Ok(people_moved)
    }

    async fn advance(&mut self, token: String) -> Result<()> {
        self.cursor.token = token;
        self.cursor.done.clear();
        self.save().await
    }

    /// The cursor with `event` done, to be committed with whatever is done about it.
    fn tick_off(&mut self, event: &OwnedEventId) -> Memo {
        self.cursor.done.push(event.clone());
        self.cursor_memo()
    }

    fn cursor_memo(&self) -> Memo {
        notes::keep(Cursor::key(&self.id), &self.cursor)
    }

    async fn save(&self) -> Result<()> {
        self.bot.notes.write(vec![self.cursor_memo()]).await
    }
}
