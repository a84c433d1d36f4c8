//! Joining and leaving rooms: invitations, the greeting, empty rooms, being removed, and upgrades.

use std::time::Duration;

use anyhow::Result;
use matrix_sdk::ruma::OwnedServerName;
use matrix_sdk::ruma::events::room::tombstone::RoomTombstoneEventContent;
use matrix_sdk::{Room, RoomState};
use tokio::sync::mpsc::unbounded_channel;
use tokio::time::timeout;

use super::{Cursor, RoomReader, Undecrypted, queue};
use crate::chat::matrix::errors::{self, BACKOFF};
use crate::chat::matrix::queues::{Outgoing, RoomUpdate};
use crate::chat::matrix::{answers, direct, memos, trust};
use crate::protocol::{Message, Platform, text};
use crate::runtime::places::Gone;

/// Another server's invitation can reach us before that server will let us join.
const JOIN_TRIES: u32 = 8;
/// Fewer, since a private room is expected to refuse us.
const SUCCESSOR_JOIN_TRIES: u32 = 3;
/// How long a new room waits for the last commands of the room that it replaces.
const HANDOVER_TIMEOUT: Duration = Duration::from_secs(60);

impl RoomReader {
    pub(super) async fn answer_invitation(&mut self, token: &str) -> Result<()> {
        let room = self.bot.client.get_room(&self.id);
        let Some(room) = room.filter(|room| room.state() == RoomState::Invited) else {
            return Ok(());
        };
        let inviter = room.invite_details().await?.inviter_id;
        let replaces_ours = self.bot.client.joined_rooms().iter().any(|old| {
            let successor = old.successor_room();
            successor.is_some_and(|successor| successor.room_id == self.id)
        });
        if !replaces_ours && !self.bot.config.allows(inviter.as_str()) {
            tracing::info!(
                room = %self.id,
                "declined an invitation from {inviter}, who is not in `allow` in [matrix]"
            );
            return self.leave(&room).await;
        }
        if room.is_direct().await? {
            let memo = direct::memo(&inviter, &self.id);
            self.bot.memos.write(vec![memo]).await?;
        }
        let via = inviter.server_name().into();
        match self.join(via, token, JOIN_TRIES).await? {
            Ok(()) => tracing::info!(room = %self.id, "joined a room, invited by {inviter}"),
            Err(cause) => tracing::warn!(
                room = %self.id,
                "cannot join a room; {inviter} may invite us again: {cause}"
            ),
        }
        Ok(())
    }

    pub(super) async fn join_successor(
        &mut self,
        via: &OwnedServerName,
        token: &str,
    ) -> Result<()> {
        if self.bot.joined(&self.id).is_none()
            && let Err(cause) = self.join(via.clone(), token, SUCCESSOR_JOIN_TRIES).await?
        {
            tracing::warn!(
                room = %self.id,
                "a room was upgraded, and we cannot join the new one. Invite {} there, and its \
                 games will follow: {cause}",
                self.bot.id
            );
        }
        Ok(())
    }

    /// The inner error is why the join was refused.
    async fn join(
        &mut self,
        via: OwnedServerName,
        token: &str,
        mut tries: u32,
    ) -> Result<Result<(), String>> {
        // Stored first, so that nothing said between the join and a crash is missed.
        let stored = self.bot.memos.get(Cursor::key(&self.id)).await?;
        self.cursor = stored.unwrap_or_else(|| Cursor {
            token: token.to_owned(),
            outside: true,
            newcomer: true,
            ..Cursor::default()
        });
        self.behind = true;
        self.save().await?;
        let (client, via, mut backoff) = (&self.bot.client, [via], BACKOFF);
        loop {
            let joined = client.join_room_by_id_or_alias((&*self.id).into(), &via);
            let Err(error) = joined.await else {
                return Ok(Ok(()));
            };
            // Without a status our own homeserver failed, so the caller retries.
            if errors::status(&error).is_none() || errors::rate_limit(&error).is_some() {
                return Err(error.into());
            }
            tries -= 1;
            if tries == 0 {
                return Ok(Err(errors::cause(&error)));
            }
            backoff.wait().await;
        }
    }

    /// Takes over from the room that this one replaces, or else sends the greeting.
    pub(super) async fn greet_or_take_over(&mut self, room: &Room) -> Result<()> {
        let old = room.predecessor_room();
        let old = old.and_then(|old| self.bot.client.get_room(&old.room_id));
        if let Some(old) = old.filter(|old| replaces(room, old)) {
            let (done, mut finished) = unbounded_channel();
            let flush = (old.room_id().to_owned(), RoomUpdate::Flush(done));
            queue(&self.bot, [flush]);
            let _ = timeout(HANDOVER_TIMEOUT, finished.recv()).await;
            self.move_games(&old, room).await?;
        } else {
            let key = format!("hello-{}-{}", self.id, self.cursor.token);
            let is_direct = match &direct::others(&self.bot, room).await?[..] {
                [user] => direct::is_with(&self.bot, room, user).await?,
                _ => false,
            };
            let greeting = greeting(is_direct, trust::takes_reactions(&self.bot, room));
            answers::queue(&self.bot, &self.id, Outgoing::message(greeting, None, key));
        }
        self.bot
            .hub
            .probe_places(Platform::Matrix, Gone::Channel(self.id.to_string()))
            .await?;
        self.cursor.newcomer = false;
        self.save().await
    }

