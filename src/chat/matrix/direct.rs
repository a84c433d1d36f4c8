//! Direct chats. A room that is marked as one may hold anybody, so its members are checked too.

use std::time::Duration;

use anyhow::Result;
use matrix_sdk::ruma::api::client::membership::get_member_events;
use matrix_sdk::ruma::api::client::room::create_room::{self, v3::RoomPreset};
use matrix_sdk::ruma::events::InitialStateEvent;
use matrix_sdk::ruma::events::room::encryption::RoomEncryptionEventContent;
use matrix_sdk::ruma::events::room::history_visibility::HistoryVisibility;
use matrix_sdk::ruma::room::JoinRule;
use matrix_sdk::ruma::{OwnedRoomId, OwnedUserId, RoomId, UserId};
use matrix_sdk::{Room, RoomMemberships};
use serde_json::{Value, json};

use super::bot::Bot;
use super::errors::failure;
use super::memos;
use crate::protocol::Memo;
use crate::runtime::Failure;

/// Our own record, since the account's `m.direct` arrives a sync or two after the first message.
pub fn memo(user: &UserId, room: &RoomId) -> Memo {
    memos::set(format!("direct {user} {room}"), &room)
}

async fn recorded(bot: &Bot, user: &UserId) -> Result<Vec<OwnedRoomId>> {
    bot.memos.all(format!("direct {user} ")).await
}

/// Everyone but us who is in `room` or invited to it, as of the last sync.
pub async fn others(bot: &Bot, room: &Room) -> Result<Vec<OwnedUserId>> {
    room.sync_members().await?;
    let store = bot.client.state_store();
    let users = store.get_user_ids(room.room_id(), RoomMemberships::ACTIVE);
    let mut users = users.await?;
    users.retain(|user| *user != bot.id);
    Ok(users)
}

/// Everyone who is in `room` or invited to it, as the homeserver has it now.
pub async fn live_members(room: &Room) -> matrix_sdk::Result<Vec<OwnedUserId>> {
    let request = get_member_events::v3::Request::new(room.room_id().to_owned());
    let mut members = Vec::new();
    for member in room.client().send(request).await?.chunk {
        // Read loosely, so that somebody with a malformed profile still counts.
        let content: Value = member.get_field("content")?.unwrap_or_default();
        if let Some("join" | "invite") = content["membership"].as_str() {
            members.extend(member.get_field::<OwnedUserId>("state_key")?);
        }
    }
    Ok(members)
}

/// Whether `room` is a direct chat between us and `user` alone.
pub async fn is_with(bot: &Bot, room: &Room, user: &UserId) -> Result<bool> {
    let id = room.room_id();
    let is_marked = room.is_direct().await? || recorded(bot, user).await?.contains(&id.into());
    Ok(is_marked && others(bot, room).await? == [user])
}

/// Whether nobody but `user` can read what we send to `room`.
async fn is_private(bot: &Bot, room: &Room, user: &UserId) -> Result<bool, Failure> {
    // Both are unknown only in a room that we have just made.
    let closed = room.join_rule().is_none_or(|rule| rule == JoinRule::Invite);
    if !closed || room.history_visibility() == Some(HistoryVisibility::WorldReadable) {
        return Ok(false);
    }
    let mut members = match live_members(room).await.map_err(failure) {
        Err(Failure::Refused(_)) => return Ok(false),
        members => members?,
    };
    members.retain(|member| *member != bot.id);
    Ok(members == [user])
}

/// The rooms that have been direct chats with `user`, and that we are still in.
async fn known_chats(bot: &Bot, user: &UserId) -> Result<Vec<Room>, Failure> {
    let recorded = recorded(bot, user).await.map_err(Failure::later)?;
    let mut rooms: Vec<_> = recorded.iter().filter_map(|id| bot.joined(id)).collect();
    rooms.extend(bot.client.get_dm_rooms(user));
    Ok(rooms)
}

