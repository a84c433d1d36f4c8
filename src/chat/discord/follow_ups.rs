//! Posts to other people's direct and group chats, where somebody uses the app on their own
//! account. We have no access to those, so a post goes as a follow-up to a recent interaction.
//!
//! With no such interaction the post is left out. Holding it would tell nobody anything sooner,
//! and the next press finds the game as it stands.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};
use tokio::time::Instant;

use super::api::{Api, ApiCall, Error, Route, code};
use super::id::Id;
use super::page::{FileMode, Page, pages};
use crate::config::Secret;
use crate::protocol::Platform;
use crate::runtime::{Delivery, Destination, Failure, Hub, locked};

/// A little less than Discord's 15 minutes.
const TOKEN_LIFETIME: Duration = Duration::from_mins(14);
const MOST_FOLLOW_UPS: usize = 5;

/// An interaction that has had its first response. It is only ever kept in memory.
pub struct Webhook {
    pub application_id: Id,
    pub token: Secret,
    pub follow_ups_sent: usize,
}

/// Locked until its interaction has been answered, and empty if that failed or it has expired.
type Slot = Arc<AsyncMutex<Option<Webhook>>>;

pub struct FollowUps {
    api: Arc<Api>,
    hub: Hub,
    /// Each chat's recent interactions with their times of arrival, the newest last.
    chats: Mutex<HashMap<String, Vec<(Instant, Slot)>>>,
}

impl FollowUps {
    pub fn new(api: Arc<Api>, hub: Hub) -> Self {
        Self {
            api,
            hub,
            chats: Mutex::default(),
        }
    }

    /// Makes posts to `chat` wait for an interaction that has just arrived. Fill the guard once
    /// that has been answered.
    pub fn reserve(&self, chat: &str) -> Option<OwnedMutexGuard<Option<Webhook>>> {
        let slot = Slot::default();
        let guard = Arc::clone(&slot).try_lock_owned().ok()?;
        let mut chats = locked(&self.chats);
        chats.retain(|_, slots| {
            slots.retain(|(arrived, _)| arrived.elapsed() < TOKEN_LIFETIME);
            !slots.is_empty()
        });
        (chats.entry(chat.into()).or_default()).push((Instant::now(), slot));
        Some(guard)
    }

    /// Deals with `delivery` if it is for such a chat, and says whether it was.
    pub async fn try_deliver(&self, delivery: &Delivery) -> Result<bool, Failure> {
        let address = match &delivery.to {
            Destination::Place(address) if address.community.is_none() => address,
            _ => return Ok(false),
        };
        let is_reply_only = self.hub.is_reply_only(Platform::Discord, address.clone());
        if !is_reply_only.await.map_err(Failure::later)? {
            return Ok(false);
        }
        let slots = locked(&self.chats).get(&address.channel).cloned();
        let paged = |files| pages(&delivery.rendered, files, &self.api.command_ids);
        for (arrived, slot) in slots.unwrap_or_default().into_iter().rev() {
            let (mut slot, attached) = (slot.lock().await, paged(FileMode::Attached));
            let Some(webhook) = slot.as_mut().filter(|webhook| {
                arrived.elapsed() < TOKEN_LIFETIME
                    && webhook.follow_ups_sent + attached.len() <= MOST_FOLLOW_UPS
            }) else {
                continue;
            };
            let sent = match self.send(webhook, &attached).await {
                Err(error) if error.forbids_files() => {
                    self.send(webhook, &paged(FileMode::AsText)).await
                }
                sent => sent,
            };
            match sent {
                Ok(()) => return Ok(true),
                Err(error) if is_spent(&error) => *slot = None,
                // The chat itself has refused nothing, so it must not be parked.
                Err(error @ Error::Refused { .. }) => {
                    return Err(Failure::Rejected(error.to_string()));
                }
                Err(error) => return Err(error.into()),
            }
        }
        tracing::debug!("a post was left out, since nobody has used the app in its chat lately");
        Ok(true)
    }

    async fn send(&self, webhook: &mut Webhook, pages: &[Page<'_>]) -> Result<(), Error> {
        for page in pages {
            let route = Route::follow_ups(webhook.application_id, &webhook.token);
            let call = ApiCall::post(route, page.public_follow_up()).with_files_of(page);
            self.api.send(call).await?;
            webhook.follow_ups_sent += 1;
        }
        Ok(())
    }
}

fn is_spent(error: &Error) -> bool {
    use code::{INVALID_WEBHOOK_TOKEN, TOO_MANY_FOLLOW_UPS, UNKNOWN_WEBHOOK};
    matches!(
        error.code(),
        Some(INVALID_WEBHOOK_TOKEN | TOO_MANY_FOLLOW_UPS | UNKNOWN_WEBHOOK)
    )
}