    /// Moves the games to the room that replaces this one, or asks to join it first.
    pub(super) async fn follow_upgrade(&mut self, room: &Room, token: &str) -> Result<()> {
        let Some(new) = room.successor_room().map(|successor| successor.room_id) else {
            return Ok(());
        };
        if let Some(new) = self.bot.joined(&new) {
            if replaces(&new, room) {
                self.move_games(room, &new).await?;
            }
            return Ok(());
        }
        let tombstone = room.get_state_event_static::<RoomTombstoneEventContent>();
        if let Some(Ok(tombstone)) = tombstone.await?.map(|raw| raw.deserialize()) {
            let via = tombstone.sender().server_name().to_owned();
            let token = token.to_owned();
            queue(&self.bot, [(new, RoomUpdate::Upgraded { via, token })]);
        }
        Ok(())
    }

    /// Safe to repeat.
    async fn move_games(&self, old: &Room, new: &Room) -> Result<()> {
        let (from, to) = (old.room_id().to_string(), new.room_id().to_string());
        self.bot.hub.relocate(Platform::Matrix, from, to).await?;
        if old.state() == RoomState::Joined {
            self.leave(old).await?;
            let (old, new) = (old.room_id(), new.room_id());
            tracing::info!("the room {old} was upgraded, and its games have moved to {new}");
        }
        Ok(())
    }

    pub(super) async fn leave_if_empty(&mut self, room: &Room) -> Result<()> {
        if !direct::others(&self.bot, room).await?.is_empty() {
            return Ok(());
        }
        // Wait for a direct chat that is being made, since it is empty until its invitation.
        drop(self.bot.creating_direct_chat.lock().await);
        if !direct::is_uninvited(&self.bot, &self.id).await?
            && direct::live_members(room).await? == [&*self.bot.id]
        {
            self.leave(room).await?;
            tracing::info!(room = %self.id, "left a room that everyone else had left");
        }
        Ok(())
    }

    async fn leave(&self, room: &Room) -> Result<()> {
        match room.leave().await {
            Err(error) if !errors::is_permanent(&error) && room.state() != RoomState::Left => {
                Err(error.into())
            }
            _ => Ok(()),
        }
    }

    /// Deletes the cursor of a room that we are no longer in, and logs who removed us.
    pub(super) async fn forget_room(&mut self) -> Result<()> {
        let key = Cursor::key(&self.id);
        let room = self.bot.client.get_room(&self.id);
        let is_joined = |room: &Room| room.state() == RoomState::Joined;
        let known = self.bot.memos.get::<Cursor>(key.clone()).await?.is_some();
        if !known || room.as_ref().is_some_and(is_joined) {
            return Ok(());
        }
        if let Some(room) = room.filter(|room| room.state() != RoomState::Invited)
            && let Some(us) = room.get_member_no_sync(&self.bot.id).await?
            && us.event().sender() != self.bot.id
        {
            tracing::warn!(
                room = %self.id,
                "{} removed us from a room. Its games are kept, and go on if we are invited back",
                us.event().sender()
            );
        }
        let gone = Gone::Channel(self.id.to_string());
        self.bot
            .hub
            .park_places(Platform::Matrix, gone, errors::NOT_IN_ROOM)
            .await?;
        (self.behind, self.undecrypted) = (true, Undecrypted::default());
        let memos = vec![memos::delete(key), self.undecrypted.memo(&self.id)];
        self.bot.memos.write(memos).await
    }
}

/// Each room must name the other, or one room's admin could take over another's games.
fn replaces(new: &Room, old: &Room) -> bool {
    let (successor, predecessor) = (old.successor_room(), new.predecessor_room());
    successor.is_some_and(|successor| successor.room_id == new.room_id())
        && predecessor.is_some_and(|predecessor| predecessor.room_id == old.room_id())
}

fn greeting(direct: bool, takes_reactions: bool) -> Message {
    let here = if direct {
        text!("In this direct chat you can leave out the prefix and just type `help` or `e4`.")
    } else {
        text!(
            "To move, reply to the board or write in the game's thread with just the move, like \
             `e4`. I leave all other talk alone."
        )
    };
    let tap = takes_reactions.then(|| text!(" Tap ✅ or ❌ to answer an offer."));
    text!(
        "Hello! I look after games of chess. `/help` shows how to start one. {}{}\nFor a screen \
         reader: `/settings describe:yes`",
        here,
        tap
    )
    .into()
}