/// Whether `room` is a direct chat that only `user` can read.
pub async fn is_private_with(bot: &Bot, room: &Room, user: &UserId) -> Result<bool, Failure> {
    let is_known =
        (known_chats(bot, user).await?.iter()).any(|chat| chat.room_id() == room.room_id());
    Ok(is_known && is_private(bot, room, user).await?)
}

/// Marks a chat that we have made, until its invitation has gone out.
fn uninvited_key(room: &RoomId) -> String {
    format!("uninvited {room}")
}

pub async fn is_uninvited(bot: &Bot, room: &RoomId) -> Result<bool> {
    Ok(bot
        .memos
        .get::<OwnedUserId>(uninvited_key(room))
        .await?
        .is_some())
}

/// A room that only `user` can read, made if need be. Somebody who has left our direct chat is
/// invited to a new one only when they have `asked` for something.
pub async fn open(bot: &Bot, user: &UserId, asked: bool) -> Result<Room, Failure> {
    let room = match find(bot, user).await? {
        Some(room) => room,
        None => create(bot, user, asked).await?,
    };
    if is_uninvited(bot, room.room_id())
        .await
        .map_err(Failure::later)?
    {
        invite(bot, &room, user).await?;
    }
    Ok(room)
}

async fn find(bot: &Bot, user: &UserId) -> Result<Option<Room>, Failure> {
    let mut uninvited = None;
    for room in known_chats(bot, user).await? {
        if is_uninvited(bot, room.room_id())
            .await
            .map_err(Failure::later)?
        {
            uninvited = Some(room);
        } else if is_private(bot, &room, user).await? {
            return Ok(Some(room));
        }
    }
    Ok(uninvited)
}

/// The room is made with no invitation. Where one fails, a homeserver makes the room and reports
/// an error, so each try would leave another room behind.
async fn create(bot: &Bot, user: &UserId, asked: bool) -> Result<Room, Failure> {
    let _guard = bot.creating_direct_chat.lock().await;
    if let Some(room) = find(bot, user).await? {
        return Ok(room);
    }
    let former = recorded(bot, user).await.map_err(Failure::later)?;
    if !asked && !former.is_empty() && former.iter().all(|id| bot.joined(id).is_none()) {
        let reason = "you left our direct chat; start a new one";
        return Err(Failure::Refused(reason.into()));
    }
    let encryption = RoomEncryptionEventContent::with_recommended_defaults();
    let mut request = create_room::v3::Request::new();
    request.preset = Some(RoomPreset::PrivateChat);
    request.initial_state = vec![InitialStateEvent::with_empty_state_key(encryption).to_raw_any()];
    let room = bot.client.create_room(request).await.map_err(failure)?;
    let id = room.room_id();
    let memos = vec![memo(user, id), memos::set(uninvited_key(id), &user)];
    bot.memos.write(memos).await.map_err(Failure::later)?;
    Ok(room)
}

async fn invite(bot: &Bot, room: &Room, user: &UserId) -> Result<(), Failure> {
    // An earlier try may have got through, and they may have joined since.
    if !live_members(room)
        .await
        .map_err(failure)?
        .iter()
        .any(|member| member == user)
    {
        // The endpoint for invitations has no way to say that the room is a direct chat.
        let content = json!({"membership": "invite", "is_direct": true});
        let sent = room.send_state_event_raw("m.room.member", user.as_str(), content);
        sent.await.map_err(failure)?;
    }
    wait_for_member(bot, room, user)
        .await
        .map_err(Failure::later)?;
    let invited = memos::delete(uninvited_key(room.room_id()));
    bot.memos.write(vec![invited]).await.map_err(Failure::later)
}

/// A sync can show a room that we are making before its invitation. A message sent then would be
/// encrypted for us alone, so this waits a little for the member list to catch up.
async fn wait_for_member(bot: &Bot, room: &Room, user: &UserId) -> Result<()> {
    for _ in 0..50 {
        if others(bot, room).await?.iter().any(|other| other == user) {
            break;
        }
        room.mark_members_missing();
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    Ok(())
}
