//! Being added to a server, being removed from one, and losing a channel or a thread.

use std::collections::HashSet;
use std::num::NonZeroU64;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;

use super::api::{Api, ApiCall, Error, Route};
use super::audiences::Audiences;
use super::gateway::Event;
use super::json::{list, parse};
use super::page::{FileMode, pages};
use crate::protocol::{Memo, Message, Platform, text};
use crate::runtime::places::Gone;
use crate::runtime::{Hub, RenderedMessage};
use crate::time::{DAY, Moment};

/// Every login lists every server again. One that we joined longer ago than this gets no welcome.
const WELCOME_WITHIN: Duration = DAY;
/// We are not told where we may post, so this many channels are tried with the welcome.
const MOST_TRIES: usize = 3;
const TEXT_CHANNEL: u8 = 0;

#[derive(Deserialize)]
struct Ready {
    guilds: Vec<Listed>,
    /// This shard's number, and how many there are.
    shard: (u64, NonZeroU64),
}

#[derive(Deserialize)]
struct Listed {
    id: String,
}

/// Handles the gateway's events other than interactions, until the channel closes.
pub async fn follow(mut events: UnboundedReceiver<Event>, api: &Api, hub: &Hub) {
    let mut audiences = Audiences::default();
    while let Some(event) = events.recv().await {
        audiences.follow(&event, hub.web());
        if let Err(error) = handle(&event, api, hub).await {
            tracing::warn!("cannot act on Discord's {}: {error:#}", event.name);
        }
    }
}

async fn handle(
    Event {
        name,
        data,
        received,
    }: &Event,
    api: &Api,
    hub: &Hub,
) -> Result<()> {
    if name == "READY" {
        return notice_removals(data, hub).await;
    }
    // An unavailable server is in an outage of Discord's, and we are still in it.
    let Some(id) = data["id"].as_str().filter(|_| data["unavailable"] != true) else {
        return Ok(());
    };
    let (gone, reason) = match (name.as_str(), data["parent_id"].as_str()) {
        ("GUILD_CREATE", _) => return join(id, data, *received, api, hub).await,
        ("GUILD_DELETE", _) => return leave(id.into(), hub).await,
        ("CHANNEL_DELETE", _) => (Gone::Channel(id.into()), "the channel no longer exists"),
        ("THREAD_DELETE", Some(parent)) => {
            let (channel, thread) = (parent.into(), id.into());
            (
                Gone::Thread { channel, thread },
                "the thread no longer exists",
            )
        }
        _ => return Ok(()),
    };
    hub.park_places(Platform::Discord, gone, reason).await
}

/// No event tells of a removal while we were offline, but each login lists its shard's servers.
async fn notice_removals(ready: &Value, hub: &Hub) -> Result<()> {
    let Ok(Ready {
        guilds,
        shard: (shard, shards),
    }) = Ready::deserialize(ready)
    else {
        return Ok(());
    };
    let listed = HashSet::<String>::from_iter(guilds.into_iter().map(|server| server.id));
    for id in hub.communities_with_games(Platform::Discord).await? {
        let is_this_shards = id.parse().is_ok_and(|id: u64| (id >> 22) % shards == shard);
        if is_this_shards && !listed.contains(&id) {
            leave(id, hub).await?;
        }
    }
    Ok(())
}

async fn leave(id: String, hub: &Hub) -> Result<()> {
    tracing::info!(server = id, "the bot was removed from a server");
    let reason = "I was removed from the server";
    hub.park_places(Platform::Discord, Gone::Community(id), reason)
        .await
}

/// Welcomes a server once for each time that it adds us.
async fn join(id: &str, server: &Value, now: Moment, api: &Api, hub: &Hub) -> Result<()> {
    let joined = parse::<jiff::Timestamp>(&server["joined_at"]).map(Moment::from);
    let Some(joined) = joined.filter(|&joined| now < joined + WELCOME_WITHIN) else {
        return Ok(());
    };
    let (key, stamp) = (format!("joined/{id}"), joined.0.to_string());
    if hub.recall(Platform::Discord, key.clone()).await?.as_ref() == Some(&stamp) {
        return Ok(());
    }
    tracing::info!(server = id, "the bot was added to a server");
    let memo = Memo {
        key,
        value: Some(stamp),
        expires: Some(joined + WELCOME_WITHIN),
    };
    hub.probe_places(Platform::Discord, Gone::Community(id.into()))
        .await?;
    hub.remember(Platform::Discord, vec![memo]).await?;
    Ok(welcome(server, joined, api).await?)
}

async fn welcome(server: &Value, joined: Moment, api: &Api) -> Result<(), Error> {
    let words = text!(
        "Hello! I look after games of chess. `/challenge` starts one with a friend or the \
         computer, `/puzzle` gives you something to solve, and `/help` shows the rest. Those who \
         manage this server can choose its time control and channels with `/admin defaults` and \
         `/admin only`."
    );
    let rendered = RenderedMessage::from(Message::from(words));
    let pages = pages(&rendered, FileMode::AsText, &api.command_ids);
    let channels = list(&server["channels"]).iter();
    let mut channels = Vec::from_iter(channels.filter(|it| it["type"] == TEXT_CHANNEL));
    channels.sort_by_key(|it| {
        (
            it["id"] != server["system_channel_id"],
            it["position"].as_u64(),
        )
    });
    let ids = channels.iter().filter_map(|it| parse(&it["id"]));
    for channel_id in ids.take(MOST_TRIES) {
        let body = pages[0].public(&format!("hello{}", joined.0));
        let post = ApiCall::post(Route::messages(channel_id), body);
        match api.fetch_retrying::<IgnoredAny>(post).await {
            Err(Error::Refused { .. }) => {}
            sent => return sent.map(drop),
        }
    }
    Ok(())
}
